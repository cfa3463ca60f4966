from schemalift.tables.rows import System
from schemalift.tables.wording import name_systems


def test_a_long_tie_still_names_its_models_while_they_are_few():
    tied = [System("a", "baseline"), *(System("b", level) for level in "wxyz")]
    assert name_systems(tied) == "a at baseline and b at 4 levels"
    assert name_systems([System(model, "x") for model in "abcde"]) == "a at x and 4 others"
