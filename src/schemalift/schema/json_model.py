"""From a bundled JSON Schema to the schema model."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from schemalift.errors import InputError
from schemalift.schema.json_bundle import DEFS, ROOT_LIST, Bundle, unused_name
from schemalift.schema.json_options import (
    Option,
    listed_values,
    map_values,
    members,
    merged_objects,
    options,
    types,
)
from schemalift.schema.model import Class, Enum, EnumValue, Kind, Range, Schema, Slot
from schemalift.schema.source import Node

_ANY = Range(name="any", kind="any")
_KINDS: dict[str, Kind] = {
    "string": "text",
    "number": "number",
    "integer": "integer",
    "boolean": "boolean",
}
_FORMATS: dict[str, Kind] = {"date": "date", "date-time": "date", "uri": "curie", "iri": "curie"}


@dataclass(frozen=True)
class _Holds:
    """What a slot holds, once lists and maps are seen through."""

    ranges: tuple[Range, ...]
    depth: int = 0
    as_dict: bool = False
    pattern: str = ""


def from_bundle(bundle: Bundle) -> Schema:
    reader = _Reader(bundle.document["$defs"])
    name = bundle.root_name
    top = {"$ref": DEFS + name}
    choices = options(top, reader.definitions)
    kinds = {kind for choice in choices for kind in types(choice.node)}
    root_list = ""
    if "object" in kinds:
        root = reader.add_class(merged_objects(choices, name), name)
    elif "array" in kinds:
        root, root_list = reader.reserve(name), ROOT_LIST
        slots = {root_list: reader.slot(root_list, top, required=True)}
        reader.classes[root] = Class(name=root, slots=slots)
    else:
        fix = "Give it `type: object` and `properties`, or set `root_class` to one of its $defs."
        raise InputError(bundle.locations[0], "its top is neither an object nor a list", fix)
    classes = {name: reader.classes[name] for name in reader.taken if name in reader.classes}
    return Schema(
        name=root,
        language="jsonschema",
        root=root,
        classes=classes,
        enums=reader.enums,
        root_list=root_list,
    )


class _Reader:
    def __init__(self, definitions: Node) -> None:
        self.definitions = definitions
        self.classes: dict[str, Class] = {}
        self.enums: dict[str, Enum] = {}
        self.taken: dict[str, None] = {}
        self.class_names: dict[str, str] = {}
        self.enum_names: dict[str, str] = {}

    def reserve(self, wanted: str) -> str:
        name = unused_name(wanted, self.taken)
        self.taken[name] = None
        return name

    def slot(self, key: str, node: Any, *, required: bool = False) -> Slot:
        choices = options(node, self.definitions)
        holds = self._holds(choices, key, frozenset())
        own = node if isinstance(node, dict) else {}
        # A named enum or class keeps its own description, so editing it leaves the slot alone.
        about = [own, *(each.node for each in choices if not _describes_itself(each))]
        return Slot(
            name=key,
            ranges=holds.ranges,
            required=required,
            multivalued=holds.depth > 0,
            list_depth=max(holds.depth, 1),
            as_dict=holds.as_dict,
            inlined=any(each.kind == "object" for each in holds.ranges),
            pattern=holds.pattern,
            description=next(filter(None, map(_description, about)), ""),
            examples=next(filter(None, map(_examples, about)), ()),
        )

    def _holds(self, choices: list[Option], key: str, inside: frozenset[str]) -> _Holds:
        listed = [choice for choice in choices if listed_values(choice.node)]
        found = [_Holds((self._enum(listed, key),))] if listed else []
        for choice in choices:
            if not listed_values(choice.node):
                found += [self._typed(choice, kind, key, inside) for kind in types(choice.node)]
        return _Holds(
            ranges=tuple(dict.fromkeys(r for each in found for r in each.ranges)) or (_ANY,),
            depth=max((each.depth for each in found), default=0),
            as_dict=any(each.as_dict for each in found),
            pattern=found[0].pattern if len(found) == 1 else "",
        )

    def _typed(self, choice: Option, kind: str, key: str, inside: frozenset[str]) -> _Holds:
        node = choice.node
        if kind in _KINDS:
            form = str(node.get("format")) if kind == "string" else ""
            known = form in _FORMATS
            scalar = Range(name=form if known else kind, kind=_FORMATS.get(form, _KINDS[kind]))
            return _Holds((scalar,), pattern=str(node.get("pattern", "")))
        if kind == "object" and node.get("properties"):
            return _Holds((Range(name=self.add_class(choice, _camel(key)), kind="object"),))
        inner = members(node) if kind == "array" else map_values(node)
        if choice.key in inside or (kind != "array" and not inner):
            return _Holds((_ANY,))
        choices = options({"anyOf": inner or [{}]}, self.definitions)
        held = self._holds(choices, key, inside | {choice.key})
        if held.as_dict or (kind != "array" and held.depth):
            # Maps within lists or maps, and lists within maps, are more than a slot can say.
            return _Holds((_ANY,), depth=int(kind == "array"))
        return replace(held, depth=held.depth + 1, as_dict=kind != "array")

    def add_class(self, choice: Option, wanted: str) -> str:
        node = choice.node
        identity = choice.name or f"{wanted} {choice.key}"
        if identity in self.class_names:
            return self.class_names[identity]
        title = _camel(str(node.get("title", "")))
        name = self.class_names[identity] = self.reserve(choice.name or title or wanted)
        others = map_values(node) or ([{}] if node.get("additionalProperties") is True else [])
        self.classes[name] = Class(
            name=name,
            slots={
                key: self.slot(key, each, required=key in node.get("required", ()))
                for key, each in node.get("properties", {}).items()
                if each is not False
            },
            other_keys=self.slot("*", {"anyOf": others}) if others else None,
            description=_description(node),
            examples=_examples(node),
        )
        return name

    def _enum(self, listed: list[Option], key: str) -> Range:
        """Alternatives that list values make one enum, named by place and never by content."""
        defined = listed[0].name if len({choice.name for choice in listed}) == 1 else ""
        name = self.enum_names.get(defined) or self.reserve(defined or f"{_camel(key)}Enum")
        if defined:
            self.enum_names[defined] = name
        values = {
            _spelled(value): _description(choice.node) if "const" in choice.node else ""
            for choice in listed
            for value in listed_values(choice.node)
        }
        self.enums[name] = Enum(
            name=name,
            values=tuple(EnumValue(text=text, description=said) for text, said in values.items()),
            description=_description(self.definitions[defined]) if defined else "",
        )
        return Range(
            name=name, kind=_enum_kind(v for each in listed for v in listed_values(each.node))
        )


def _describes_itself(choice: Option) -> bool:
    named = bool(choice.name and (listed_values(choice.node) or choice.node.get("properties")))
    return named or "const" in choice.node


def _enum_kind(values: Iterable[Any]) -> Kind:
    """Listed numbers and booleans stay what they are: as text they would not validate."""
    found = {type(value) for value in values}
    if found == {bool}:
        return "boolean"
    if found <= {int, float}:
        return "number" if float in found else "integer"
    return "enum"


def _description(node: Any) -> str:
    return " ".join(str(node.get("description") or "").split()) if isinstance(node, dict) else ""


def _examples(node: Node) -> tuple[str, ...]:
    given = node.get("examples", [node["example"]] if "example" in node else [])
    return tuple(map(_spelled, given if isinstance(given, list) else [given]))


def _spelled(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _camel(name: str) -> str:
    return "".join(word[0].upper() + word[1:] for word in re.findall(r"[^\W_]+", name))
