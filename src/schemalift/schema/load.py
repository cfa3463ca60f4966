"""Loading a LinkML schema or a JSON Schema, from a path or a URL."""

import re
from collections.abc import Sequence

from schemalift import files
from schemalift.errors import InputError
from schemalift.record import Record
from schemalift.schema.json_bundle import bundle, find_json_schema
from schemalift.schema.json_model import from_bundle
from schemalift.schema.linkml_imports import linkml_errors, read_closure
from schemalift.schema.linkml_model import from_view
from schemalift.schema.model import Schema
from schemalift.schema.source import absolute, is_url, read_source


class LoadedSchema(Record):
    model: Schema
    files: tuple[str, ...]
    """The local files that were read, imports included."""
    fingerprint: str
    """A digest of what the files say, blind to comments and to where they lie."""


def load_schema(location: str, root_class: str | None = None) -> LoadedSchema:
    location = absolute(location)
    content = read_source(location)
    if (node := find_json_schema(content)) is not None:
        bundled = bundle(location, node, root_class)
        return _loaded(from_bundle(bundled), bundled.locations, bundled.document)
    closure = read_closure(location, content)
    view = closure.view()
    with linkml_errors(location):
        model = from_view(view, location, root_class)
    return _loaded(model, closure.locations, closure.contents())


def _loaded(model: Schema, locations: Sequence[str], content: object) -> LoadedSchema:
    _check_patterns(model, locations[0])
    return LoadedSchema(
        model=model,
        files=tuple(location for location in locations if not is_url(location)),
        # The model as text, because the order of classes and slots shapes the context.
        fingerprint=files.digest([content, model.model_dump_json()]),
    )


def _check_patterns(model: Schema, location: str) -> None:
    for cls in model.classes.values():
        for slot in cls.slots.values():
            try:
                re.compile(slot.pattern)
            except re.error as error:
                cause = f"the pattern of '{slot.name}' in '{cls.name}' cannot be read ({error})"
                raise InputError(location, cause, "Write it as Python's `re` takes it.") from None
