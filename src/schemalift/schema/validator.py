"""Choosing the draft by which a JSON Schema is read."""

from typing import Any

from schemalift.schema.source import Node


def validator_class(json_schema: Node) -> Any:
    """The draft that the schema names, else the newest, as pydantic and most tools write."""
    from jsonschema import Draft202012Validator, validators

    return validators.validator_for(json_schema, default=Draft202012Validator)
