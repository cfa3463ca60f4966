import pytest
from hypothesis import given
from hypothesis import strategies as st
from small_schema import SCHEMA

from schemalift.parsing.merge import merge_extractions

A = {"id": "a", "dose": 1}


@pytest.mark.parametrize(
    ("first", "second", "merged"),
    [
        ([A], [A], [A]),
        ([A, A], [A], [A, A]),
        ([A], [{"id": "a", "name": "x"}], [{**A, "name": "x"}]),
        ([A], [{"id": "a", "dose": 2}], [A, {"id": "a", "dose": 2}]),
        ([A], [{"id": "b", "dose": 1}], [A, {"id": "b", "dose": 1}]),
        ([{"name": "x"}], [{"name": "x", "dose": 1}], [{"name": "x", "dose": 1}]),
        ([{"name": "x"}], [{"dose": 1}], [{"name": "x"}, {"dose": 1}]),
        ([{**A, "tags": ["p"]}], [{**A, "tags": ["p", "q"]}], [{**A, "tags": ["p", "q"]}]),
    ],
)
def test_objects_are_joined_only_when_nothing_conflicts(first, second, merged):
    parts = [{"assays": first}, {}, {"assays": second}]
    assert merge_extractions(parts, SCHEMA) == {"assays": merged}


def test_single_values_names_and_unknown_keys():
    first = {"title": "a", "chemicals": ["Naloxone", "Co"], "x": 1}
    second = {"title": "b", "chemicals": ["naloxone", "CO"], "x": 2}
    expected = {"title": "a", "chemicals": ["Naloxone", "Co", "CO"], "x": [1, 2]}
    assert merge_extractions([first, second], SCHEMA) == expected


def test_entries_of_a_map_join_unless_they_conflict():
    def donors(*entries):
        return merge_extractions([{"donors": {"d": each}} for each in entries], SCHEMA)["donors"]

    assert donors({"age": 1}, {"sex": "f"}) == {"d": {"age": 1, "sex": "f"}}
    assert donors({"age": 1}, {"age": 2}) == [{"code": "d", "age": 1}, {"code": "d", "age": 2}]


OBJECTS = st.dictionaries(
    st.sampled_from(["id", "name", "note"]), st.sampled_from("xy"), min_size=1
)


@given(st.lists(OBJECTS, min_size=1, max_size=6))
def test_a_part_told_again_adds_nothing(assays):
    part = {"assays": assays}
    assert merge_extractions([part, {"assays": assays[::-1]}, part], SCHEMA) == part
