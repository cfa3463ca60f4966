import copy

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from jsonschema.exceptions import best_match
from schemas import LAB, write

from schemalift.checks.validity import Validity
from schemalift.schema.export import json_schema

VALID = {
    "assays": [
        {
            "id": "lab:1",
            "cell_type": "HeLa",
            "run_on": "2020-01-02",
            "trend": "increased",
            "wells": 3,
            "reading": 0.5,
            "dose": {"value": 1.5, "unit": {"id": "UO:0000064"}},
            "parts": [{"id": "lab:2", "name": "stain", "lens": "40x"}],
        }
    ],
    "samples": {"lab:s": {"donor": "D1"}},
}


def comparer(location, root):
    """Gives LinkML's findings, once it has checked that ours are the same."""
    from linkml.validator import Validator
    from linkml.validator.plugins import JsonschemaValidationPlugin

    theirs = Validator(location, validation_plugins=[JsonschemaValidationPlugin(closed=True)])
    ours = Validity(json_schema(location))

    def compare(data):
        expected = sorted(result.message for result in theirs.iter_results(data, root))
        best = [best_match([error]) for error in ours.errors(data)]
        found = [f"{each.message} in /{'/'.join(map(str, each.absolute_path))}" for each in best]
        assert sorted(found) == expected
        problems = ours.problems(data)
        assert len(problems) == len(expected)
        return problems

    return compare


@pytest.fixture(scope="module")
def compare(tmp_path_factory):
    return comparer(write(tmp_path_factory.mktemp("lab"), LAB), "Notebook")


def changed(key, value):
    data = copy.deepcopy(VALID)
    data["assays"][0][key] = value
    return data


def test_valid_data_has_no_finding(compare):
    assert compare(VALID) == []


@pytest.mark.parametrize(
    ("key", "value", "kind", "path"),
    [
        ("colour", "red", "unknown_key", "assays[0]"),
        ("dose", {}, "missing_required", "assays[0].dose"),
        ("trend", "up", "not_in_enum", "assays[0].trend"),
        ("wells", "three", "wrong_type", "assays[0].wells"),
        ("wells", 0, "out_of_range", "assays[0].wells"),
        ("run_on", "2017-02-30", "wrong_format", "assays[0].run_on"),
        ("dose", {"value": 1, "unit": {"id": "UO:1"}}, "broken_pattern", "assays[0].dose.unit.id"),
    ],
)
def test_errors_by_kind(compare, key, value, kind, path):
    assert [(each.kind, each.path) for each in compare(changed(key, value))] == [(kind, path)]


KEYS = st.sampled_from([*VALID["assays"][0], "value", "unit", "other"])
VALUES = st.recursive(
    st.sampled_from([None, True, 0, 1.5, "", "increased", "UO:1", "2020-01-02"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=5,
)


@given(KEYS, VALUES)
def test_findings_equal_linkmls_on_damaged_data(compare, key, value):
    assert compare({**changed(key, value), key: value})


def test_findings_equal_linkmls_on_real_gold(real_data):
    compare = comparer(str(real_data / "soma/schema/soma.yaml"), "Container")
    golds = sorted((real_data / "soma/gold").glob("*.yaml"))
    haswell, _ = (compare(yaml.safe_load(path.read_text("utf-8"))) for path in golds)
    assert {problem.kind for problem in haswell} == {"broken_pattern"}
