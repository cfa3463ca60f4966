"""A JSON Schema and the files it refers to, as one document with every `$ref` under `$defs`."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import unquote, urljoin

from schemalift.errors import InputError
from schemalift.schema.json_draft import find_draft
from schemalift.schema.source import Node, beside, is_url, read_source
from schemalift.spelling import suggest

DEFS = "#/$defs/"
ROOT_LIST = "items"
"""The key under which an extraction holds its list, when the schema's top is a list."""

_DEFINITIONS = ("$defs", "definitions")
_MAPS_OF_SCHEMAS = ("properties", "patternProperties", "dependentSchemas", "$defs")
_SCHEMAS = (
    *("items", "prefixItems", "additionalItems", "unevaluatedItems", "contains"),
    *("additionalProperties", "unevaluatedProperties", "propertyNames"),
    *("allOf", "anyOf", "oneOf", "not", "if", "then", "else"),
)
_SIGNS = ("$schema", "$ref", "properties", "type", "allOf", "anyOf", "oneOf", *_DEFINITIONS)
# Providers' request formats and some benchmarks put the schema under a key, beside its name.
_WRAPPERS = ("schema", "json_schema", "schema_definition", "input_schema", "parameters")


@dataclass(frozen=True)
class Bundle:
    document: Node
    root_name: str
    """The definition that describes a whole extraction."""
    locations: tuple[str, ...]


def find_json_schema(content: Node) -> Node | None:
    """The JSON Schema that a file holds, or None when it is something else."""
    if "classes" in content or "imports" in content:
        return None
    for key in _WRAPPERS:
        if isinstance(content.get(key), dict):
            return find_json_schema(content[key])
    return content if any(sign in content for sign in _SIGNS) else None


def map_subschemas(node: Node, change: Callable[[Any], Any]) -> Node:
    """A copy with `change` applied to each schema directly inside, and never to data."""
    copy = dict(node)
    for key, value in node.items():
        if key in _MAPS_OF_SCHEMAS and isinstance(value, dict):
            copy[key] = {name: change(each) for name, each in value.items()}
        elif key in _SCHEMAS:
            copy[key] = (
                [change(each) for each in value] if isinstance(value, list) else change(value)
            )
    return copy


def bundle(location: str, content: Node, root_class: str | None) -> Bundle:
    bundler = _Bundler(location, content)
    name = bundler.define(location, _root_pointer(location, content, root_class))
    while bundler.waiting:
        bundler.rewrite_next()
    draft = find_draft(location, content.get("$schema"), bundler.definitions)
    document = {"$schema": draft, "$ref": DEFS + name, "$defs": bundler.definitions}
    return Bundle(document, name, tuple(bundler.documents))


def _root_pointer(location: str, content: Node, root_class: str | None) -> str:
    defined = {
        name: f"/{key}/{name.replace('~', '~0').replace('/', '~1')}"
        for key in _DEFINITIONS
        if isinstance(content.get(key), dict)
        for name in content[key]
    }
    if root_class in defined:
        return defined[root_class]
    if root_class and root_class not in (content.get("title"), "Root"):
        cause = f"it has no definition '{root_class}' to be the root"
        fix = f"{suggest(root_class, defined)} Leave `root_class` out to use the schema's top."
        raise InputError(location, cause, fix)
    return ""


class _Bundler:
    def __init__(self, location: str, content: Node) -> None:
        self.main = location
        self.documents = {location: content}
        self.names: dict[tuple[str, str], str] = {}
        self.definitions: dict[str, Any] = {}
        self.waiting: list[tuple[str, str, Any]] = []

    def define(self, location: str, fragment: str) -> str:
        """The name under `$defs` of one place in one file."""
        if (location, fragment) not in self.names:
            node = self._find(location, fragment)
            title = node.get("title") if isinstance(node, dict) else None
            stem = "Root" if location == self.main else PurePosixPath(location).name.split(".")[0]
            wanted = fragment.rpartition("/")[2] or title or stem
            name = unused_name(re.sub(r"[^\w.-]+", "_", str(wanted)), self.definitions)
            self.names[location, fragment] = name
            self.definitions[name] = None
            self.waiting.append((name, location, node))
        return self.names[location, fragment]

    def rewrite_next(self) -> None:
        name, location, node = self.waiting.pop(0)
        self.definitions[name] = self._rewrite(node, location)

    def _rewrite(self, node: Any, location: str) -> Any:
        if not isinstance(node, dict):
            return node
        dropped = (*_DEFINITIONS, "$id", "$schema", "$anchor", "nullable")
        kept = {key: value for key, value in node.items() if key not in dropped}
        kept = map_subschemas(kept, lambda each: self._rewrite(each, location))
        if "$ref" in kept:
            address, _, fragment = str(kept["$ref"]).partition("#")
            target, start = self._open(address, location)
            kept["$ref"] = DEFS + self.define(target, start + unquote(fragment))
        if node.get("nullable") is True:  # OpenAPI's spelling
            return {"anyOf": [kept, {"type": "null"}]}
        return kept

    def _open(self, address: str, location: str) -> tuple[str, str]:
        """The file that an address means, and the pointer to its schema within that file."""
        if not address:
            return location, ""
        own_id = str(self.documents[location].get("$id", ""))
        wanted = (address, urljoin(own_id, address))
        for known, document in self.documents.items():
            for pointer, node in _nodes(document):
                if node.get("$id") in wanted:
                    return known, pointer
        # An `$id` is a name more often than an address: a file under the same base lies beside.
        base = own_id.rpartition("/")[0] + "/"
        target = beside(location, unquote(address.removeprefix(base) if is_url(base) else address))
        if target not in self.documents:
            try:
                self.documents[target] = read_source(target)
            except InputError as error:
                cause = f"its $ref '{address}' is broken: {error.source}: {error.cause}"
                raise InputError(location, cause, error.fix) from None
        return target, ""

    def _find(self, location: str, fragment: str) -> Any:
        node: Any = self.documents[location]
        if fragment and not fragment.startswith("/"):
            for _, each in _nodes(node):
                if each.get("$anchor") == fragment or each.get("$id") == f"#{fragment}":
                    return each
            raise InputError(location, f"$ref '#{fragment}' names no $anchor", "Correct the $ref.")
        for step in fragment.split("/")[1:]:
            key = step.replace("~1", "/").replace("~0", "~")
            children = _children(node)
            if key not in children:
                cause = f"$ref '#{fragment}' leads nowhere"
                raise InputError(location, cause, suggest(key, children))
            node = children[key]
        return node


def unused_name(wanted: str, taken: dict[str, Any]) -> str:
    name, number = wanted, 1
    while name in taken:
        number += 1
        name = f"{wanted}{number}"
    return name


def _children(node: Any) -> Node:
    if isinstance(node, list):
        return {str(index): each for index, each in enumerate(node)}
    return node if isinstance(node, dict) else {}


def _nodes(node: Any, pointer: str = "") -> Iterator[tuple[str, Node]]:
    if isinstance(node, dict):
        yield pointer, node
    for key, child in _children(node).items():
        yield from _nodes(child, f"{pointer}/{key.replace('~', '~0').replace('/', '~1')}")
