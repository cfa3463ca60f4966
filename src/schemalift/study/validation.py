"""From a user's settings to a typed record, or to one clear message."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, TypeAlias, TypeVar, get_args

from pydantic import BaseModel, BeforeValidator, ValidationError

from schemalift.errors import InputError
from schemalift.record import Data
from schemalift.spelling import suggest

R = TypeVar("R", bound=BaseModel)


def as_names(value: Data) -> Data:
    """`a`, `a,b` and `[a, b]` are all lists of names, since `--config` makes each easy to type."""
    if isinstance(value, str):
        value = [name.strip() for name in value.split(",") if name.strip()]
    if isinstance(value, int):
        value = [value]
    if isinstance(value, list | tuple):
        return [str(name) if isinstance(name, int) else name for name in value]
    return value


Names: TypeAlias = Annotated[tuple[str, ...], BeforeValidator(as_names)]


def validate(kind: type[R], data: Data, source: Path | str) -> R:
    """Keys with no value count as absent."""
    if isinstance(data, dict):
        data = {key: value for key, value in data.items() if value is not None}
    elif data is not None:
        raise InputError(source, "it does not hold `key: value` lines", "See config/README.md.")
    try:
        return kind.model_validate(data or {})
    except ValidationError as error:
        raise _explain(kind, error, source) from None


def _explain(kind: type[BaseModel], error: ValidationError, source: Path | str) -> InputError:
    # A misspelt key also causes "missing" errors, and is the one to report.
    first = min(error.errors(), key=lambda found: found["type"] != "extra_forbidden")
    # pydantic puts the member of a union that it tried into the location.
    place = [part for part in first["loc"] if not _is_type_name(part)]
    key = ".".join(map(str, place))
    if first["type"] == "extra_forbidden":
        known = _keys_at(kind, place[:-1])
        return InputError(source, f"unknown key '{key}'", suggest(str(place[-1]), known))
    if first["type"] == "missing":
        return InputError(source, f"'{key}' is missing", "Add it.")
    problem = first["msg"].removeprefix("Value error, ")
    value = "" if isinstance(first["input"], dict) else f" is {first['input']!r:.60}"
    cause = f"'{key}'{value}: {problem[0].lower()}{problem[1:]}" if key else problem
    return InputError(source, cause, "See config/README.md.")


def _is_type_name(part: str | int) -> bool:
    return isinstance(part, str) and ("[" in part or part in {"str", "int", "constrained-int"})


def _keys_at(kind: type[BaseModel], place: Sequence[str | int]) -> list[str]:
    for part in place:
        if field := kind.model_fields.get(str(part)):
            kind = next(_records_in(field.annotation), kind)
    return [field.alias or name for name, field in kind.model_fields.items()]


def _records_in(annotation: object) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _records_in(argument)
