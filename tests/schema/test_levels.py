import pytest
from pydantic import TypeAdapter

from schemalift.errors import InputError
from schemalift.schema.levels import DEFAULT_LEVELS, LevelSpec, choose_levels, level_parents


def choose(names, **defined):
    return choose_levels(names, TypeAdapter(dict[str, LevelSpec]).validate_python(defined))


def test_levels_come_least_context_first_and_once_each():
    names = ["enforced", *reversed(DEFAULT_LEVELS), "keys_only", "baseline"]
    expected = ["baseline", "keys_only", *DEFAULT_LEVELS[1:], "enforced"]
    assert [level.name for level in choose(names)] == expected


def test_each_level_is_compared_with_the_one_below():
    levels = choose([*DEFAULT_LEVELS, "keys_only", "placebo", "enforced", "leave_one_out"])
    parents = level_parents(levels)
    assert [parents.get(name) for name in DEFAULT_LEVELS] == [None, *DEFAULT_LEVELS[:-1]]
    assert parents["keys_only"] == "baseline"
    assert {parents[name] for name in ("placebo", "enforced", "without_slots")} == {"with_enums"}


def test_a_missing_rung_is_skipped():
    assert level_parents(choose(["baseline", "with_enums", "enforced"])) == {
        "with_enums": "baseline",
        "enforced": "with_enums",
    }
    assert level_parents(choose(["baseline", "placebo"])) == {"placebo": "baseline"}


def test_leave_one_out_drops_one_ingredient_at_a_time():
    *others, whole = choose(["leave_one_out"])
    dropped = [set(whole.ingredients) - set(level.ingredients) for level in others]
    assert [{level.name.removeprefix("without_")} for level in others] == dropped
    assert len(others) == 5


def test_levels_of_your_own():
    bare, strict = choose(
        ["bare", "strict"],
        bare=["slots"],
        strict={"base": "bare", "ingredients": ["enums"], "enforced": True},
    )
    assert bare.ingredients == ("classes", "slots")
    assert (strict.ingredients, strict.enforced) == (("classes", "slots", "enums"), True)
    assert level_parents([bare, strict]) == {"strict": "bare"}


@pytest.mark.parametrize(
    ("names", "defined", "said"),
    [
        (["with_enum"], {}, "Did you mean 'with_enums'"),
        ([], {}, "no level is chosen"),
        (["baseline"], {"mine": ["slot"]}, "Did you mean 'slots'"),
        (["baseline"], {"mine": {"base": "baselin"}}, "Did you mean 'baseline'"),
        (["a"], {"a": {"base": "b"}, "b": {"base": "a"}}, "its own base"),
        (["a"], {"a": {"without": ["classes"]}}, "need `classes`"),
        *[([], {name: []}, "cannot be the name") for name in ("../up", "a b", "a.tsv", "")],
        *[([], {name: []}, "is taken") for name in ("text", "Baseline", "all")],
    ],
)
def test_mistakes_are_named(names, defined, said):
    with pytest.raises(InputError, match=said):
        choose(names, **defined)
