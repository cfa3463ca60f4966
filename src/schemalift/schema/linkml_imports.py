"""A LinkML schema with everything that it imports, read once and handed over in memory.

LinkML's own loader reads only UTF-8 and does not say which import of which file is broken.
"""

import copy
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields
from functools import cache
from typing import TYPE_CHECKING

from schemalift.errors import InputError
from schemalift.record import Data
from schemalift.schema.source import Node, beside, read_source
from schemalift.spelling import suggest

if TYPE_CHECKING:
    from linkml_runtime import SchemaView

# These ship inside linkml-runtime, so that importing them needs no network.
_BUILT_IN = "linkml:"
_BUILT_IN_URLS = ("https://w3id.org/linkml/", "http://w3id.org/linkml/")
_BOOLEANS = {"yes": True, "on": True, "no": False, "off": False}


@dataclass(frozen=True)
class Closure:
    """The files of a schema. Each import is rewritten to a key of `imported`."""

    main: Node
    imported: dict[str, Node]
    locations: tuple[str, ...]

    def view(self) -> "SchemaView":
        from linkml_runtime import SchemaView
        from linkml_runtime.linkml_model import SchemaDefinition

        definitions = []
        for location, node in zip(self.locations, self.contents(), strict=True):
            with linkml_errors(location):
                definitions.append(SchemaDefinition(**copy.deepcopy(node)))
        with linkml_errors(self.locations[0]):
            view = SchemaView(definitions[0], importmap=copy.deepcopy(self.imported))
            view.schema_map.update(zip(self.imported, definitions[1:], strict=True))
            view.imports_closure()
        return view

    def contents(self) -> list[Node]:
        return [self.main, *self.imported.values()]


@contextmanager
def linkml_errors(location: str) -> Iterator[None]:
    """LinkML reports a malformed schema with whichever built-in error it runs into."""
    try:
        yield
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
        detail = " ".join(str(error).split())[:300]
        cause = f"it is not a valid LinkML schema ({detail})"
        raise InputError(location, cause, "Correct it; `linkml lint` gives details.") from None


def read_closure(location: str, content: Node) -> Closure:
    main = _named(content, "schema")
    keys = {location: main["name"]}
    nodes = {location: main}
    waiting = [location]
    for importer in waiting:
        imports = []
        for name in _imports(nodes[importer], importer):
            target = _resolve(name, importer, nodes[importer])
            if not target.startswith(_BUILT_IN) and target not in keys:
                keys[target] = f"__import_{len(keys)}"
                nodes[target] = _named(_read_import(name, target, importer), keys[target])
                waiting.append(target)
            imports.append(keys.get(target, target))
        nodes[importer]["imports"] = imports
    # A small schema often uses `string` without importing it.
    main["imports"] = list(dict.fromkeys(["linkml:types", *main["imports"]]))
    return Closure(main, {keys[path]: nodes[path] for path in waiting[1:]}, tuple(waiting))


def _named(content: Node, fallback: str) -> Node:
    name = str(content.get("name") or fallback)
    return {
        **_with_booleans(content),
        "name": name,
        "id": content.get("id") or f"urn:schema:{name}",
    }


def _with_booleans(node: Data, key: str = "") -> Data:
    """LinkML reads YAML 1.1, in which `required: yes` is true. Elsewhere `yes` stays text."""
    if isinstance(node, dict):
        return {name: _with_booleans(value, name) for name, value in node.items()}
    if isinstance(node, list):
        return [_with_booleans(value) for value in node]
    return _BOOLEANS.get(node.lower(), node) if isinstance(node, str) and key in _flags() else node


@cache
def _flags() -> frozenset[str]:
    from linkml_runtime.linkml_model import ClassDefinition, SlotDefinition

    described = (*fields(ClassDefinition), *fields(SlotDefinition))
    return frozenset(each.name for each in described if "Bool" in str(each.type))


def _imports(node: Node, location: str) -> list[str]:
    names = node.get("imports") or []
    names = names if isinstance(names, list) else [names]
    if not all(isinstance(name, str) for name in names):
        raise InputError(location, "`imports` is not a list of names", "List one file a line.")
    return names


def _resolve(name: str, importer: str, node: Node) -> str:
    for start in (_BUILT_IN, *_BUILT_IN_URLS):
        if name.startswith(start):
            return _built_in(name.removeprefix(start).removesuffix(".yaml"), importer)
    prefix, colon, rest = name.partition(":")
    prefixes = node.get("prefixes")
    if colon and isinstance(prefixes, dict) and prefix in prefixes:
        base = prefixes[prefix]
        name = f"{base.get('prefix_reference') if isinstance(base, dict) else base}{rest}"
    return beside(importer, name if name.endswith((".yaml", ".yml", ".json")) else f"{name}.yaml")


def _built_in(name: str, importer: str) -> str:
    from linkml_runtime import SCHEMA_DIRECTORY

    known = sorted(path.stem for path in SCHEMA_DIRECTORY.glob("*.yaml"))
    if name not in known:
        cause = f"it imports 'linkml:{name}', which LinkML does not have"
        raise InputError(importer, cause, suggest(name, known))
    return _BUILT_IN + name


def _read_import(name: str, target: str, importer: str) -> Node:
    try:
        return read_source(target)
    except InputError as error:
        cause = f"its import '{name}' is broken: {error.source}: {error.cause}"
        raise InputError(importer, cause, error.fix) from None
