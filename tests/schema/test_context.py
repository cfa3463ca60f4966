import pytest
import yaml
from schemas import LAB, model, record

from schemalift.schema.context import render_context
from schemalift.schema.levels import DEFAULT_LEVELS, choose_levels

LEVELS = choose_levels([*DEFAULT_LEVELS, "keys_only", "placebo", "enforced", "leave_one_out"], {})
MARKS = {
    "descriptions": ["One experiment at the bench.", "What people call it.", "It rose."],
    "mappings": ["lab:Experiment", "OBI:0000070", "lab:label", "PATO:0002300"],
    "examples": ["western blot"],
    "slots": ["- cell_type (string)"],
    "enums": ["- decreased", "UBERON:0000062"],
}


def contexts(schema):
    return {level.name: render_context(schema, level) for level in LEVELS}


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    return contexts(model(tmp_path_factory.mktemp("lab"), LAB))


def test_each_default_level_adds_its_part(lab):
    assert lab["baseline"] == ""
    assert "#### Imaging\nParent: Assay" in lab["class_names"]
    assert "#### Dated (abstract)" in lab["class_names"]
    assert "cell_type" not in lab["class_names"]
    assert "- parts (Assay, multivalued, inlined)" in lab["full_classes"]
    assert "- reading (float or Trend)" in lab["full_classes"]
    assert "- sample (Sample, by identifier)" in lab["full_classes"]
    assert "decreased" not in lab["full_classes"]
    assert lab["with_enums"].startswith(lab["full_classes"])
    assert lab["enforced"] == lab["with_enums"]


@pytest.mark.parametrize("ingredient", MARKS)
def test_an_ingredient_is_left_out_whole(lab, ingredient):
    for mark in MARKS[ingredient]:
        assert mark in lab["with_enums"]
        assert mark not in lab[f"without_{ingredient}"]
    others = [marks[0] for name, marks in MARKS.items() if name != ingredient]
    assert all(mark in lab[f"without_{ingredient}"] for mark in others)


def test_keys_only_is_the_nesting_and_nothing_more(lab):
    shape = yaml.safe_load(lab["keys_only"])
    assay = shape["assays"][0]
    assert {"cell_type", "lens", "parts"} <= set(assay)
    assert set(assay["dose"]["unit"]) == {"id", "name"}
    assert "donor" in shape["samples"]["<key>"]
    for mark in ("Imaging", "float", "increased", "bench", "required"):
        assert mark not in lab["keys_only"]


@pytest.mark.parametrize("slots", [1, 40, 3000])
def test_the_placebo_is_as_long_as_the_real_context(tmp_path, slots):
    about = {"type": "string", "description": "The dose of a drug."}
    rendered = contexts(model(tmp_path, record(**{f"dose{n}": about for n in range(slots)})))
    assert len(rendered["placebo"]) == len(rendered["with_enums"])
    assert "dose" not in rendered["placebo"]
    assert "The answer is" not in rendered["placebo"]


def coloured(*values, about):
    named = {"enum": list(values), "description": about}
    constants = {"oneOf": [{"const": value, "description": about} for value in values]}
    shirt = record(colour={"enum": list(values)}, trim=constants)
    return {**record(shirt=shirt, hat={"$ref": "#/$defs/Colour"}), "$defs": {"Colour": named}}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (LAB, LAB.replace("decreased", "went_down").replace("Which way", "How")),
        (coloured("red", about="A colour."), coloured("red", "blue", about="A hue.")),
    ],
    ids=["linkml", "jsonschema"],
)
def test_an_edited_enum_changes_only_levels_with_enums(tmp_path, before, after):
    old, new = contexts(model(tmp_path, before)), contexts(model(tmp_path, after))
    changed = {name for name in old if old[name] != new[name]}
    assert changed == {level.name for level in LEVELS if "enums" in level.ingredients}
