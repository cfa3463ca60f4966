import random
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from mutations import shuffled

from schemalift.scoring import align
from schemalift.scoring.records import Gold
from schemalift.scoring.score import score
from schemalift.scoring.settings import ScoringSettings

WORD = st.sampled_from(["red", "green", "blue"])
FLAT = {"b": WORD, "c": WORD, "tags": st.lists(WORD, max_size=3)}
ROWS = st.lists(
    st.fixed_dictionaries(
        {"a": WORD},
        optional=FLAT
        | {"rows": st.lists(st.fixed_dictionaries({"a": WORD, "b": WORD}), max_size=3)},
    ),
    max_size=4,
)


def most_in_common(a, b):
    """By trying every pairing."""
    if isinstance(a, dict):
        return sum(most_in_common(a[key], b[key]) for key in a.keys() & b.keys())
    if isinstance(a, list):
        short, long = sorted((a, b), key=len)
        return max(sum(map(most_in_common, short, p)) for p in permutations(long, len(short)))
    return int(a == b)


@pytest.mark.parametrize("visited", [400, 0], ids=["every pair", "by bounds"])
@given(gold=ROWS, found=ROWS)
def test_alignment_equals_brute_force(lab, visited, gold, found):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(align, "_MOST_PAIRS_VISITED", visited)
        result = score(Gold(data={"rows": gold}), {"rows": found}, lab)
    assert result.total.correct == most_in_common(gold, found)


@pytest.mark.parametrize("size", [4, 40])
def test_objects_that_differ_only_in_their_links(lab, size):
    def study(prefix):
        samples = [{"id": f"{prefix}{i}", "donor": "anonymous"} for i in range(size)]
        assays = [{"sample": f"{prefix}{i // 2}", "level": f"{i} mM"} for i in range(2 * size)]
        return {"samples": samples, "assays": assays}

    found = study("other")
    assert score(Gold(data=study("s")), shuffled(found, random.Random(0)), lab).total.f1 == 1
    found["assays"][0]["sample"] = "other1"
    assert score(Gold(data=study("s")), found, lab).total.f1 < 1


def test_names_pair_a_long_list_whose_values_were_swapped(lab):
    def study(levels):
        return {
            "assays": [
                {"id": f"a{i}", "name": f"air control at {i} h", "level": f"{level} mM"}
                for i, level in enumerate(levels)
            ]
        }

    result = score(Gold(data=study(range(30))), study([1, 0, *range(2, 30)]), lab)
    assert result.measurements.correct == result.total.correct == 28


def test_a_matcher_pairs_and_aligned_slots_follow(lab):
    gold = {"rows": [{"a": "one claim", "b": "x"}, {"a": "another", "b": "y"}]}
    found = {"rows": [{"a": "unrelated", "b": "y"}, {"a": "a paraphrase", "b": "z"}]}

    def matcher(ours, theirs):
        return [[(g["a"], e["a"]) == ("one claim", "a paraphrase") for e in theirs] for g in ours]

    settings = ScoringSettings(slots={"a": "aligned"})
    result = score(Gold(data=gold), found, lab, settings, matchers={"Row": matcher})
    assert [(p.gold_path, p.extracted_path) for p in result.pairs] == [("rows[0]", "rows[1]")]
    assert [fact.verdict for fact in result.facts[:2]] == ["correct", "wrong_value"]
