"""Walking data through its schema, or with none, into objects and values."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from schemalift.record import Data
from schemalift.schema.model import Slot
from schemalift.scoring.compare import AUTO
from schemalift.scoring.curies import unit_label
from schemalift.scoring.shapes import Shape, Shapes, local_name
from schemalift.scoring.tree import Conventions, Entry, Node, Stray
from schemalift.scoring.units import read_unit
from schemalift.scoring.values import (
    Value,
    as_text,
    read_boolean,
    read_value,
    states_nothing,
    with_unit,
)

ITEM = "item"
"""The slot of a list within a list."""
_KEY = "key"
_NUMBERED = re.compile(r"[a-z][\w.]*:[a-z]{0,2}\d{4,}")


def join(path: str, key: str) -> str:
    return f"{path}.{key}" if path else key


class Reader:
    """Reads one document. `gold` is given when the document is to be compared with gold."""

    def __init__(
        self,
        shapes: Shapes,
        gold: Conventions | None,
        labels: Mapping[str, str],
        kept_whole: Collection[str],
    ) -> None:
        self._shapes = shapes
        self._settings = shapes.settings
        self._gold = gold
        self._labels = labels
        self._kept_whole = kept_whole
        self._read_terms: dict[tuple[str, str], Value] = {}
        self.nodes: list[Node] = []
        self.strays: list[Stray] = []
        self.terms: dict[str, Value] = {}
        self.unit_labels: dict[str, str] = {}

    def read(self, data: Data) -> Node:
        schema = self._shapes.schema
        if not isinstance(data, dict):
            data = {(schema and schema.root_list) or ITEM: data}
        data = {str(key): value for key, value in data.items() if key != "_gold"}
        shape = self._shapes.of_class(schema.root) if schema else self._shapes.of_object(data, None)
        return self._fill(Node(shape, "", data), known=True)

    def _fill(self, node: Node, known: bool) -> Node:
        shape = node.shape
        self.nodes.append(node)
        node.id = _stated(node.raw.get(shape.id_slot))
        node.name = _stated(node.raw.get(shape.label_slot))
        for key, raw in node.raw.items():
            if raw is None or shape.names_slot(self._settings.ignore, key):
                continue
            rule = shape.pick(self._settings.slots, key) if self._settings.slots else None
            if key == shape.id_slot and not (shape.id_is_name or rule):
                continue
            slot = shape.slots.get(key, shape.other_keys)
            if not slot and shape.name and known:
                self.strays.append(Stray(raw, join(node.path, key), key, node))
            for path, member, listed in self._members(raw, slot, join(node.path, key)):
                entry = Entry(node, key, path, rule=rule or AUTO, listed=listed)
                entry.known = known and (bool(slot) or not shape.name)
                self._add(entry, member, slot)
        for value_slot, unit_slot in shape.unit_slots.items():
            self._attach_unit(node, value_slot, unit_slot)
        return node

    def _members(self, raw: Data, slot: Slot | None, path: str) -> Iterator[tuple[str, Data, bool]]:
        if isinstance(raw, list | tuple):
            yield from ((f"{path}[{i}]", member, True) for i, member in enumerate(raw))
        elif isinstance(raw, dict) and slot and self._is_collection(raw, slot):
            for key, member in raw.items():
                yield join(path, str(key)), self._keyed(str(key), member, slot), True
        else:
            yield path, raw, bool(slot and slot.multivalued)

    def _is_collection(self, raw: dict[str, Data], slot: Slot) -> bool:
        options = self._shapes.options(slot)
        if any(raw.keys() & shape.slots.keys() for shape in options):
            return slot.as_dict and all(isinstance(member, dict) for member in raw.values())
        return slot.as_dict or (slot.multivalued and bool(options and options[0].id_slot))

    def _keyed(self, key: str, member: Data, slot: Slot) -> Data:
        """A member of a map as an object that holds its key."""
        options = self._shapes.options(slot)
        shape = options[0] if options else Shape("")
        key_slot = shape.id_slot if shape.id_slot in shape.slots else _KEY
        if isinstance(member, dict):
            return member | {key_slot: member.get(key_slot) or key}
        others = sorted(shape.slots.values(), key=lambda each: not each.required)
        other = next((each.name for each in others if each.name != key_slot), "value")
        return {key_slot: key, other: member}

    def _add(self, entry: Entry, raw: Data, slot: Slot | None) -> None:
        options = self._shapes.options(slot)
        if isinstance(raw, list | tuple):
            slots = {ITEM: slot} if slot else {}
            self._add_object(entry, {ITEM: raw}, Shape(entry.owner.shape.name, slots=slots))
        elif isinstance(raw, dict):
            raw = {str(key): value for key, value in raw.items()}
            if entry.known and slot and not options and slot.ranges[0].kind != "any":
                entry.known = slot.as_dict
                self.strays.append(Stray(raw, entry.path, entry.slot, entry.owner))
            self._add_object(entry, raw, self._shapes.of_object(raw, slot))
        elif options and options[0].unit_slots.get(options[0].value_slot) and _is_number(raw):
            self._add_object(entry, {options[0].value_slot: raw}, options[0])
        else:
            _keep(entry, self._value(as_text(raw), entry, slot))

    def _add_object(self, entry: Entry, raw: dict[str, Data], shape: Shape) -> None:
        whole = shape.name in self._kept_whole or any(
            shape.pick(self._settings.slots, key) or shape.names_slot(self._settings.ignore, key)
            for key in (shape.id_slot, shape.label_slot)
            if shape.is_term and (self._settings.slots or self._settings.ignore)
        )
        is_term = shape.is_term and raw.keys() <= {shape.id_slot, shape.label_slot}
        if is_term and not shape.name:  # with no class to go by, only its identifier can tell
            is_term = bool(self._shapes.curies.public(as_text(raw[shape.id_slot])))
        if is_term and not whole:
            _keep(entry, self._term(raw, shape))
            return
        node = self._fill(Node(shape, entry.path, raw, above=entry), entry.known)
        if shape.is_quantity and not whole:
            self._hoist(entry, node)
        elif node.slots or node.id:
            entry.target = node
            entry.owner.slots.setdefault(entry.slot, []).append(entry)

    def _hoist(self, entry: Entry, quantity: Node) -> None:
        """A value with its unit is a fact of the object that it describes."""
        for inner in quantity.entries():
            is_value = inner.slot == quantity.shape.value_slot
            inner.owner = entry.owner
            inner.slot = entry.slot if is_value else f"{entry.slot}.{inner.slot}"
            if is_value and not inner.listed:
                inner.path, inner.listed = entry.path, entry.listed
            inner.rule = inner.rule if entry.rule is AUTO else entry.rule
            entry.owner.slots.setdefault(inner.slot, []).append(inner)
        quantity.slots = {}

    def _term(self, raw: dict[str, Data], shape: Shape) -> Value | None:
        written, label = _stated(raw.get(shape.id_slot)), _stated(raw.get(shape.label_slot))
        if not (written or label):
            return None
        if (written, label) not in self._read_terms:
            self._read_terms[written, label] = self.term(written, label)
        term = self._read_terms[written, label]
        if written:
            self.terms.setdefault(written, term)
        return term

    def term(self, written: str, label: str) -> Value:
        """Beside gold, any identifier is a claim. In gold, only that of an ontology is."""
        curie = self._shapes.curies.normalise(written)
        is_public = bool(self._shapes.curies.public(written) or _NUMBERED.fullmatch(curie))
        shown = f"{label} ({written})" if label and written and is_public else label or written
        if not is_public:
            curie = (curie or written.lower()) if self._gold else ""
        return Value("term", shown, label or ("" if is_public else written), curie)

    def _value(self, text: str, entry: Entry, slot: Slot | None) -> Value | None:
        shape = entry.owner.shape
        kinds = {each.kind for each in slot.ranges} if slot else set()
        if slot and "enum" in kinds and (value := self._shapes.enum_value(text, slot)):
            return value
        if states_nothing(text):
            return None
        if entry.slot == shape.designator:
            return Value("enum", text, local_name(text))
        if "boolean" in kinds and (value := read_boolean(text)):
            return value
        if entry.rule.rule in ("text", "fuzzy"):
            return Value("text", text, text)
        curies = self._shapes.curies
        if curie := curies.normalise(text) if "curie" in kinds else curies.public(text):
            return Value("term", text, curie=curie)
        has_unit = entry.slot in shape.unit_slots or bool(slot and slot.unit)
        numeric = has_unit or entry.rule.rule == "number" or bool(kinds & {"number", "integer"})
        value = read_value(text, numeric)
        if value.kind == "number" and slot and slot.unit and not value.unit:
            value = replace(value, unit=read_unit(slot.unit), unit_from="schema")
        entry.measured = value.kind == "number" and (has_unit or bool(value.unit))
        return value

    def _attach_unit(self, node: Node, value_slot: str, unit_slot: str) -> None:
        entries = [entry for entry in node.slots.get(value_slot, ()) if entry.leaf]
        units = node.slots.get(unit_slot, ())
        if entries and len(units) == 1:
            label, curie = self._unit(node.slots.pop(unit_slot)[0])
            for entry in entries:
                assert entry.value
                entry.value = with_unit(entry.value, label, curie)
        scales = node.slots.get(node.shape.scale_slot, ())
        scale = scales[0].leaf if len(scales) == 1 and value_slot == node.shape.value_slot else None
        value = entries[0].value if len(entries) == 1 else None
        # A scale of zero, or on zero, would vanish in the product, so it stays a fact of its own.
        if value and scale and value.number and scale.number:
            shown = value.shown if scale.magnitude == 1 else f"{value.shown} × {scale.shown}"
            entries[0].value = replace(value, shown=shown, scale=value.scale * scale.magnitude)
            del node.slots[node.shape.scale_slot]

    def _unit(self, entry: Entry) -> tuple[str, str]:
        """The label and the CURIE of a unit, of which one may be empty."""
        if entry.target:
            symbol = _stated(entry.target.raw.get("symbol"))
            value = self.term(entry.target.id, entry.target.name or symbol)
        else:
            assert entry.value
            value = entry.value
        if value.text and value.curie:
            self.unit_labels.setdefault(value.curie, value.text)
        in_gold = self._gold.unit_labels.get(value.curie) if self._gold else ""
        label = value.text or in_gold or unit_label(value.curie, self._labels)
        return label, value.curie


def _keep(entry: Entry, value: Value | None) -> None:
    if value:
        entry.value = value
        entry.owner.slots.setdefault(entry.slot, []).append(entry)


def _stated(raw: Data) -> str:
    text = as_text(raw)
    return "" if states_nothing(text) else text


def _is_number(raw: Data) -> bool:
    return read_value(as_text(raw), True).kind == "number"
