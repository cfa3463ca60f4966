"""Faults in how objects are identified and referred to."""

from collections.abc import Iterator

from schemalift.checks.records import Problem, shorten
from schemalift.checks.walk import Contents, Object
from schemalift.record import Data
from schemalift.schema.model import Schema


def conflicting_ids(contents: Contents) -> Iterator[Problem]:
    """One identifier on objects that disagree. A shorter copy of an object is no fault."""
    seen: dict[str, dict[str, tuple[Data, str]]] = {}
    for owner in contents.objects:
        identifier = _identifier(owner)
        if not identifier or (
            owner.cls and owner.cls.identifier and owner.cls.identifier.local_key
        ):
            continue
        said = seen.setdefault(identifier, {})
        for key, value in owner.data.items():
            earlier, where = said.setdefault(key, (value, owner.path))
            if _differ(earlier, value):
                message = f"'{identifier}' is also the id of {where}, whose {key} is different"
                yield Problem(kind="conflicting_id", path=owner.path, message=message)
                break


def reachable_classes(schema: Schema) -> frozenset[str]:
    """The classes whose objects an extraction can hold."""
    found = [schema.root]
    for name in found:
        for slot in schema.classes[name].slots.values():
            if slot.inlined:
                found += [each for each in schema.classes_of(slot) if each not in found]
    return frozenset(parent for name in found for parent in schema.lineage(name))


def dangling_references(contents: Contents, reachable: frozenset[str]) -> Iterator[Problem]:
    """A class that can stand nowhere in an extraction is taken to be kept elsewhere."""
    defined = {_identifier(owner) for owner in contents.objects}
    for each in contents.values:
        slot = each.slot
        if not slot or slot.inlined or str(each.value) in defined:
            continue
        if all(option.kind == "object" and option.name in reachable for option in slot.ranges):
            message = f"no object has the id '{shorten(each.value)}'"
            yield Problem(kind="dangling_reference", path=each.path, message=message)


def _identifier(owner: Object) -> str:
    slot = owner.cls and owner.cls.identifier
    return str(owner.data.get(slot.name) or "") if slot else ""


def _differ(a: Data, b: Data) -> bool:
    if a is None or b is None:
        return False
    if isinstance(a, dict) and isinstance(b, dict):
        return any(_differ(a[key], b[key]) for key in a if key in b)
    if isinstance(a, list) and isinstance(b, list):
        shorter, longer = sorted((a, b), key=len)
        return any(all(_differ(each, other) for other in longer) for each in shorter)
    return bool(a != b)
