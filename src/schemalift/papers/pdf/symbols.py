"""Deciding which glyphs are mislabelled. A glyph is changed only when the evidence is clear.

Distances are those of `shapes.distances`. benchmarks/paper_text.py measures what these limits
recover, and what they wrongly change.
"""

import string
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from schemalift.papers.pdf.evidence import (
    Evidence,
    at_full_size,
    from_ornate,
    gather,
    named_symbol,
    readable,
)
from schemalift.papers.pdf.glyphs import FontUse, Glyph
from schemalift.papers.pdf.hyphens import SOFT
from schemalift.papers.pdf.lookalikes import RARITY, are_twins, equivalent, slightly_unlike
from schemalift.papers.pdf.specimens import ORDINARY, SYMBOLS

UNREADABLE = "\ufffd"
INVISIBLE = "\u200b"
PRINTED_SOFT = "\U000f00ad"
"""A private code for a soft hyphen that leaves ink."""
RAISED_ZERO, LOWERED_ZERO = 0xF0030, 0xF0130
"""Private codes for digits that are drawn small and off the baseline, at the text's own size."""


@dataclass(frozen=True)
class Verdict:
    character: str
    outcome: Literal["repaired", "doubtful", "tidied"]
    evidence: str = ""


@dataclass(frozen=True)
class _Bar:
    """How near a shape must be to a symbol, and how much further from its own label."""

    near: float
    margin: float


_IN_TEXT_FONT = _Bar(near=0.06, margin=0.12)
_IN_OTHER_FONT = _Bar(near=0.085, margin=0.075)
_AS_ONLY_LETTER = _Bar(near=0.06, margin=0.025)
_IN_MISLABELLED_FONT = _Bar(near=0.13, margin=0.02)
_WITH_NAME = _Bar(near=0.16, margin=0.02)
_WITHOUT_LABEL = _Bar(near=0.11, margin=0)
_ALIKE, _UNLIKE = 0.07, 0.2
_TEXT_FONT_LETTERS = 8
_PUNCTUATION = "()[]{}/%"


def judge(use: FontUse) -> dict[Glyph, Verdict]:
    """A verdict on each glyph of the font whose label cannot simply be kept.

    The clear cases come first. They show whether the font is one that mislabels its glyphs.
    """
    glyphs = gather(use)
    true = [each for each in glyphs if _looks_as_labelled(each)]
    text_font = (
        sum(each.label.isascii() and each.label.isalpha() for each in true) >= _TEXT_FONT_LETTERS
    )
    bar = _IN_TEXT_FONT if text_font else _IN_OTHER_FONT
    verdicts = {each.glyph: found for each in glyphs if (found := _judge(use, each, bar))}
    caught = sum(verdict.outcome == "repaired" for verdict in verdicts.values())
    for each in glyphs:
        if each.glyph not in verdicts and each.label.strip() and each.ink and each not in true:
            verdict = _by_shape(each, _second_bar(each, true, caught, bar))
            if verdict := verdict or _doubt(each, text_font):
                verdicts[each.glyph] = verdict
    return verdicts


def _looks_as_labelled(evidence: Evidence) -> bool:
    own = evidence.own
    return own is not None and own <= min(_ALIKE, min(evidence.distances.values()) + 0.015)


def _second_bar(evidence: Evidence, true: Sequence[Evidence], caught: int, first: _Bar) -> _Bar:
    trusted = sum(each.label.isalnum() for each in true)
    if caught and caught >= trusted:
        return _IN_MISLABELLED_FONT
    if any(each.label == evidence.label for each in true):  # the real one is there too
        return _IN_OTHER_FONT
    if not trusted and slightly_unlike(evidence.label, _nearest(evidence)):
        return _AS_ONLY_LETTER
    return first


def _judge(use: FontUse, evidence: Evidence, bar: _Bar) -> Verdict | None:
    if evidence.label == SOFT:
        return Verdict(PRINTED_SOFT if evidence.ink else INVISIBLE, "tidied")
    if evidence.ink is None:
        return None if evidence.label else Verdict(" ", "tidied")
    if not evidence.label.strip():
        return _by_name(use, evidence) or _unlabelled(use, evidence)
    if evidence.own is None or evidence.own < _WITH_NAME.margin:
        return None
    return _small_digit(evidence) or _by_name(use, evidence) or _by_shape(evidence, bar)


def _ranked(evidence: Evidence, characters: str) -> list[str]:
    return sorted(characters, key=lambda c: evidence.distances[c] + RARITY.get(c, 0))


def _nearest(evidence: Evidence) -> str:
    """The character that the shape is most like. A glyph under suspicion is likelier a symbol."""
    symbol, rival = _ranked(evidence, SYMBOLS)[0], _ranked(evidence, ORDINARY)[0]
    lead = 0.05 if rival.isalnum() or rival in "-'’\"”" else 0.0
    return symbol if evidence.distances[symbol] <= evidence.distances[rival] + lead else rival


def _clears(evidence: Evidence, symbol: str, bar: _Bar) -> bool:
    distance = evidence.distances[symbol]
    if not evidence.label.strip():
        return distance <= bar.near
    if evidence.own is None or equivalent(evidence.label, symbol):
        return False
    return distance <= bar.near and evidence.own - distance >= bar.margin


def _by_name(use: FontUse, evidence: Evidence) -> Verdict | None:
    symbol, source = named_symbol(use, evidence, _ranked(evidence, SYMBOLS)[:4])
    # Names are mislabelled too, so the shape has to agree.
    if not symbol or evidence.distances[symbol] > min(evidence.distances.values()) + 0.05:
        return None
    if not _clears(evidence, symbol, _WITH_NAME):
        return None
    return Verdict(symbol, "repaired", f"{source}, and shape")


def _by_shape(evidence: Evidence, bar: _Bar) -> Verdict | None:
    label, nearest = evidence.label, _nearest(evidence)
    # TeX's brackets are often labelled ð and Þ. An ASCII label may be true in a fancy typeface.
    bracket = nearest in _PUNCTUATION and label.isalpha() and not label.isascii()
    if not (nearest in SYMBOLS or bracket) or not _clears(evidence, nearest, bar):
        return None
    if are_twins(label, nearest) and bar not in (_IN_MISLABELLED_FONT, _AS_ONLY_LETTER):
        return None
    if bar != _IN_MISLABELLED_FONT and _is_restyled(evidence, nearest):
        return None
    return Verdict(nearest, "repaired", _measured(evidence, nearest))


def _is_restyled(evidence: Evidence, rival: str) -> bool:
    """Whether the glyph is its label after all, as a small capital or in Fraktur or script."""
    ink, label, to_beat = evidence.ink, evidence.label, evidence.distances[rival]
    if not ink or not label.isalpha() or abs(ink.bottom) > 0.3:
        return False
    like_capital = not label.islower() or label in "cosvwxz"
    small_capital = 1 if like_capital else at_full_size(ink).get(label.upper(), 1)
    return min(small_capital, from_ornate(ink, label)) < to_beat + 0.03


def _unlabelled(use: FontUse, evidence: Evidence) -> Verdict | None:
    """A glyph with ink but no character. Its code is often the ASCII one."""
    coded, best = readable(evidence.code), min(evidence.distances.values())
    if evidence.distances.get(coded, 1) <= min(best + 0.01, _WITHOUT_LABEL.near):
        return Verdict(coded, "tidied")
    whole_alphabet = sum(not readable(label) for _, label in use.counts) > len(SYMBOLS) / 2
    first, second = _ranked(evidence, SYMBOLS + ORDINARY)[:2]
    nearest = first if whole_alphabet else _nearest(evidence)
    # Digits and letters that differ by a hair (1, l, I) are not guessed.
    close_call = nearest in ORDINARY and evidence.distances[second] < best + 0.015
    if _clears(evidence, nearest, _WITHOUT_LABEL) and not close_call:
        return Verdict(nearest, "repaired", _measured(evidence, nearest))
    if evidence.label:
        return None
    return Verdict(UNREADABLE, "doubtful", f"no label; nearest {_measured(evidence, nearest)}")


def _small_digit(evidence: Evidence) -> Verdict | None:
    ink = evidence.ink
    if not ink or evidence.label not in string.digits:
        return None
    height = ink.top - ink.bottom
    raised, lowered = ink.bottom > 0.2, ink.top < 0.36 and ink.bottom < -0.03
    if not (raised or lowered) or not 0.25 < height < 0.55 or ink.width > 0.88 * height:
        return None
    if at_full_size(ink)[evidence.label] > _ALIKE:
        return None
    return Verdict(chr((RAISED_ZERO if raised else LOWERED_ZERO) + int(evidence.label)), "tidied")


def _doubt(evidence: Evidence, text_font: bool) -> Verdict | None:
    """A glyph that keeps its label, though it does not look like it."""
    own, nearest = evidence.own, _nearest(evidence)
    if equivalent(evidence.label, nearest) or (text_font and are_twins(evidence.label, nearest)):
        return None
    if own is None:
        suspect = not text_font and evidence.distances[nearest] < _ALIKE / 2
    else:
        like_a_symbol = nearest in SYMBOLS and _clears(evidence, nearest, _IN_OTHER_FONT)
        suspect = like_a_symbol or (own > _UNLIKE and not text_font)
    if not suspect or _is_restyled(evidence, nearest):
        return None
    return Verdict(evidence.label, "doubtful", f"nearest {_measured(evidence, nearest)}")


def _measured(evidence: Evidence, character: str) -> str:
    own = "" if evidence.own is None else f", against {evidence.own:.2f} from its label"
    return f"shape: {evidence.distances[character]:.2f} from {character}{own}"
