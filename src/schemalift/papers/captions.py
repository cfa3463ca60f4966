"""Recognising the caption of a figure or table, and the panels that it names."""

import re
from collections.abc import Iterable
from string import ascii_lowercase

from schemalift.papers.document import Caption

_OPENING = re.compile(
    r"[*_#\s]*(?P<extra>(?i:supplementary|supplemental|suppl?\.|extended\s+data|appendix)\s+)?"
    r"(?P<kind>Fig(?:ure)?|FIG(?:URE)?|Table|TABLE|Tab)\.?\s*"
    r"(?P<label>(?:[A-Z]\.?)?\d{1,3}(?:[.-]\d{1,2}(?!\d))?|[IVX]{1,5}\b)"
    r"(?P<supplement>\s*[—–-]\s*figure supplement \d+)?"
    r"(?P<rest>.{0,12})",
    re.DOTALL,
)
# "Figure 2. Growth" and "Fig. 2 Growth" open captions. "Figure 2 shows" and "Fig. 2B" do not.
_AFTER_LABEL = re.compile(r"[*_]*(?:\s*$|\s*[.:|—–]|\s+-|\s+[A-Z\d]|\s+\(?[A-Za-z]\)?,?\s+[A-Z])")
_LETTERS = r"[A-Za-z]\d?(?:\s*(?:,\s*and|,|and|&|to|[-–—−])\s*[A-Za-z]\d?\b)*"
_PANEL_MARKS = (
    re.compile(rf"(?<![^\W\d])\(\s*({_LETTERS})\s*(?:\)|[,;:]\s)"),  # (A), (b–d), (a, green)
    re.compile(rf"[.;:|]\s+({_LETTERS})[,.):]\s"),  # a, Growth.  B) Weight.  C: Length.
    re.compile(rf"[.;:|]\s+(?=[a-z])({_LETTERS})\s"),  # a Growth
    re.compile(rf"\b[Pp]anels?\s+({_LETTERS})\b"),
)


def opens_caption(text: str) -> bool:
    match = _OPENING.match(text)
    return bool(match and _AFTER_LABEL.match(match["rest"]))


def only_label(text: str) -> bool:
    """Whether `text` is `Table 2` and no more, so that its caption is still to come."""
    match = _OPENING.match(text)
    return bool(match and not match["rest"].strip(" .:|*_\n"))


def read_caption(text: str, page: int, start: int) -> Caption | None:
    """The caption that `text` is, which lies at offset `start` of the paper."""
    match = _OPENING.match(text)
    if not match or not opens_caption(text):
        return None
    label = match["label"] + (match["supplement"] or "")
    if extra := match["extra"]:
        prefix = {"s": "S", "e": "ED", "a": "A"}[extra[0].lower()]
        label = label if label.startswith(prefix) else prefix + label
    figure = match["kind"].lower().startswith("fig")
    return Caption(
        kind="figure" if figure else "table",
        label=label,
        text=text,
        page=page,
        panels=panels_of("." + text[match.start("rest") :]) if figure else (),
        start=start,
        end=start + len(text),
    )


def panels_of(text: str) -> tuple[str, ...]:
    """The panel letters named. They run from `a`, which tells them from `(n)` or `E. coli`."""
    text = text.replace("*", "")
    named: set[str] = set()
    for pattern in _PANEL_MARKS:
        for mark in pattern.findall(text):
            named.update(_letters(mark.lower()))
    panels: list[str] = []
    for letter in ascii_lowercase:
        if letter not in named:
            break
        panels.append(letter)
    return tuple(panels) if len(panels) > 1 else ()


def _letters(mark: str) -> Iterable[str]:
    mark = re.sub(r"\d", "", mark)
    yield from re.findall(r"\b[a-z]\b", mark)
    for first, last in re.findall(r"\b([a-z])\s*(?:[-–—−]|to)\s*([a-z])\b", mark):
        yield from map(chr, range(ord(first), ord(last)))
