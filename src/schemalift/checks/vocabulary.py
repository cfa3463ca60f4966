"""Whether an extraction keeps to the schema's keys and enum values."""

from schemalift.checks.records import Tally
from schemalift.checks.walk import Contents
from schemalift.schema.model import Schema


def known_keys(contents: Contents) -> Tally:
    """A key is known where its object's class has it, so none under an unknown key is."""
    known = [
        owner.slot(key) is not None
        for owner in contents.objects
        if owner.cls or not owner.free
        for key in owner.data
    ]
    return Tally(sum(known), len(known))


def enum_compliance(contents: Contents, schema: Schema) -> Tally:
    """Over the slots that take nothing but listed values."""
    listed = []
    for each in contents.values:
        enums = [schema.enums.get(option.name) for option in each.slot.ranges] if each.slot else []
        if enums and all(enum and enum.values and not enum.reachable_from for enum in enums):
            spelt = str(each.value).lower() if isinstance(each.value, bool) else str(each.value)
            listed.append(
                any(value.text == spelt for enum in enums if enum for value in enum.values)
            )
    return Tally(sum(listed), len(listed))
