"""Four objects of three facts each, against copies with one known change."""

from collections.abc import Iterator
from functools import partial

from schemalift.references.selfcheck.case import Case, Figures, counts, figures
from schemalift.schema.model import Class, Range, Schema, Slot
from schemalift.scoring.records import Gold
from schemalift.scoring.score import score

Row = tuple[str, str, str]

_SLOTS = ("analyte", "dose", "effect")
_A = ("IL-6", "5 mM", "release from the cultured airway cells was increased")
_B = ("mucin", "20 µM", "secretion doubled")
_C = ("lactate", "0.5 mg", "uptake stopped")
_D = ("nitrite", "48 h", "no change")
_GOLD = (_A, _B, _C, _D)
_LOWERED = "release from the cultured airway cells was decreased"

# The extraction, then how many of its facts are correct and how many it has.
_CASES: dict[str, tuple[tuple[Row, ...], int, int]] = {
    "identical": (_GOLD, 12, 12),
    "another order": ((_D, _B, _A, _C), 12, 12),
    "nothing extracted": ((), 0, 0),
    "an object dropped": ((_A, _B, _C), 9, 9),
    "an object repeated": ((*_GOLD, _B), 12, 15),
    "an object invented": ((*_GOLD, ("zinc", "7 kg", "turned blue")), 12, 15),
    "a number respelt": ((_A, _B, (_C[0], "5e-1 mg", _C[2]), _D), 12, 12),
    "a unit converted": (((_A[0], "5000 µM", _A[2]), _B, _C, _D), 12, 12),
    "a digit changed": ((_A, (_B[0], "21 µM", _B[2]), _C, _D), 11, 12),
    "a unit changed": ((_A, (_B[0], "20 mM", _B[2]), _C, _D), 11, 12),
    "IL-8 for IL-6": ((("IL-8", *_A[1:]), _B, _C, _D), 11, 12),
    "the opposite direction": (((*_A[:2], _LOWERED), _B, _C, _D), 11, 12),
    "two doses swapped": (((_A[0], _B[1], _A[2]), (_B[0], _A[1], _B[2]), _C, _D), 10, 12),
}


def cases() -> Iterator[Case]:
    for name, (rows, correct, extracted) in _CASES.items():
        yield Case(name, counts(correct, extracted, 12), partial(_measure, rows))


def _measure(rows: tuple[Row, ...]) -> Figures:
    gold, extraction = (
        {"assays": [dict(zip(_SLOTS, row, strict=True)) for row in side]} for side in (_GOLD, rows)
    )
    return figures(score(Gold(data=gold), extraction, _schema()).total)


def _schema() -> Schema:
    text, assay = (Range(name="string", kind="text"),), (Range(name="Assay", kind="object"),)
    listed = Slot(name="assays", ranges=assay, multivalued=True, inlined=True)
    classes = (
        Class(name="Paper", slots={"assays": listed}),
        Class(name="Assay", slots={name: Slot(name=name, ranges=text) for name in _SLOTS}),
    )
    return Schema(
        name="check", language="linkml", root="Paper", classes={c.name: c for c in classes}
    )
