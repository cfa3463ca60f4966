"""Validity, as linkml.validator's JSON Schema plugin decides it, with the errors by kind."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from schemalift.checks.records import Problem, shorten
from schemalift.checks.walk import join
from schemalift.record import Data
from schemalift.schema.source import Node

if TYPE_CHECKING:
    from jsonschema import ValidationError

_KINDS = {
    **dict.fromkeys(("additionalProperties", "unevaluatedProperties"), "unknown_key"),
    **dict.fromkeys(("required", "dependentRequired"), "missing_required"),
    **dict.fromkeys(("enum", "const"), "not_in_enum"),
    **dict.fromkeys(("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"), "out_of_range"),
    **dict.fromkeys(("minItems", "maxItems", "minProperties", "maxProperties"), "wrong_count"),
    "type": "wrong_type",
    "pattern": "broken_pattern",
    "format": "wrong_format",
}


class Validity:
    def __init__(self, json_schema: Node) -> None:
        from jsonschema import validators

        draft = validators.validator_for(json_schema, default=validators.Draft7Validator)
        self._validator = draft(json_schema, format_checker=draft.FORMAT_CHECKER)

    def errors(self, data: Data) -> Iterator["ValidationError"]:
        yield from self._validator.iter_errors(data)

    def problems(self, data: Data) -> list[Problem]:
        """One for each of the validator's errors."""
        problems = []
        for error in map(_cause, self.errors(data)):
            kind = _KINDS.get(str(error.validator), "other_rule")
            path = ""
            for step in error.absolute_path:
                path = join(path, step)
            problems.append(Problem(kind=kind, path=path, message=shorten(error.message, 240)))
        # The validator goes through the keys of a map in the order of a set.
        return sorted(problems, key=lambda problem: (problem.path, problem.kind, problem.message))


def _cause(error: "ValidationError") -> "ValidationError":
    """Under "matches no alternative", the first fault of the alternative that came closest."""
    branches: dict[object, list[ValidationError]] = {}
    for each in error.context or ():
        branches.setdefault(each.relative_schema_path[0], []).append(each)
    if not branches:
        return error
    closest = min(branches.values(), key=_distance)
    return _cause(min(closest, key=lambda each: each.json_path))


def _distance(faults: list["ValidationError"]) -> tuple[bool, bool, int]:
    here = {fault.validator for fault in faults if not fault.relative_path}
    return "type" in here, "additionalProperties" in here, len(faults)
