import pytest
from hypothesis import given
from hypothesis import strategies as st
from schemas import LAB, model, record

from schemalift.extractors.no_model import patterns
from schemalift.extractors.no_model.fill import extract
from schemalift.extractors.no_model.text import sentences

TEXT = {"type": "string"}


def many(items):
    return {"type": "array", "items": items}


@pytest.mark.parametrize(
    ("node", "key", "text", "expected"),
    [
        ({"enum": ["sold_out", "open"]}, "state", "The show has sold out.", "sold_out"),
        ({**TEXT, "examples": ["oak"]}, "wood", "An Oak desk, not a cloak.", "oak"),
        ({**TEXT, "description": "Money (e.g. EUR, GBP)."}, "paid_in", "It cost 4 GBP.", "GBP"),
        ({"type": "integer"}, "crew", "In 1912 it sailed with a crew of 1,204.", 1204),
        ({"type": "number"}, "depth", "The depth was −2.5 m.", -2.5),
        ({**TEXT, "format": "date"}, "launch_date", "Launched on 31 May 1911.", "1911-05-31"),
        ({**TEXT, "pattern": r"^GO:\d{7}$"}, "process", "CL:0000001, GO:0006915.", "GO:0006915"),
        ({"type": "boolean"}, "insured", "The cargo was not insured.", False),
        (TEXT, "captain", "Ship: Aurora\nCaptain: Ada Quill\nBuilt: never", "Ada Quill"),
        (
            many(TEXT),
            "ports",
            "It saw ports such as Oslo, Riga and Kiel.",
            ["Oslo", "Riga", "Kiel"],
        ),
        (many(TEXT), "goods", "We had salt. The salt was wet.", ["salt"]),
        (
            record(value=TEXT, unit=TEXT),
            "mast_height",
            "After 3 days, the mast height was 31.5 m.",
            {"value": "31.5", "unit": "m"},
        ),
    ],
)
def test_each_kind_of_slot(tmp_path, node, key, text, expected):
    schema = model(tmp_path, record(**{key: node}))
    assert extract(text, schema) == {key: expected}
    assert extract("Nothing here bears on it.", schema) == {}


def test_a_relation_is_read_from_the_verb_of_its_description(tmp_path):
    link = record(["buyer", "target"], buyer=TEXT, target=TEXT)
    schema = model(
        tmp_path, record(deals=many({**link, "description": "A buyer acquires a target."}))
    )
    found = extract("Acme acquired Bolt. Cog was acquired by Dyno. Eon met Fen.", schema)
    assert found == {
        "deals": [{"buyer": "Acme", "target": "Bolt"}, {"buyer": "Dyno", "target": "Cog"}]
    }


def test_events_take_their_type_from_the_enum_and_their_fact_from_the_sentence(tmp_path):
    event = record(eventType={"enum": ["citation_added", "section_removed"]}, fact=TEXT)
    text = "A citation was added to the lead. It rained. She removed the section on tides."
    assert extract(text, model(tmp_path, record(events=many(event))))["events"] == [
        {"eventType": "citation_added", "fact": "A citation was added to the lead."},
        {"eventType": "section_removed", "fact": "She removed the section on tides."},
    ]


def test_with_no_types_every_sentence_is_a_statement(tmp_path):
    schema = model(tmp_path, record(claims=many(record(claim=TEXT))))
    assert extract("Tides rise. Tides fall.", schema) == {
        "claims": [{"claim": "Tides rise."}, {"claim": "Tides fall."}]
    }


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    return model(tmp_path_factory.mktemp("lab"), LAB)


def test_objects_get_an_id_and_nested_quantities(lab):
    (assay,) = extract("In the assay, a dose of 5 µM increased growth.", lab)["assays"]
    assert assay["id"] == "found:1"
    assert assay["trend"] == "increased"
    assert assay["dose"] == {"value": "5", "unit": {"name": "µM"}}


WORDS = [
    "assay",
    "dose",
    "sample",
    "donor:",
    "5 mM",
    "UO:0000187",
    "2020-13-40",
    "wells",
    ".",
    "\n\n",
]


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=8), max_size=40).map(" ".join))
def test_any_text_gives_only_keys_of_the_schema(lab, text):
    assert set(extract(text, lab)) <= {"assays", "samples"}


def test_sentences_survive_abbreviations_and_decimals():
    found = sentences("See Fig. 2 and Li et al. (2016). It was 0.5 mM.")
    assert [each.text for each in found] == ["See Fig. 2 and Li et al. (2016).", "It was 0.5 mM."]


def test_dates_and_names_hold_no_quantity():
    found = patterns.quantities("IL-6 on May 3, 2020 was 7.7±0.8 ng/mL at 37°C for $20.")
    assert [(each.number, each.unit) for each in found] == [
        ("7.7", "ng/mL"),
        ("37", "°C"),
        ("20", "$"),
    ]
