"""Deciding which glyphs are mislabelled. A glyph is changed only when the evidence is clear.

The distances are those of `shapes.distances`. benchmarks/paper_text.py measures what they
recover, and what they wrongly change, on fonts that gave no specimen.
"""

import re
from dataclasses import dataclass
from typing import Literal

from schemalift.papers.pdf.evidence import Evidence, at_full_size, gather, named_symbol, readable
from schemalift.papers.pdf.glyphs import FontUse, Glyph
from schemalift.papers.pdf.specimens import ORDINARY, SYMBOLS, usual_form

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
    near: float
    """The shape must be this near to the symbol,"""
    margin: float
    """and this much further from its label."""


_IN_TEXT_FONT = _Bar(near=0.06, margin=0.12)
_IN_OTHER_FONT = _Bar(near=0.085, margin=0.075)
_IN_MISLABELLED_FONT = _Bar(near=0.13, margin=0.02)
_WITH_NAME = _Bar(near=0.16, margin=0.02)
_MATCHES = 0.07
_TEXT_FONT_LETTERS = 8

# Symbols that some typefaces draw just like these labels. Only a font already caught out, or a
# glyph's name, can overrule such a label.
_TWINS = {
    "a": "α∂∝", "v": "υν", "u": "υ", "w": "ω", "y": "γηψ", "k": "κ", "p": "ρ", "i": "ι", "t": "†τ",
    "f": "∫", "x": "χ", "ν": "υ", "υ": "ν", "β": "θ", "↑": "†", "®": "°", "‡": "†", "α": "∝",
}  # fmt: skip
# A label in one of these groups is never changed to another of its group.
_EQUIVALENT = (
    "-‐‑‒−―\u00ad_¯",
    "'‘’′´`ʹʼ,",
    '"“”″˝',
    "·•.∙●",
    "°º",
    "~˜",
    "<‹〈⟨",
    ">›〉⟩",
    "Δ△",
    "βß",
    "×✕✖",
)
# Of two near-equal shapes, the one that papers hardly ever use loses.
_RARE = "υι≡∝∂∓‡Π∇″"
_PUNCTUATION = "()[]{}/%|"


def judge(use: FontUse) -> dict[Glyph, Verdict]:
    """A verdict on each glyph of the font whose label cannot simply be kept."""
    glyphs = gather(use)
    true_letters = sum(e.label.isalpha() and _fits_label(e) for e in glyphs if e.label.isascii())
    text_font = true_letters >= _TEXT_FONT_LETTERS
    bar = _IN_TEXT_FONT if text_font else _IN_OTHER_FONT
    verdicts = {e.glyph: verdict for e in glyphs if (verdict := _judge(use, e, bar))}
    caught = sum(v.outcome == "repaired" for v in verdicts.values())
    trusted = sum(_fits_label(e) for e in glyphs if e.glyph not in verdicts and e.label.isalnum())
    if caught and caught >= trusted:
        bar = _IN_MISLABELLED_FONT
    for each in glyphs:
        if each.glyph not in verdicts and each.label and each.ink:
            # Of two glyphs with one label, the one that does not look like it has been caught out.
            rivalled = any(
                e.label == each.label and _fits_label(e) for e in glyphs if e is not each
            )
            second = _judge(use, each, _IN_OTHER_FONT if rivalled and text_font else bar)
            if verdict := second or _doubt(each, text_font):
                verdicts[each.glyph] = verdict
    return verdicts


def _fits_label(evidence: Evidence) -> bool:
    return evidence.own is not None and evidence.own <= _MATCHES


def _judge(use: FontUse, evidence: Evidence, bar: _Bar) -> Verdict | None:
    label = evidence.label
    if label == "\u00ad":
        return Verdict(PRINTED_SOFT if evidence.ink else INVISIBLE, "tidied")
    if evidence.ink is None:
        return None if label else Verdict(" ", "tidied")
    if not label.strip():
        return _unlabelled(use, evidence)
    if evidence.own is None or evidence.own < _WITH_NAME.margin:
        return None
    return _small_digit(evidence) or _by_name(use, evidence) or _by_shape(evidence, bar)


def _ranked(evidence: Evidence, characters: str) -> list[str]:
    return sorted(characters, key=lambda c: evidence.distances[c] + 0.012 * (c in _RARE))


def _equivalent(label: str, symbol: str) -> bool:
    label = usual_form(label)
    return label == symbol or any(label in group and symbol in group for group in _EQUIVALENT)


def _clears(evidence: Evidence, symbol: str, bar: _Bar) -> bool:
    distance = evidence.distances[symbol]
    own = 1.0 if evidence.own is None or not evidence.label.strip() else evidence.own
    if evidence.label and _equivalent(evidence.label, symbol):
        return False
    return distance <= bar.near and own - distance >= bar.margin


def _by_name(use: FontUse, evidence: Evidence) -> Verdict | None:
    nearest = _ranked(evidence, SYMBOLS)[:4]
    symbol, source = named_symbol(use, evidence, "".join(nearest))
    # Names are mislabelled too, so the shape has to agree.
    if not symbol or evidence.distances[symbol] > min(evidence.distances.values()) + 0.05:
        return None
    if not _clears(evidence, symbol, _WITH_NAME):
        return None
    return Verdict(symbol, "repaired", f"{source}, and shape")


def _nearest(evidence: Evidence) -> str:
    """The character that the shape is most like. A glyph under suspicion is likelier a symbol."""
    symbol, rival = _ranked(evidence, SYMBOLS)[0], _ranked(evidence, ORDINARY)[0]
    lead = 0.05 if rival.isalnum() or rival in "-'’\"”" else 0.0
    return symbol if evidence.distances[symbol] <= evidence.distances[rival] + lead else rival


def _by_shape(evidence: Evidence, bar: _Bar) -> Verdict | None:
    label, nearest = evidence.label, _nearest(evidence)
    if nearest not in SYMBOLS and (
        nearest not in _PUNCTUATION or (label in ORDINARY.replace("0", "") and not label.isalpha())
    ):
        return None
    if bar is not _IN_MISLABELLED_FONT:
        if nearest in _TWINS.get(label, "") or _is_small_capital(evidence, nearest):
            return None
    if not _clears(evidence, nearest, bar):
        return None
    return Verdict(nearest, "repaired", _shape_evidence(evidence, nearest))


def _is_small_capital(evidence: Evidence, rival: str) -> bool:
    ink = evidence.ink
    if not ink or not evidence.label.islower() or abs(ink.bottom) > 0.2:
        return False
    distance = at_full_size(ink).get(evidence.label.upper(), 1)
    return distance < max(_MATCHES, evidence.distances[rival] + 0.02)


def _shape_evidence(evidence: Evidence, character: str) -> str:
    own = "" if evidence.own is None else f", against {evidence.own:.2f} from its label"
    return f"shape: {evidence.distances[character]:.2f} from {character}{own}"


def _unlabelled(use: FontUse, evidence: Evidence) -> Verdict | None:
    """A glyph with ink but no character. Its code is often the ASCII one."""
    best = min(evidence.distances[c] for c in SYMBOLS + ORDINARY)
    if named := _by_name(use, evidence):
        return named
    coded = readable(evidence.code)
    if evidence.distances.get(coded, 1) <= min(best + 0.02, _IN_MISLABELLED_FONT.near):
        return Verdict(coded, "tidied")
    letters = sum(not readable(code_point) for _, code_point in use.counts) > len(SYMBOLS) / 2
    nearest = _ranked(evidence, SYMBOLS + ORDINARY)[0] if letters else _nearest(evidence)
    # Digits and letters that differ by a hair (1, l, I) are not guessed.
    unsure = (
        nearest.isascii()
        and nearest.isalnum()
        and (
            evidence.distances[_ranked(evidence, ORDINARY)[1]] < evidence.distances[nearest] + 0.015
        )
    )
    if evidence.distances[nearest] <= _IN_OTHER_FONT.near + 0.02 and not unsure:
        return Verdict(nearest, "repaired", _shape_evidence(evidence, nearest))
    if evidence.label:
        return None
    return Verdict(
        UNREADABLE, "doubtful", f"no label; nearest {_shape_evidence(evidence, nearest)}"
    )


def _small_digit(evidence: Evidence) -> Verdict | None:
    ink = evidence.ink
    if not ink or not re.fullmatch("[0-9]", evidence.label):
        return None
    height = ink.top - ink.bottom
    raised, lowered = ink.bottom > 0.2, ink.top < 0.36 and ink.bottom < -0.03
    if not (raised or lowered) or not 0.25 < height < 0.55 or ink.width > 0.88 * height:
        return None
    if at_full_size(ink)[evidence.label] > _MATCHES:
        return None
    return Verdict(chr((RAISED_ZERO if raised else LOWERED_ZERO) + int(evidence.label)), "tidied")


def _doubt(evidence: Evidence, text_font: bool) -> Verdict | None:
    """A glyph that keeps its label, though it does not look like it."""
    own, nearest = evidence.own, _nearest(evidence)
    if own is None or own <= _MATCHES or _equivalent(evidence.label, nearest):
        return None
    if (text_font and nearest in _TWINS.get(evidence.label, "")) or _is_small_capital(
        evidence, nearest
    ):
        return None
    like_a_symbol = nearest in SYMBOLS and _clears(evidence, nearest, _IN_OTHER_FONT)
    if like_a_symbol or (own > 0.2 and not text_font):
        return Verdict(evidence.label, "doubtful", f"nearest {_shape_evidence(evidence, nearest)}")
    return None
