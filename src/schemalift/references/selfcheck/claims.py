"""Four claims, against copies with one known change, through the matcher that needs no model."""

from collections.abc import Iterator
from functools import partial

from schemalift.references.claims.claim import read_claim
from schemalift.references.claims.scoring import score_claims
from schemalift.references.claims.tally import Tally
from schemalift.references.kinds import ClaimSettings
from schemalift.references.selfcheck.case import Case, Figures

_FIRST = {
    "claim": "Shade increases the leaf area of fern seedlings by 40% within three weeks.",
    "role": "empirical",
    "panel": "fig4a, fig5",
}
_OTHERS = (
    {"claim": "Watering was identical in every tray.", "role": "control", "panel": "table1"},
    {"claim": "All plants came from a single greenhouse.", "role": "scope"},
    {"claim": "Root mass tracks soil nitrogen.", "role": "empirical", "panel": "fig2"},
)
_FOUND = {"matched": 4, "extra_claims": 0}
_LOST = {"matched": 3, "extra_claims": 1}

# What changes in the first claim, and the counts that follow.
_CASES: dict[str, tuple[dict[str, str], Figures]] = {
    "identical": (
        {},
        {"exact_matches": 4, "roles_same": 4, "panels_same": 3, "panels_compared": 3},
    ),
    "a shorter wording": (
        {"claim": "Shaded fern seedlings grow larger leaf areas."},
        {**_FOUND, "partial_matches": 1},
    ),
    "another claim": ({"claim": "Spores germinate on damp granite."}, _LOST),
    "the opposite direction": ({"claim": _FIRST["claim"].replace("increases", "reduces")}, _LOST),
    "a negation": ({"claim": _FIRST["claim"].replace("increases", "does not increase")}, _LOST),
    "another number": ({"claim": _FIRST["claim"].replace("40", "15")}, _LOST),
    "another role": ({"role": "hypothesis"}, {**_FOUND, "roles_same": 3}),
    "panels respelt": ({"panel": "Figure 5 and Fig. 4A"}, {"panels_same": 3}),
    "one of two panels": ({"panel": "fig5"}, {"panels_same": 2, "panels_overlap": 1}),
    "another panel": ({"panel": "fig4b"}, {"panels_other_panel": 1, "panels_overlap": 0}),
    "a wrong figure": ({"panel": "fig7"}, {"panels_wrong": 1, "panels_overlap": 0}),
    "no panel": ({"panel": ""}, {"panels_missing": 1, "panels_compared": 3}),
}


def cases() -> Iterator[Case]:
    for name, (change, expected) in _CASES.items():
        yield Case(name, expected, partial(_measure, *_OTHERS, _FIRST | change))
    repeated = partial(_measure, _FIRST, _FIRST, *_OTHERS)
    yield Case("a repeated claim", {"matched": 4, "extra_claims": 1}, repeated)
    yield Case("a missed claim", {"matched": 3, "missed_claims": 1}, partial(_measure, *_OTHERS))


def _measure(*items: dict[str, str]) -> Figures:
    reference = [read_claim(item) for item in (_FIRST, *_OTHERS)]
    settings = ClaimSettings(folder="", matcher="lexical")
    result = score_claims(reference, [read_claim(item) for item in items], settings)
    return Tally.model_validate(result.details["tally"]).counts()
