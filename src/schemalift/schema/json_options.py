"""The plain alternatives that a JSON Schema stands for, with `$ref` and combinators resolved."""

from dataclasses import dataclass
from typing import Any

from schemalift import files
from schemalift.schema.json_bundle import DEFS
from schemalift.schema.source import Node

_COMBINATORS = ("$ref", "allOf", "anyOf", "oneOf")
_CONDITIONALS = ("if", "then", "else")
# Keywords that make a schema more than another name for what it refers to.
_SHAPING = ("properties", "items", "enum", "const")
_IMPLIED_TYPES = {
    **dict.fromkeys(("properties", "additionalProperties", "patternProperties"), "object"),
    **dict.fromkeys(("items", "prefixItems"), "array"),
    **dict.fromkeys(("pattern", "format"), "string"),
}
_TYPE_NAMES = {str: "string", int: "integer", float: "number", bool: "boolean", type(None): "null"}
# Unions under `allOf` multiply; past this many, the rest are left out.
_MOST_OPTIONS = 2000


@dataclass(frozen=True)
class Option:
    node: Node
    name: str = ""
    """The definition that this is, if it is one."""

    @property
    def key(self) -> str:
        return self.name or files.digest(self.node)


def types(node: Node) -> list[str]:
    """The JSON types of an option apart from null; `any` when it is open."""
    return [kind for kind in _all_types(node) if kind != "null"]


def takes_null(node: Node) -> bool:
    return "null" in _all_types(node)


def _all_types(node: Node) -> list[str]:
    if stated := node.get("type"):
        return stated if isinstance(stated, list) else [stated]
    if listed := _listed(node):
        return list(dict.fromkeys(_TYPE_NAMES.get(type(value), "any") for value in listed))
    return [next((kind for keyword, kind in _IMPLIED_TYPES.items() if keyword in node), "any")]


def _listed(node: Node) -> list[Any]:
    return [node["const"]] if "const" in node else list(node.get("enum", []))


def listed_values(node: Node) -> list[Any]:
    return [value for value in _listed(node) if value is not None]


def members(node: Node) -> list[Any]:
    items = node.get("items", [])
    held = [*node.get("prefixItems", []), *(items if isinstance(items, list) else [items])]
    return [member for member in held if member is not False]


def map_values(node: Node) -> list[Any]:
    held = [node.get("additionalProperties"), *node.get("patternProperties", {}).values()]
    return [member for member in held if isinstance(member, dict)]


def merged_objects(choices: list[Option], name: str) -> Option:
    """One object with the keys of all the alternatives, for a top that can be only one."""
    objects = [choice for choice in choices if "object" in types(choice.node)]
    if len(objects) == 1:
        return objects[0]
    properties: dict[str, list[Any]] = {}
    for choice in objects:
        for key, node in choice.node.get("properties", {}).items():
            properties.setdefault(key, []).append(node)
    return Option({"properties": {key: {"anyOf": each} for key, each in properties.items()}}, name)


def options(node: Any, definitions: Node, inside: frozenset[str] = frozenset()) -> list[Option]:
    if not isinstance(node, dict):
        return [Option({})] if node else []
    own = {key: value for key, value in node.items() if key not in _COMBINATORS + _CONDITIONALS}
    factors = [options(part, definitions, inside) for part in node.get("allOf", [])]
    if "$ref" in node:
        factors.append(_referred(node["$ref"].removeprefix(DEFS), definitions, inside))
    for union in (node[key] for key in ("anyOf", "oneOf") if key in node):
        if all(isinstance(part, dict) and set(part) <= {"required"} for part in union):
            continue  # says which keys must be there, and adds no shape
        factors.append([each for part in union for each in options(part, definitions, inside)])
    for branch in (node[key] for key in ("then", "else") if isinstance(node.get(key), dict)):
        known = own.get("properties", {})
        if added := {k: v for k, v in branch.get("properties", {}).items() if k not in known}:
            own["properties"] = {**known, **added}
    found = [Option(own)]
    for factor in factors:
        found = [_both(first, second) for first in found for second in factor][:_MOST_OPTIONS]
    return found


def _referred(name: str, definitions: Node, inside: frozenset[str]) -> list[Option]:
    if name in inside:
        return [Option({})]
    found = options(definitions[name], definitions, inside | {name})
    real = [each for each in found if types(each.node)]
    if len(real) == 1 or all("const" in each.node for each in real):
        return [Option(each.node, each.name or name) for each in found]
    return found


def _both(first: Option, second: Option) -> Option:
    """What satisfies both. Where they differ, the first is nearer to the slot and wins."""
    a, b = first.node, second.node
    merged = {**b, **a}
    if "type" in a and "type" in b and isinstance(a["type"], list):
        merged["type"] = b["type"]
    if "properties" in a and "properties" in b:
        merged["properties"] = {**b["properties"], **a["properties"]}
        for key in a["properties"].keys() & b["properties"].keys():
            merged["properties"][key] = {"allOf": [b["properties"][key], a["properties"][key]]}
    if "required" in a and "required" in b:
        merged["required"] = list(dict.fromkeys([*a["required"], *b["required"]]))
    shaped = [each for each in (first, second) if any(key in each.node for key in _SHAPING)]
    if len(shaped) == 2:
        return Option(merged)
    name = shaped[0].name if shaped else first.name or second.name
    if "description" in b and ("const" in b or (name and name == second.name and shaped)):
        merged["description"] = b["description"]
    return Option(merged, name)
