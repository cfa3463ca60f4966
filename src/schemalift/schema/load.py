"""Loading a LinkML schema or a JSON Schema, from a path or a URL."""

from collections.abc import Sequence

from schemalift import files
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
    return LoadedSchema(
        model=model,
        files=tuple(location for location in locations if not is_url(location)),
        # The model as text, because the order of classes and slots shapes the context.
        fingerprint=files.digest([content, model.model_dump_json()]),
    )
