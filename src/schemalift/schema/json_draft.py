"""Which draft of JSON Schema a schema follows."""

from schemalift.errors import InputError
from schemalift.schema.source import Node


def find_draft(location: str, declared: object, definitions: Node) -> str:
    """The declared draft, or else the newest by which the schema is valid."""
    from jsonschema import SchemaError, validators

    named = validators.validator_for({"$schema": str(declared)}, default=None)
    usual = [
        validators.Draft202012Validator,
        validators.Draft7Validator,
        validators.Draft4Validator,
    ]
    faults = []
    for draft in [named] if named else usual:
        try:
            for name, definition in definitions.items():
                draft.check_schema({"properties": {name: definition}})
        except SchemaError as error:
            faults.append(error)
        else:
            return str(draft.META_SCHEMA["$schema"])
    place = "/".join(map(str, list(faults[0].absolute_path)[1:]))
    cause = f"it is not a valid JSON Schema: at {place}, {faults[0].message[:200]}"
    raise InputError(location, cause, "Correct that place.")
