import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from schemas import LAB, record, write

from schemalift.checks.extraction import Checker, Checks
from schemalift.checks.ontology import Ontology, Term, load_ontology
from schemalift.papers.document import Page
from schemalift.schema.export import json_schema
from schemalift.schema.load import load_schema

TERMS = [
    Term("UO:0000016", "millimeter", ("mm",)),
    Term("UO:0000064", "micromolar", ("uM",)),
    Term("UO:0000099", "old unit", obsolete=True),
]
UNITS = Ontology({term.id: term for term in TERMS}, frozenset({"UO"}))
ID_METRICS = ("ids_well_formed", "ids_exist", "ids_match_label")


def checker(location, ontology=None):
    return Checker(load_schema(location).model, json_schema(location), ontology)


@pytest.fixture(scope="module")
def check(tmp_path_factory):
    return checker(write(tmp_path_factory.mktemp("lab"), LAB), UNITS).check


def assays(*objects):
    return {"assays": [{"id": f"lab:{n}", **each} for n, each in enumerate(objects)]}


def kinds(checks):
    return [problem.kind for problem in checks.problems]


def test_nothing_to_judge_is_none(check):
    assert check({}, ()).metrics == {
        "schema_valid": 1.0,
        **dict.fromkeys(("known_keys", "enum_compliance", "grounded", *ID_METRICS)),
    }
    assert check(None, ()).metrics["schema_valid"] == 0


def test_known_keys_follow_subclasses_and_maps(check):
    data = {**assays({"name": "a", "lens": "40x"}), "samples": {"lab:s": {"donor": "D1"}}}
    assert check(data, ()).metrics["known_keys"] == 1
    checks = check(assays({"results": {"name": "a"}}), ())
    assert checks.metrics["known_keys"] == 2 / 4
    assert checks.schema_errors == {"unknown_key": 1}


def test_enum_compliance_counts_only_closed_lists(check):
    data = assays(
        {"trend": "increased", "reading": 2.0, "organ": "UBERON:0002048"}, {"trend": "up"}
    )
    assert check(data, ()).metrics["enum_compliance"] == 1 / 2


@pytest.mark.parametrize(
    ("unit", "expected", "found"),
    [
        ({"id": "UO:0000064", "name": "µM"}, (1, 1, 1), []),
        ({"id": "UO:0000016", "name": "Millimetres"}, (1, 1, 1), []),
        ({"id": "UO:0000016", "name": "mM"}, (1, 1, 0), ["wrong_label"]),
        ({"id": "UO:0000016"}, (1, 1, None), []),
        ({"id": "UO:9999999", "name": "ell"}, (1, 0, None), ["unknown_id"]),
        ({"id": "UO:0000099"}, (1, 0, None), ["obsolete_id"]),
        ({"id": "millimeter"}, (0, None, None), ["broken_pattern"]),
    ],
)
def test_ontology_identifiers(check, unit, expected, found):
    checks = check(assays({"dose": {"value": 1.0, "unit": unit}}), ())
    assert tuple(checks.metrics[name] for name in ID_METRICS) == expected
    assert kinds(checks) == found


def test_identifiers_are_found_in_any_layout(check):
    data = {"found": [{"unit": "mm", "unit_id": "UO:0000064", "cell": "CL:12", "at": "1:30"}]}
    metrics = check(data, ()).metrics
    assert tuple(metrics[name] for name in ID_METRICS) == (1 / 2, 1, 0)


def test_a_dynamic_enum_expects_its_ontology(check):
    assert kinds(check(assays({"organ": "UBERON:0002048"}), ())) == []
    assert (
        kinds(check(assays({"organ": "lung"}, {"organ": "CL:0000001"}), ())) == ["malformed_id"] * 2
    )


def test_one_id_for_differing_objects(check):
    first = {"id": "lab:a", "name": "24 h", "wells": 3}
    assert kinds(check(assays(first, first, {"id": "lab:a"}), ())) == []
    (problem,) = check(assays(first, {**first, "name": "48 h"}), ()).problems
    assert (problem.kind, problem.path) == ("conflicting_id", "assays[1]")


def test_a_dangling_reference(check):
    data = {**assays({"sample": "lab:s"}, {"sample": "lab:t"}), "samples": {"lab:s": None}}
    (problem,) = check(data, ()).problems
    assert (problem.kind, problem.path) == ("dangling_reference", "assays[1].sample")


@pytest.mark.parametrize(
    ("text", "found"),
    [
        *[(day, []) for day in ("18 April\n2017", "Apr. 18, 2017", "4/18/17", "2017-04-18")],
        *[(day, ["date_not_in_paper"]) for day in ("8 April 2017", "18 mice in April of 2017")],
    ],
)
def test_a_date_must_be_in_the_paper(check, text, found):
    assert kinds(check(assays({"run_on": "2017-04-18"}), [Page(number=1, text=text)])) == found


def test_grounding_gives_the_page(check):
    pages = [Page(number=3, text="Methods."), Page(number=4, text="We filled 96 wells.")]
    checks = check(assays({"wells": 96}, {"wells": 48}), pages)
    assert checks.metrics["grounded"] == 1 / 2
    assert [each.page for each in checks.grounding] == [4, None]
    assert kinds(checks) == ["number_not_in_paper"]
    assert Checks.model_validate_json(checks.model_dump_json()) == checks


def test_json_schema_lists_maps_and_open_objects(tmp_path):
    counts = {"type": "object", "additionalProperties": {"type": "integer"}}
    item = record(counts=counts, notes={"type": "object"})
    check = checker(write(tmp_path, {"type": "array", "items": item})).check
    metrics = check([{"counts": {"a": 1}, "notes": {"b": {"c": 2}}}], ()).metrics
    assert (metrics["schema_valid"], metrics["known_keys"]) == (1, 1)
    assert check([{"counts": {"a": "x"}}], ()).schema_errors == {"wrong_type": 1}


KEYS = st.sampled_from(["assays", "samples", "id", "name", "dose", "unit", "sample", "run_on", "x"])
ANY_DATA = st.recursive(
    st.sampled_from([None, True, 0, 1.5, "", "UO:0000016", "2020-13-45"]) | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=15,
)


@given(ANY_DATA)
def test_any_data_gives_shares(check, data):
    for tree in (data, {"assays": [data], "samples": data}):
        metrics = check(tree, [Page(number=1, text="1.5 mm")]).metrics
        assert all(value is None or 0 <= value <= 1 for value in metrics.values())


def test_the_known_faults_of_real_gold_are_found(real_data):
    units = load_ontology([real_data / "ontology/uo.obo"])
    check = checker(str(real_data / "soma/schema/soma.yaml"), units).check
    haswell, montgomery = (
        kinds(check(yaml.safe_load(path.read_text("utf-8")), ()))
        for path in sorted((real_data / "soma/gold").glob("*.yaml"))
    )
    assert {"broken_pattern", "conflicting_id"} <= {*haswell, *montgomery}
    assert montgomery.count("wrong_label") == 31
