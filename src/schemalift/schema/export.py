"""The JSON Schemas made from a study's schema: one to validate with, one to enforce."""

import json
from dataclasses import replace

from schemalift.errors import InputError
from schemalift.schema.enforceable import response_schema
from schemalift.schema.json_bundle import bundle, find_json_schema
from schemalift.schema.json_model import from_bundle
from schemalift.schema.linkml_imports import Closure, linkml_errors, read_closure
from schemalift.schema.linkml_model import from_view
from schemalift.schema.source import Node, absolute, read_source

__all__ = ["json_schema", "response_schema"]


def json_schema(location: str, root_class: str | None = None) -> Node:
    """One self-contained document: closed for LinkML, and as strict as written for JSON Schema."""
    location = absolute(location)
    content = read_source(location)
    if (node := find_json_schema(content)) is None:
        return _from_linkml(read_closure(location, content), root_class)
    bundled = bundle(location, node, root_class)
    document = dict(bundled.document)
    if key := from_bundle(bundled).root_list:
        held = {key: {"$ref": document.pop("$ref")}}
        document |= {"type": "object", "properties": held, "required": [key]}
    return document


def _from_linkml(closure: Closure, root_class: str | None) -> Node:
    try:
        return _generate(closure, root_class)
    except InputError:
        if closure.main.get("default_range"):
            raise
    # LinkML's generator fails on a type designator with no range. A default is only the second
    # try, because the generator would also hold every `any_of` to it.
    return _generate(replace(closure, main={**closure.main, "default_range": "string"}), root_class)


def _generate(closure: Closure, root_class: str | None) -> Node:
    """With the options that linkml.validator's default plugin gives the generator."""
    from linkml.generators.jsonschemagen import JsonSchemaGenerator

    location, view = closure.locations[0], closure.view()
    with linkml_errors(location):
        generator = JsonSchemaGenerator(
            schema=view.schema,
            importmap=view.importmap,
            mergeimports=True,
            top_class=from_view(view, location, root_class).root,
            not_closed=False,
            include_range_class_descendants=True,
        )
        generated: Node = json.loads(json.dumps(generator.generate()))
    return generated
