"""Three labels, against copies with one known change."""

from collections.abc import Iterator
from functools import partial

from schemalift.references.kinds import LabelSettings
from schemalift.references.labels.event import KEY, Event
from schemalift.references.labels.scoring import score_events
from schemalift.references.selfcheck.case import Case, Figures, counts, figures
from schemalift.scoring.records import Gold

_PAPER = "Old Mill"
_A = Event(_PAPER, "citation", "90", "110", "", "A source for the flood of 1921 was added")
_B = Event(_PAPER, "revert", "200", "201", "", "Vandalism of the lead was undone")
_C = Event(_PAPER, "citation", "300", "300", "", "The dead link to the museum was archived")
_LABELS = (_A, _B, _C)

# What is extracted besides the second and third label, and whether it matches the first.
_IN_PLACE_OF_FIRST = {
    "identical": (_A, True),
    "a range inside the label's": (_A._replace(start="95", end="100"), True),
    "a range that shares one end": (_A._replace(start="110", end="120"), True),
    "a range just after": (_A._replace(start="111", end="120"), False),
    "a range just before": (_A._replace(start="80", end="89"), False),
    "no range": (_A._replace(start="", end=""), False),
    "another document": (_A._replace(document="New Mill"), False),
    "another type": (_A._replace(type="revert"), False),
    "the fact reworded": (_A._replace(fact="added sources for the 1921 flood"), True),
    "another fact": (_A._replace(fact="The map was redrawn"), False),
    "the opposite fact": (_A._replace(fact=_A.fact.replace("added", "removed")), False),
    "another year": (_A._replace(fact=_A.fact.replace("1921", "1912")), False),
}
_SPURIOUS = Event(_PAPER, "revert", "400", "401", "", "The gallery was brought back")


def cases() -> Iterator[Case]:
    for name, (event, matches) in _IN_PLACE_OF_FIRST.items():
        yield Case(name, counts(2 + matches, 3, 3), partial(_measure, (_C, event, _B)))
    yield Case("a spurious event", counts(3, 4, 3), partial(_measure, (*_LABELS, _SPURIOUS)))
    yield Case("a missed event", counts(2, 2, 3), partial(_measure, (_A, _C)))
    yield Case("a repeated event", counts(3, 4, 3), partial(_measure, (*_LABELS, _B)))
    yield Case("one type alone", counts(1, 1, 2), partial(_measure, (_A, _B), "citation"))


def _measure(events: tuple[Event, ...], only_type: str = "") -> Figures:
    settings = LabelSettings()
    fields = settings.fields
    gold, extraction = (
        {KEY: [{fields.document: e.document, **e.as_data(fields)} for e in side]}
        for side in (_LABELS, events)
    )
    result = score_events(_PAPER, Gold(data=gold), extraction, settings, ("citation", "revert"))
    return figures(result.by_class[only_type] if only_type else result.total)
