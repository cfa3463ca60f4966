import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from mutations import edited

from schemalift.papers.document import Page
from schemalift.schema.load import load_schema
from schemalift.scoring.agreement import agreement, fact_keys
from schemalift.scoring.diff import diff
from schemalift.scoring.grounding import ground
from schemalift.scoring.records import Counts, Gold, Score
from schemalift.scoring.score import confusion, has_measurements, score
from schemalift.scoring.settings import Overrule, ScoringSettings

SAMPLE = {"id": "s1", "donor": "D7", "cell_type": {"id": "CL:0002368", "name": "airway cell"}}
ASSAYS = [
    {"analyte": "IL-6", "dose": "5 mM", "level": "40 pg/mL", "direction": "increased"},
    {"analyte": "IL-8", "dose": "5 mM", "level": "12 pg/mL", "direction": "decreased"},
]
STUDY = {"assays": ASSAYS}


def counts(result):
    return result.correct, result.extracted, result.gold


def verdicts(result):
    return [fact.verdict for fact in result.facts if fact.verdict != "correct"]


@pytest.mark.parametrize("nothing", [None, {}, [], ""])
def test_no_extraction_scores_zero(lab, nothing):
    metrics = score(Gold(data=STUDY), nothing, lab).metrics()
    assert {metrics[m] for m in ("precision", "f1", "fact_recall", "measurement_f1")} == {0}
    assert metrics.keys() == Score(total=Counts()).metrics().keys()


def test_macro_weighs_classes_alike(lab):
    metrics = score(Gold(data=STUDY | {"title": "x"}), STUDY | {"title": "y"}, lab).metrics()
    assert (metrics["f1"], metrics["macro_f1"], metrics["macro_slot_f1"]) == (8 / 9, 0.5, 0.8)


@pytest.mark.parametrize(
    ("slot", "value", "credited"),
    [
        ("dose", "50 mM", 1),
        ("dose", "5000 µM", 2),
        ("analyte", "IL-10", 1),
        ("analyte", "IL-6 protein", 2),
        ("analyte", ..., 1),
        ("direction", "none", 2),
        ("level", "40 ng/mL", 1),
    ],
)
def test_a_measurement_needs_its_condition(lab, slot, value, credited):
    found = edited(STUDY, (("assays", 0, slot), value))
    assert counts(score(Gold(data=STUDY), found, lab).measurements) == (credited, 2, 2)


def test_the_top_object_can_be_the_assay(tmp_path):
    path = tmp_path / "schema.json"
    slots = {name: {"type": "string"} for name in ("title", "dose", "viability_result")}
    path.write_text(json.dumps({"type": "object", "properties": slots}))
    schema = load_schema(str(path)).model
    gold = Gold(data={"title": "Cadmium", "dose": "20 µM", "viability_result": "46%"})
    assert score(gold, gold.data | {"title": "Cd"}, schema).measurements.f1 == 1
    assert score(gold, gold.data | {"dose": "20 mM"}, schema).measurements.f1 == 0


def test_config_names_results_and_conditions(lab):
    gold = Gold(data={"rows": [{"a": "3", "b": "x", "c": "y"}]})
    settings = ScoringSettings(measurements=["Row.a"], conditions=["b"])
    assert not has_measurements(gold, lab) and has_measurements(gold, lab, settings)
    for found, f1 in (({"a": 3, "b": "x", "c": "z"}, 1), ({"a": 3, "b": "z", "c": "y"}, 0)):
        assert score(gold, {"rows": [found]}, lab, settings).measurements.f1 == f1


def test_a_shared_object_counts_once_and_a_repeat_is_extra(lab):
    study = {"assays": [assay | {"subject": SAMPLE} for assay in ASSAYS]}
    gold = Gold(data=study)
    assert counts(score(gold, study, lab).total) == (12, 12, 12)  # 8, 2 of the sample, 2 links
    repeated = score(Gold(data=STUDY, complete=False), {"assays": ASSAYS + ASSAYS[:1]}, lab)
    assert (counts(repeated.total), counts(repeated.measurements)) == ((8, 12, 8), (2, 3, 2))


def test_objects_that_share_an_id_and_differ_stay_apart(lab):
    gold = Gold(data={"samples": [{"id": "s", "donor": "D1"}, {"id": "s", "donor": "D2"}]})
    assert counts(score(gold, {"samples": [{"id": "s", "donor": "D2"}]}, lab).total) == (1, 1, 2)


def test_inlined_equals_by_reference(lab):
    inlined = {"assays": [assay | {"subject": SAMPLE} for assay in ASSAYS]}
    referred = {"samples": [SAMPLE], "assays": [assay | {"subject": "s1"} for assay in ASSAYS]}
    assert score(Gold(data=inlined), referred, lab).total.f1 == 1
    assert score(Gold(data=referred), inlined, lab).total.f1 == 1


def test_a_map_equals_a_list(lab):
    gold = Gold(data={"reagents": [{"symbol": "LPS", "supplier": "Acme"}]})
    for reagents in ({"LPS": {"supplier": "Acme"}}, {"LPS": "Acme"}):
        assert counts(score(gold, {"reagents": reagents}, lab).total) == (2, 2, 2)
    assert score(gold, {"reagents": {"PMA": "Acme"}}, lab).total.f1 == 0.5


def test_a_subclass_is_read_with_or_without_its_designator(lab):
    gold = Gold(data={"samples": [{"id": "a", "kind": "Culture", "passage": 3}]})
    result = score(gold, {"samples": [{"id": "b", "kind": "lab:Culture", "passage": "3"}]}, lab)
    assert counts(result.by_class["Culture"]) == (2, 2, 2)
    assert verdicts(score(gold, {"samples": [{"passage": 3}]}, lab)) == ["missed"]


def test_nested_arrays_and_a_list_at_the_top(tmp_path):
    path = tmp_path / "schema.json"
    numbers = {"type": "array", "items": {"type": "number"}}
    path.write_text(json.dumps({"type": "array", "items": numbers}))
    schema, gold = load_schema(str(path)).model, Gold(data=[[1, 2], [3, 4]])
    assert score(gold, [[3, 4], [1, 2]], schema).total.f1 == 1
    assert score(gold, [[1, 3], [2, 4]], schema).total.f1 == 0.5


def test_a_term_is_one_fact_and_a_unit_goes_by_its_label(lab):
    def study(unit_id, label, value):
        return {"assays": [{"level": {"value": value, "unit": {"id": unit_id, "name": label}}}]}

    gold = Gold(data=study("UO:0000031", "hour", 1))  # the identifier of minute
    assert score(gold, study("UO:0000031", "minute", 60), lab).total.f1 == 1
    assert score(gold, study("UO:0000031", "minute", 1), lab).total.f1 == 0
    corrected = study("UO:0000032", "hour", 1)
    result = score(gold, corrected, lab)
    assert (result.total.f1, result.measurements.f1) == (0, 1)
    assert score(gold, corrected, lab, ontology_labels={"UO:0000032": "hour"}).total.f1 == 1


@pytest.mark.parametrize(
    ("about", "expected"),
    [
        ({}, ["extra", "extra"]),
        ({"complete": False}, ["unjudged", "unjudged"]),
        ({"scope": ["Row"]}, ["unjudged", "extra"]),
        ({"scope": ["Study.title"]}, ["extra", "unjudged"]),
    ],
)
def test_partial_gold(lab, about, expected):
    result = score(Gold(data=STUDY, **about), STUDY | {"title": "x", "rows": [{"a": "y"}]}, lab)
    assert verdicts(result) == expected
    assert result.total.extracted == 8 + expected.count("extra")


def test_wrong_place_and_ignore(lab):
    gold = Gold(data={"title": "aspirin"})
    result = score(gold, {"keywords": ["aspirin"]}, lab)
    assert (verdicts(result), counts(result.total)) == (["wrong_place"], (0, 1, 1))
    assert result.values.recall == 1
    ignored = ScoringSettings(ignore=["keywords"])
    assert score(gold, {"title": "aspirin", "keywords": ["x"]}, lab, ignored).total.f1 == 1


def test_an_overrule_moves_every_count(lab):
    found = edited(STUDY, (("assays", 0, "level"), "41 pg/mL"))
    rule = Overrule(paper="p", path="assays[0].level", extracted="41 pg/mL", verdict="correct")
    result = score(Gold(data=STUDY), found, lab, overrules=[rule])
    assert (result.total.f1, result.measurements.f1) == (1, 1)
    assert [fact.gold_path for fact in result.facts if fact.overruled] == ["assays[0].level"]
    other = edited(STUDY, (("assays", 0, "level"), "9 pg/mL"))
    assert score(Gold(data=STUDY), other, lab, overrules=[rule]).measurements.f1 == 0.5


def test_recall_by_source_and_passages(lab):
    gold = Gold(data={"assays": ASSAYS[:1], "samples": [SAMPLE]})
    pages = [Page(number=3, text="At 5 mM, IL-6 reached 40 pg/ml.")]
    result = score(gold, {"assays": ASSAYS[:1]}, lab, pages=pages)
    recalls = {source: (c.correct, c.gold) for source, c in result.by_source.items()}
    assert recalls == {"paper": (3, 3), "schema": (1, 1), "ontology": (0, 1), "none": (0, 1)}
    assert (result.facts[0].page, result.facts[0].passage) == (3, pages[0].text)


def test_confusion(lab):
    found = edited(STUDY, (("assays", 0, "direction"), "none"), (("assays", 1, "direction"), ...))
    assert confusion(score(Gold(data=STUDY), found, lab), lab) == (
        ("Assay.direction", "decreased", "(none)", 1),
        ("Assay.direction", "increased", "none", 1),
    )


def test_grounding(lab):
    pages = [
        Page(number=1, text="We seeded 2.5 × 10⁶ cells (n = 1,234) of three\ndonors, IL-61."),
        Page(number=2, text="Stored at −20°C with 7.76±0.87 µm beads of acetyl-\nsalicylic acid."),
    ]
    stated = {"2500000": 1, "1234": 1, "3": 1, "-20 °C": 2, "7.76 um": 2, "acetylsalicylic acid": 2}
    expected = stated | dict.fromkeys(["106", "234", "7.7", "IL-6", "don"])
    grounded = ground({"keywords": list(expected), "blinded": True}, lab, pages)
    assert {each.value: each.page for each in grounded} == expected


def test_agreement(lab):
    def keys(data):
        return fact_keys(data, lab)

    respelt = edited({"assays": ASSAYS[::-1]}, (("assays", 0, "level"), "12.0 pg/ml"))
    swapped = edited(
        STUDY, (("assays", 0, "level"), "12 pg/mL"), (("assays", 1, "level"), "40 pg/mL")
    )
    assert [agreement(keys(STUDY), keys(b)) for b in (respelt, swapped, None)] == [1, 0.75, 0]
    assert agreement(keys(None), keys({})) is None


KEYS = ["assays", "samples", "reagents", "level", "value", "unit", "id", "name", "sample", "x", 3]
SCALARS = st.sampled_from(
    [None, True, 0, 1e400, "s1", "5 mM", "1e999", "-", "CL:0000001", "²", "%"]
)
ANYTHING = st.recursive(
    SCALARS | st.text(max_size=6),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner),
    max_leaves=20,
)


@given(ANYTHING)
def test_any_data_can_be_scored_and_equals_itself(lab, data):
    assert score(Gold(data=data), data, lab).total.f1 in (1, None)
    assert score(Gold(data=STUDY), data, lab).measurements.correct == 0
    assert diff(data, data) == ()


def test_diff_lists_a_new_label_that_scoring_forgives(lab):
    a = {"samples": [SAMPLE]}
    b = edited(a, (("samples", 0, "cell_type", "name"), "lung cell"))
    assert score(Gold(data=a), b, lab).total.f1 == 1
    assert [change.after for change in diff(a, b, lab)] == ["lung cell (CL:0002368)"]
