import json

import jsonschema
import pytest
from schemas import model, record, write

from schemalift.errors import InputError
from schemalift.schema.export import json_schema
from schemalift.schema.load import load_schema

TEXT, NUMBER, NULL = {"type": "string"}, {"type": "number"}, {"type": "null"}


def array(items):
    return {"type": "array", "items": items}


def slot_of(folder, node, **definitions):
    schema = model(folder, {**record(x=node), "$defs": definitions})
    return schema, schema.classes[schema.root].slots["x"]


@pytest.mark.parametrize(
    ("node", "kinds", "depth"),
    [
        ({"type": ["string", "null"]}, ["text"], 0),
        ({"type": "integer", "nullable": True}, ["integer"], 0),
        ({"anyOf": [NULL, NUMBER, TEXT]}, ["number", "text"], 0),
        ({"oneOf": [array(TEXT), NULL]}, ["text"], 1),
        (array(array(NUMBER)), ["number"], 2),
        ({"type": "array", "prefixItems": [TEXT, NUMBER]}, ["text", "number"], 1),
        ({"type": "array", "items": [TEXT, NUMBER]}, ["text", "number"], 1),
        ({"type": "array"}, ["any"], 1),
        ({"type": "string", "format": "date"}, ["date"], 0),
        ({"enum": ["a", None]}, ["enum"], 0),
        ({"enum": [1, 2]}, ["integer"], 0),
        ({"type": "object"}, ["any"], 0),
        ({"description": "Anything."}, ["any"], 0),
        (True, ["any"], 0),
    ],
)
def test_what_a_slot_holds(tmp_path, node, kinds, depth):
    _, slot = slot_of(tmp_path, node)
    assert [each.kind for each in slot.ranges] == kinds
    assert (slot.list_depth if slot.multivalued else 0) == depth


def test_a_map(tmp_path):
    schema, slot = slot_of(tmp_path, {"type": "object", "additionalProperties": record(n=NUMBER)})
    assert slot.as_dict
    assert list(schema.classes[slot.ranges[0].name].slots) == ["n"]


def test_all_of_joins_and_one_of_offers_classes(tmp_path):
    base = {"$ref": "#/$defs/Pet"}
    schema, slot = slot_of(
        tmp_path,
        {"oneOf": [{"$ref": "#/$defs/Cat"}, {"$ref": "#/$defs/Dog"}]},
        Pet=record(["name"], name=TEXT),
        Cat={"allOf": [base, record(lives=NUMBER)]},
        Dog={"allOf": [base, record(["breed"], breed=TEXT)]},
    )
    assert [each.name for each in slot.ranges] == ["Cat", "Dog"]
    assert set(schema.classes["Cat"].slots) == {"name", "lives"}
    assert [each.required for each in schema.classes["Dog"].slots.values()] == [True, True]


def test_constants_make_one_enum(tmp_path):
    schema, slot = slot_of(
        tmp_path, {"oneOf": [{"const": "a", "description": "A."}, {"const": "b"}]}
    )
    values = schema.enums[slot.ranges[0].name].values
    assert [(each.text, each.description) for each in values] == [("a", "A."), ("b", "")]
    assert slot.description == ""


def test_recursion(tmp_path):
    schema = model(tmp_path, {"title": "Tree", **record(twigs=array({"$ref": "#"}))})
    assert list(schema.classes) == ["Tree"]
    assert schema.classes["Tree"].slots["twigs"].ranges[0].name == "Tree"
    nested = {"$ref": "#/$defs/Nested"}
    _, slot = slot_of(tmp_path, nested, Nested={"anyOf": [NUMBER, array(nested)]})
    assert slot.multivalued
    _, slot = slot_of(tmp_path, nested, Nested=nested)
    assert slot.ranges[0].kind == "any"


def test_sibling_files_are_bundled(tmp_path):
    write(tmp_path, {"definitions": {"Dose": record(unit={"$ref": "unit.json"})}}, "sub/a b.json")
    write(tmp_path, {"enum": ["mg"]}, "sub/unit.json")
    location = write(tmp_path, record(dose={"$ref": "sub/a%20b.json#/definitions/Dose"}))
    assert len(load_schema(location).files) == 3
    validator = jsonschema.Draft202012Validator(json_schema(location))
    assert validator.is_valid({"dose": {"unit": "mg"}})
    assert not validator.is_valid({"dose": {"unit": "kg"}})


def test_anchors_and_ids(tmp_path):
    schema, slot = slot_of(
        tmp_path,
        {"anyOf": [{"$ref": "#count"}, {"$ref": "urn:thing"}]},
        Count={"$anchor": "count", "type": "integer"},
        Thing={"$id": "urn:thing", **record(name=TEXT)},
    )
    assert [each.kind for each in slot.ranges] == ["integer", "object"]
    assert "Thing" in schema.classes


def test_properties_named_like_keywords(tmp_path):
    keys = ["type", "definitions", "$id", "items", "nullable", "enum", "schema", "cell type"]
    schema = model(tmp_path, record(**dict.fromkeys(keys, TEXT)))
    assert list(schema.classes["Root"].slots) == keys


def test_a_list_at_the_top_gets_a_key(tmp_path):
    location = write(tmp_path, array(record(name=TEXT)))
    schema = load_schema(location).model
    assert schema.classes[schema.root].slots[schema.root_list].multivalued
    jsonschema.validate({schema.root_list: [{"name": "a"}]}, json_schema(location))


def test_a_schema_beside_its_name_is_unwrapped(tmp_path):
    plain = model(tmp_path, record(name=TEXT))
    assert model(tmp_path, {"name": "People", "schema_definition": record(name=TEXT)}) == plain


def test_root_class_picks_a_definition(tmp_path):
    assert model(tmp_path, {"$defs": {"Person": record(name=TEXT)}}, "Person").root == "Person"


@pytest.mark.parametrize(
    ("content", "root_class", "said"),
    [
        ({**record(a={"$ref": "#/$defs/Dos"}), "$defs": {"Dose": TEXT}}, None, "mean 'Dose'"),
        (record(a={"$ref": "gone.json"}), None, "'gone.json' is broken"),
        (record(a={"$ref": "#gone"}), None, "no .anchor"),
        (record(a={"type": "strng"}), None, "properties/a/type"),
        ({"type": "object", "properties": ["a"]}, None, "not a valid JSON Schema"),
        (TEXT, None, "neither an object nor a list"),
        (record(a=TEXT), "Gone", "no definition 'Gone'"),
    ],
)
def test_a_broken_schema_gives_one_message(tmp_path, content, root_class, said):
    with pytest.raises(InputError, match=said):
        model(tmp_path, content, root_class)


@pytest.mark.parametrize("task", ["10kq", "credit_agreement"])
def test_bundling_keeps_the_verdict_on_real_gold(real_data, task):
    path = real_data / "extractbench" / task / "schema.json"
    both = (json.loads(path.read_bytes()), json_schema(str(path)))
    golds = [json.loads(gold.read_bytes()) for gold in path.parent.glob("gold/*.json")]
    assert golds
    for gold in golds:
        written, bundled = (
            sorted(
                error.json_path for error in jsonschema.Draft202012Validator(s).iter_errors(gold)
            )
            for s in both
        )
        assert written == bundled
