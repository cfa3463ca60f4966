import pytest

from schemalift.references.contradiction import contradicts
from schemalift.references.wording import shared_wording

CLASHES = [
    ("Caffeine increases heart rate", "Caffeine reduces heart rate"),
    ("Heart rate was higher after caffeine", "Heart rate was lower after caffeine"),
    ("Salt raises thirst and lowers appetite", "Salt lowers thirst and lowers appetite"),
    ("The drug changes sleep", "The drug doesn't change sleep"),
    ("The drug significantly changes sleep", "The drug does not significantly change sleep"),
    ("Smoke induces IL-6 release", "Smoke induces IL-8 release"),
    ("Cells died in 5 mM zinc", "Cells died in 5 µM zinc"),
    ("Cells died after 24 h", "Cells died after 48 h"),
    ("Samples were kept at −20 °C", "Samples were kept at 20 °C"),
    ("The flood of 1921 is cited", "The flood of 1922 is cited"),
    ("A citation was added", "A citation was removed"),
]
AGREEMENTS = [
    ("Caffeine increases heart rate by 12%", "Caffeine raises heart rate"),
    ("Firing falls to 5.3 Hz", "Firing falls to about 5.30 Hz"),
    ("Firing falls to 19.8 Hz", "Firing falls to about 20 Hz"),
    ("Cells died after 24 h", "Cells died after 24 hours"),
    ("They screened 3,947 variants", "They screened 3947 variants"),
    ("Smoke induces IL-6 release", "Smoke induces IL6 release"),
    ("Root mass is unchanged by shade", "Root mass is not changed by shade"),
    ("Lag has little effect on rate", "Lag has no effect on rate"),
]


@pytest.mark.parametrize(("a", "b"), CLASHES)
def test_a_clash_is_found_from_either_side(a, b):
    assert contradicts(a, b)
    assert contradicts(b, a)


@pytest.mark.parametrize(("a", "b"), AGREEMENTS)
def test_a_paraphrase_is_no_clash(a, b):
    assert not contradicts(a, b)


def test_shared_wording_is_the_cosine_of_the_word_sets():
    assert shared_wording("red fox", "The red fox eats brown mice") == pytest.approx(2 / 10**0.5)
    assert shared_wording("", "fox") == 0
