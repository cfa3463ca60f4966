"""A JSON Schema cut down to what OpenAI, Anthropic and Gemini all accept through `llm`.

Gemini takes no list of types, no `const`, no enum of numbers and no object without properties,
and its plugin fails on recursion and leaves a nested `additionalProperties` in. Anthropic takes
no recursion, no `oneOf`, no open keys and nothing beside an `anyOf`, and wants every type stated.
"""

from typing import Any

from schemalift import files
from schemalift.schema.json_bundle import DEFS, unused_name
from schemalift.schema.json_options import (
    Option,
    listed_values,
    map_values,
    members,
    merged_objects,
    options,
    takes_null,
    types,
)
from schemalift.schema.source import Node

_LAPS = (3, 2, 1)
"""How many times a class may be nested in itself: as often as `_MOST_NODES` allows."""
_MOST_NODES = 2000
"""With every `$ref` written out, as Gemini's plugin sends it."""
_KEYED = "__identifier_optional"
"""How LinkML's generator marks the class of a map's values."""
_TEXT = {"type": "string"}


def response_schema(json_schema: Node) -> Node:
    """Keys, nesting, types, enums and what is required. Descriptions stay in the context."""
    source = json_schema.get("$defs", {})
    top = merged_objects(options(json_schema, source), "")
    for most_laps in _LAPS:
        writer = _Writer(source, most_laps)
        root = writer.object(top, laps=0) or {"type": "object"}
        if _size(root, writer.definitions, {}) <= _MOST_NODES:
            break
    definitions = _used(root, writer.definitions, {})
    return {**root, "$defs": definitions} if definitions else root


class _Writer:
    def __init__(self, source: Node, most_laps: int) -> None:
        self.most_laps = most_laps
        self.source = source
        self.definitions: Node = {}
        self.names: dict[str, str] = {}
        self.done: dict[tuple[str, int], Node | None] = {}
        self.open: list[tuple[str, int]] = []

    def object(self, choice: Option, laps: int) -> Node | None:
        """None when what it requires lies too deep in a recursion."""
        required = choice.node.get("required", [])
        properties = {}
        for key, node in choice.node.get("properties", {}).items():
            if written := self.union(node, laps, nullable=key in required):
                properties[key] = written
        if not properties:
            return None
        kept = [key for key in required if key in properties]
        return {"type": "object", "properties": properties} | ({"required": kept} if kept else {})

    def union(self, node: Any, laps: int, *, nullable: bool = False) -> Node | None:
        """Null is offered only for a required key; an optional one can be left out instead."""
        choices = options(node, self.source)
        found = [self._typed(each, kind, laps) for each in choices for kind in types(each.node)]
        kept = list({files.digest(each): each for each in found if each}.values())
        kept = [each for each in kept if not any(self._covers(other, each) for other in kept)]
        listed = [each for each in kept if "enum" in each]
        if len(listed) > 1:
            values = dict.fromkeys(value for each in listed for value in each["enum"])
            kept = [{**_TEXT, "enum": list(values)}, *(e for e in kept if e not in listed)]
        if kept and nullable and any(takes_null(each.node) for each in choices):
            kept.append({"type": "null"})
        return {"anyOf": kept} if len(kept) > 1 else next(iter(kept), None)

    def _covers(self, wide: Node, narrow: Node) -> bool:
        """Whether one object only adds optional keys to another, as a subclass often does."""
        wide, narrow = (self.definitions.get(_name(each), each) for each in (wide, narrow))
        keys, fewer = wide.get("properties", {}), narrow.get("properties", {})
        same = all(keys.get(key) == node for key, node in fewer.items())
        return (
            0 < len(fewer) < len(keys) and same and wide.get("required") == narrow.get("required")
        )

    def _typed(self, choice: Option, kind: str, laps: int) -> Node | None:
        values = listed_values(choice.node)
        if values and all(isinstance(value, str) for value in values):
            return {**_TEXT, "enum": values}
        if kind in ("number", "integer", "boolean"):
            return {"type": kind}
        if kind not in ("object", "array"):
            return dict(_TEXT)
        key = f"{kind} {choice.key}"
        if (key, laps) in self.open:
            laps += 1
        if laps > self.most_laps:
            return None
        if (key, laps) not in self.done:
            self.open.append((key, laps))
            self.done[key, laps] = self._container(choice, kind, laps)
            self.open.pop()
        return self.done[key, laps]

    def _container(self, choice: Option, kind: str, laps: int) -> Node | None:
        if kind == "object" and choice.node.get("properties"):
            return self._define(choice.name, self.object(choice, laps))
        if kind == "array":
            item = self.union({"anyOf": members(choice.node) or [{}]}, laps)
        elif held := map_values(choice.node):
            item = self.union(self._entry(held), laps)
        else:
            return dict(_TEXT)
        return item and {"type": "array", "items": item}

    def _entry(self, held: list[Any]) -> Node:
        """No provider enforces a map, so it is asked for as a list of its entries."""
        names = [choice.name for choice in options({"anyOf": held}, self.source)]
        if keyed := [name.removesuffix(_KEYED) for name in names if name.endswith(_KEYED)]:
            return {"anyOf": [{"$ref": DEFS + name} for name in keyed]}
        return {
            "properties": {"key": _TEXT, "value": {"anyOf": held}},
            "required": ["key", "value"],
        }

    def _define(self, wanted: str, written: Node | None) -> Node | None:
        if not (wanted and written):
            return written
        content = files.digest(written)
        if content not in self.names:
            self.names[content] = unused_name(wanted, self.definitions)
            self.definitions[self.names[content]] = written
        return {"$ref": DEFS + self.names[content]}


def _name(node: Node) -> str:
    return str(node.get("$ref", "")).removeprefix(DEFS)


def _inner(node: Node) -> list[Node]:
    return [*node.get("properties", {}).values(), *node.get("anyOf", ()), *members(node)]


def _size(node: Node, definitions: Node, sizes: dict[str, int]) -> int:
    if not (name := _name(node)):
        return 1 + sum(_size(each, definitions, sizes) for each in _inner(node))
    if name not in sizes:
        sizes[name] = _size(definitions[name], definitions, sizes)
    return sizes[name]


def _used(node: Node, definitions: Node, found: Node) -> Node:
    if (name := _name(node)) and name not in found:
        node = found[name] = definitions[name]
    for each in _inner(node):
        _used(each, definitions, found)
    return found
