"""A small schema, built by hand, for the tests of readers."""

from schemalift.schema.model import Class, Enum, EnumValue, Range, Schema, Slot


def slot(name, kind="text", of="string", **fields):
    return Slot(name=name, ranges=(Range(name=of, kind=kind),), **fields)


def objects(name, of, **fields):
    return slot(name, "object", of, inlined=True, **fields)


def klass(name, *slots, **fields):
    return Class(name=name, slots={each.name: each for each in slots}, **fields)


_TEXTS = ("name", "analyte", "state", "well", "dilution", "version", "note", "p", "ion", "unit")
_ASSAY = (
    slot("id", identifier=True),
    slot("type", designates_type=True),
    *map(slot, _TEXTS),
    slot("cell_type"),
    slot("dose", "number", "float"),
    slot("count", "integer", "integer"),
    slot("blinded", "boolean", "boolean"),
    slot("date", "date", "date"),
    slot("effect", "enum", "Effect"),
    slot("tags", multivalued=True),
    objects("duration", "Quantity"),
    objects("readings", "Quantity", multivalued=True),
)
_CLASSES = (
    klass(
        "Container",
        slot("title"),
        slot("chemicals", multivalued=True),
        objects("assays", "Assay", multivalued=True),
        objects("donors", "Donor", multivalued=True, as_dict=True),
    ),
    klass("Assay", *_ASSAY),
    klass("Imaging", *_ASSAY, slot("zoom", "number", "float"), parent="Assay"),
    klass("Quantity", slot("value", "number", "float"), slot("unit")),
    klass("Donor", slot("code", identifier=True), slot("age", "integer", "integer"), slot("sex")),
)
SCHEMA = Schema(
    name="bench",
    language="linkml",
    root="Container",
    classes={each.name: each for each in _CLASSES},
    enums={"Effect": Enum(name="Effect", values=(EnumValue(text="up"), EnumValue(text="none")))},
)
