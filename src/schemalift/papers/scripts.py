"""Writing superscripts and subscripts as plain text, without changing a number."""

import re
from typing import Literal

ScriptKind = Literal["superscript", "subscript", "citation mark", "degree sign", ""]

_RAISED = str.maketrans("0123456789+-−–=()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾")
_LOWERED = str.maketrans("0123456789+-−–=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎")
_SIGNED = re.compile(r"[-−–+]\d*|\d+[-−–+]")
_CITATION = re.compile(r"[1-9]\d{0,2}(?:[-−–,][1-9]\d{0,2})*[,)]?")
_TEN = re.compile(r"(?:(?<![\w.,])(?<![A-Za-z]-)|(?<=\dx)|(?<=\sx))10$")
# A number that only counts something, as in "day 10" or "Figure 2", takes no exponent.
_COUNTED = re.compile(
    r"(?i:\b(?:day|week|month|year|passage|fig\.?|figure|table|type|phase|grade|stage|group|ph|age)s?)\s\d+$"
)
_SQUARED = re.compile(
    r"(?:(?<![^\W\d])(?:[kcdmµμun]?m|[mµμ]?s|sec|ft|Å|Hz|[Cc]hi|sin|cos|tan|sp)|[\d/]\s?in)$"
)
_ELEMENT = re.compile(r"\]?(?:[HBCNOFPSKYIU]|(?!An|At|In|It|We)[A-Z][a-z])(?![a-z])(?!\w{3})")
# Not `vitamin D` or `24 h`, which citations follow too.
_VARIABLE = re.compile(r"(?<![\w.'’-])(?<!\d )(?:[a-zα-ωRI]|2)$")
_NEVER_RAISED = re.compile(r"[*∗†‡§¶#®™©℠′″'’°,.]+")


def superscript(before: str, mark: str, after: str) -> tuple[str, ScriptKind]:
    """How to write the raised text `mark`, and what it was taken for.

    An exponent, charge or mass number becomes `10⁶`, `Ca²⁺` or `¹³C`. A citation becomes `[12]`,
    which no later step can mistake for part of a number.
    """
    before, mark = before[-30:], _tight(mark)
    if mark in {"◦", "∘", "○"} or (mark in "oO" and re.match(r"[CF]\b", after)):
        return "°", "degree sign"
    if not mark or _NEVER_RAISED.fullmatch(mark):
        return mark, ""
    if mark.lower() in {"st", "nd", "rd", "th"} or re.fullmatch(r"\[.*\]", mark):
        return mark, ""
    if _SIGNED.fullmatch(mark) or re.fullmatch(r"[-−–+]+|\(?[-−–+]/[-−–+]\)?", mark):
        return mark.translate(_RAISED), "superscript"
    if mark.isdecimal() and _is_exponent(before, mark, after):
        return mark.translate(_RAISED), "superscript"
    if _CITATION.fullmatch(mark) or re.fullmatch(r"\(\d{1,2}\)", mark):
        return citation(mark), "citation mark"
    if mark.isdecimal():
        return mark.translate(_RAISED), "superscript"
    return _spelt_out("^", mark, after), "superscript"


def subscript(mark: str, after: str) -> tuple[str, ScriptKind]:
    """`CO₂` and `PM₂.₅`, or `V_max` where Unicode has no lowered letters."""
    mark = _tight(mark)
    if not re.search(r"[\w+−-]", mark):
        return mark, ""
    if re.fullmatch(r"[\d+\-−–=().,]+", mark):
        return mark.translate(_LOWERED), "subscript"
    return _spelt_out("_", mark, after), "subscript"


def citation(mark: str) -> str:
    return f"[{_tight(mark).strip('(),')}]"


def _tight(mark: str) -> str:
    return re.sub(r"(?<!\w) | (?!\w)", "", " ".join(mark.split()))


def _is_exponent(before: str, digits: str, after: str) -> bool:
    if not before or before[-1] in " ([/-\n":
        return bool(_ELEMENT.match(after))
    if _COUNTED.search(before):
        return False
    if _TEN.search(before):
        return True
    if digits in {"2", "3"} and (_SQUARED.search(before) or re.search(r"[-−+/]\s?\w+\)$", before)):
        return True
    return bool(_VARIABLE.search(before)) and (len(digits) == 1 or before.endswith("2"))


def _spelt_out(sign: str, mark: str, after: str) -> str:
    plain = mark.isalnum() and not after[:1].isalnum()
    return f"{sign}{mark}" if plain else f"{sign}({mark})"
