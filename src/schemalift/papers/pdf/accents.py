"""Accents and strokes that are drawn over a character as glyphs of their own, as TeX does."""

import unicodedata

from schemalift.papers.pdf.repairs import Box, Place, RepairLog

Character = tuple[str, float, float, float, float, str, Box]
"""Text, left, right, baseline, size, font, and place on the page."""

_STROKE = "\u0338"
_COMBINING = {
    "`": "\u0300", "´": "\u0301", "ˆ": "\u0302", "˜": "\u0303", "¯": "\u0304", "˘": "\u0306",
    "˙": "\u0307", "¨": "\u0308", "˚": "\u030a", "˝": "\u030b", "ˇ": "\u030c", "¸": "\u0327",
    "˛": "\u0328", _STROKE: _STROKE,
}  # fmt: skip
_DOTTED = str.maketrans("ıȷ", "ij")


def join_accents(characters: list[Character], page: int, log: RepairLog) -> list[Character]:
    """A line's characters, with each accent made part of the one that it stands over."""
    marks = [index for index, character in enumerate(characters) if character[0] in _COMBINING]
    if not marks:
        return characters
    joined = dict(enumerate(characters))
    for index in marks:
        mark = characters[index]
        for other in (index + 1, index - 1, index + 2):
            if other in joined and (text := _composed(mark, joined[other])):
                base = joined[other]
                log.add("accent", mark[0] + base[0], text, Place(page, base[6]))
                joined[other] = (text, *base[1:])
                del joined[index]
                break
        else:
            if mark[0] == "˚" and index and characters[index - 1][0].isdigit():
                log.add("degree sign", "˚", "°", Place(page, mark[6]))
                joined[index] = ("°", *mark[1:])
    return list(joined.values())


def _composed(mark: Character, base: Character) -> str:
    text = unicodedata.normalize("NFC", base[0].translate(_DOTTED) + _COMBINING[mark[0]])
    if mark[0] == _STROKE:  # it has no width, and MuPDF puts it at the end of the word before
        return text if len(text) == 1 else ""
    over = base[1] < (mark[1] + mark[2]) / 2 < base[2]
    return text if over and base[0][0].isalpha() and base[0] not in _COMBINING else ""
