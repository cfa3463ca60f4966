import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from schemalift.papers.scripts import subscript, superscript


@pytest.mark.parametrize(
    ("before", "mark", "after", "written"),
    [
        ("0.5×10", "6", " cells", "⁶"),
        ("5x10", "12", "", "¹²"),
        ("10", "-3", " M", "⁻³"),
        ("12 cm", "2", "", "²"),
        ("R", "2", " = 0.9", "²"),
        ("2", "−ΔΔCt", "", "^(−ΔΔCt)"),
        ("CFTR", "−/−", " mice", "⁻/⁻"),
        ("[", "3", "H]", "³"),
        ("IL-10", "12", "", "[12]"),
        ("in 2010", "4", "", "[4]"),
        ("on day 10", "4", "", "[4]"),
        ("vitamin D", "4", "", "[4]"),
        ("5 mM", "2", ".", "[2]"),
        ("cells.", "1, 3–5", "", "[1,3–5]"),
        ("", "3", "Institute of", "[3]"),
        ("1", "st", "", "st"),
        ("0.05", "**", "", "**"),
        ("4.2", "a", "", "^a"),
    ],
)
def test_superscripts(before, mark, after, written):
    assert superscript(before, mark, after)[0] == written


@pytest.mark.parametrize(
    ("mark", "after", "written"), [("2.5", "", "₂.₅"), ("sc", " ", "_sc"), ("i", "X", "_(i)")]
)
def test_subscripts(mark, after, written):
    assert subscript(mark, after)[0] == written


@given(st.integers(11, 9999), st.lists(st.integers(1, 199), min_size=1, max_size=3))
def test_a_citation_never_joins_a_number_even_when_normalised(number, cited):
    text = f"of {number}" + superscript(f"of {number}", ",".join(map(str, cited)), ".")[0]
    assert re.findall(r"\d+", unicodedata.normalize("NFKC", text)) == list(
        map(str, [number, *cited])
    )
