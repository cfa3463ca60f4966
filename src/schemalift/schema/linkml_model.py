"""From LinkML's SchemaView to the schema model."""

import json
from typing import TYPE_CHECKING, Any

from schemalift.errors import InputError
from schemalift.schema.model import Class, Enum, EnumValue, Kind, Range, Schema, Slot
from schemalift.spelling import suggest

if TYPE_CHECKING:
    from linkml_runtime import SchemaView

# By the nearest built-in ancestor of a type, or else by the Python base that it declares.
_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("integer", "int"), "integer"),
    **dict.fromkeys(("float", "double", "decimal", "Decimal"), "number"),
    **dict.fromkeys(("boolean", "Bool"), "boolean"),
    **dict.fromkeys(("date", "datetime", "date_or_datetime", "XSDDate", "XSDDateTime"), "date"),
    **dict.fromkeys(("uriorcurie", "curie", "uri", "URIorCURIE", "Curie", "URI"), "curie"),
}
_MAPPINGS = ("exact", "close", "related", "narrow", "broad")


def from_view(view: "SchemaView", location: str, root_class: str | None) -> Schema:
    return _Reader(view, location).schema(root_class)


class _Reader:
    def __init__(self, view: "SchemaView", location: str) -> None:
        self.view = view
        self.location = location
        self.classes = {str(name): cls for name, cls in view.all_classes().items()}
        self.ranges = self._all_ranges()

    def schema(self, root_class: str | None) -> Schema:
        self._check_names()
        names = [name for name in self.classes if self.ranges[name].kind == "object"]
        return Schema(
            name=str(self.view.schema.name),
            language="linkml",
            root=self._root(names, root_class),
            classes={name: self._class(name) for name in names},
            enums={str(name): self._enum(name) for name in self.view.all_enums()},
            prefixes={
                str(prefix.prefix_prefix): str(prefix.prefix_reference)
                for schema in self.view.all_schema()
                for prefix in schema.prefixes.values()
            },
        )

    def _all_ranges(self) -> dict[str, Range]:
        kinds = {str(name): self._type_kind(name) for name in self.view.all_types()}
        for name in self.view.all_enums():
            kinds[str(name)] = "enum"
        for name, cls in self.classes.items():
            kinds[name] = "any" if cls.class_uri == "linkml:Any" else "object"
        return {name: Range(name=name, kind=kind) for name, kind in kinds.items()}

    def _type_kind(self, name: str) -> Kind:
        ancestors = self.view.type_ancestors(name)
        clues = [*ancestors, *(self.view.get_type(ancestor).base for ancestor in ancestors)]
        return next((_KINDS[clue] for clue in clues if clue in _KINDS), "text")

    def _check_names(self) -> None:
        slots = self.view.all_slots()
        for name, cls in self.classes.items():
            for parent in filter(None, [cls.is_a, *cls.mixins]):
                if parent not in self.classes:
                    cause = f"class '{name}' inherits from '{parent}', which is not defined"
                    raise InputError(self.location, cause, suggest(parent, self.classes))
            for slot in cls.slots:
                if slot not in slots:
                    cause = f"class '{name}' uses the slot '{slot}', which is not defined"
                    raise InputError(self.location, cause, suggest(slot, slots))

    def _root(self, names: list[str], root_class: str | None) -> str:
        if not names:
            raise InputError(self.location, "it defines no class", "Add one under `classes:`.")
        if root_class:
            for name in (root_class, *names):
                if name in names and _squeezed(name) == _squeezed(root_class):
                    return name
            cause = f"it has no class '{root_class}' to be the root"
            raise InputError(self.location, cause, suggest(root_class, names))
        marked = [name for name in names if self.classes[name].tree_root]
        own = [name for name in marked if name in self.view.schema.classes]
        candidates = own or marked or names
        if len(candidates) == 1:
            return candidates[0]
        cause = f"{'more than one' if marked else 'no'} class is marked `tree_root: true`"
        fix = f"Set `root_class` to the class of a whole extraction. {suggest('', candidates)}"
        raise InputError(self.location, cause, fix)

    def _class(self, name: str) -> Class:
        cls = self.classes[name]
        slots = [self._slot(slot, name) for slot in self.view.class_induced_slots(name)]
        open_ended = cls.extra_slots and (
            cls.extra_slots.allowed or cls.extra_slots.range_expression
        )
        anything = Slot(name="*", ranges=(Range(name="any", kind="any"),))
        return Class(
            name=name,
            slots={slot.name: slot for slot in slots},
            parent=str(cls.is_a or ""),
            mixins=tuple(map(str, cls.mixins)),
            abstract=bool(cls.abstract or cls.mixin),
            description=_text(cls.description),
            uri=str(cls.class_uri or ""),
            mappings=_mappings(cls),
            examples=_examples(cls),
            id_prefixes=tuple(map(str, cls.id_prefixes)),
            other_keys=anything if open_ended else None,
        )

    def _slot(self, slot: Any, owner: str) -> Slot:
        from linkml_runtime.utils.formatutils import underscore

        options = [*slot.any_of, *slot.exactly_one_of]
        ranges = self._slot_ranges(slot, options, owner)
        targets = [option.name for option in ranges if option.kind == "object"]
        inlined = bool(targets) and (
            any(each.inlined or each.inlined_as_list for each in (slot, *options))
            or self.view.is_inlined(slot)
            or any(self.view.get_identifier_slot(target) is None for target in targets)
        )
        keyed = len(targets) == 1 and self.view.get_identifier_slot(targets[0], use_key=True)
        as_map = keyed and inlined and not options and not slot.inlined_as_list
        return Slot(
            name=underscore(str(slot.alias or slot.name)),
            ranges=ranges,
            required=bool(slot.required),
            identifier=bool(slot.identifier or slot.key),
            local_key=bool(slot.key and not slot.identifier),
            multivalued=bool(slot.multivalued or slot.array),
            inlined=inlined,
            as_dict=bool(slot.multivalued and as_map),
            designates_type=bool(slot.designates_type),
            description=_text(slot.description),
            uri=str(slot.slot_uri or ""),
            mappings=_mappings(slot),
            examples=_examples(slot),
            pattern=str(slot.pattern or self._type_pattern(ranges) or ""),
            unit=_unit(slot.unit),
            list_depth=_dimensions(slot.array),
        )

    def _slot_ranges(self, slot: Any, options: list[Any], owner: str) -> tuple[Range, ...]:
        names = dict.fromkeys(
            str(each.range or slot.range or "string") for each in options or [slot]
        )
        for name in names:
            if name not in self.ranges:
                cause = f"slot '{slot.name}' of class '{owner}' has the unknown range '{name}'"
                raise InputError(self.location, cause, suggest(name, self.ranges))
        return tuple(self.ranges[name] for name in names)

    def _type_pattern(self, ranges: tuple[Range, ...]) -> str | None:
        if len(ranges) == 1 and ranges[0].name in self.view.all_types():
            return str(self.view.induced_type(ranges[0].name).pattern or "")
        return None

    def _enum(self, name: str) -> Enum:
        enum = self.view.get_enum(name)
        queries = filter(None, (each.reachable_from for each in (enum, *enum.include)))
        return Enum(
            name=str(name),
            description=_text(enum.description),
            reachable_from=tuple(str(node) for query in queries for node in query.source_nodes),
            values=tuple(
                EnumValue(
                    text=str(text),
                    description=_text(value.description),
                    meaning=str(value.meaning or ""),
                )
                for text, value in enum.permissible_values.items()
            ),
        )


def _squeezed(name: str) -> str:
    return name.replace(" ", "").lower()


def _text(value: object) -> str:
    return " ".join(str(value or "").split())


def _mappings(element: Any) -> tuple[str, ...]:
    groups = [getattr(element, f"{kind}_mappings") for kind in _MAPPINGS] + [element.mappings]
    return tuple(dict.fromkeys(str(mapping) for group in groups for mapping in group))


def _examples(element: Any) -> tuple[str, ...]:
    from jsonasobj2 import as_dict

    return tuple(
        json.dumps(as_dict(example.object), ensure_ascii=False, default=str)
        if example.value is None
        else str(example.value)
        for example in element.examples
        if example.value is not None or example.object is not None
    )


def _unit(unit: Any) -> str:
    if not unit:
        return ""
    return str(unit.symbol or unit.ucum_code or unit.abbreviation or unit.descriptive_name or "")


def _dimensions(array: Any) -> int:
    if not array:
        return 1
    return int(array.exact_number_dimensions or len(array.dimensions) or 1)
