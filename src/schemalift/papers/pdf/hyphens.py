"""Joining lines: whether a hyphen at the end of one belongs to the word."""

import re
from collections.abc import Iterable
from itertools import pairwise

SOFT = "\u00ad"
_HYPHENS = f"-‐‑{SOFT}"
_WORD = re.compile(rf"[^\W_]+(?:[{_HYPHENS}][^\W_]+)*")
_BROKEN = re.compile(rf"([^\W_]*)([{_HYPHENS}])$")
_SUSPENDED = re.compile(r"(?:and|or|to|versus|vs\.?)\s")
# Closing halves that papers nearly always hyphenate, as they do participles: `drug-treated`.
_COMPOUNDING = re.compile(
    r"\w{4,}ed|based|binding|containing|deficient|(?:in)?dependent|driven|fold|free|like|negative"
    r"|positive|resistant|sensitive|specific|term|type"
)
_PREFIXES = re.compile(
    r"anti|con|for|inter|intra|out|over|per|pre|pro|sub|the|there|trans|under|with"
)


class Vocabulary:
    """How the paper spells its words where no line breaks them."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._words: set[str] = set()
        self._compounds: set[tuple[str, str]] = set()
        broken = False
        for line in lines:
            words = _WORD.findall(line.lower())
            starts_broken, broken = broken, line.endswith(tuple(_HYPHENS))
            self._words.update(words[starts_broken : len(words) - broken])
        for word in [word for word in self._words if not word.isalnum()]:
            halves = re.split(f"[{_HYPHENS}]", word)
            self._words.update(halves)
            self._compounds.update(pairwise(halves))

    def keeps_hyphen(self, head: str, tail: str) -> bool:
        if not (head[-1:].isalpha() and tail[:1].isalpha()):
            return True  # IL-6, 5-fold, a catalogue number
        if (head + tail).lower() in self._words:
            return False
        if (head.lower(), tail.lower()) in self._compounds or len(head) == 1:
            return True
        if head.isupper() and tail.isupper():
            return head.lower() in self._words or len(head + tail) < 7
        if not tail.islower() or head[1:] != head[1:].lower():
            return True
        if len(head) < 3 or _PREFIXES.fullmatch(head.lower()):
            return False
        known_tail = (len(tail) > 3 and tail in self._words) or _COMPOUNDING.fullmatch(tail)
        adverb = len(head) > 5 and head.endswith("ly") and len(tail) > 4 and tail.endswith("ed")
        return adverb or (head.lower() in self._words and bool(known_tail))

    def join(self, text: str, line: str) -> tuple[str, str]:
        """`text` continued by `line`, and the word that was mended, if one was."""
        broken = _BROKEN.search(text[-40:]) if text[-1:] in _HYPHENS else None
        if not broken or text[-2:-1] == " ":
            closed = re.search(r"\S[–—/]$|\s−$", text[-2:])
            return text + ("" if closed else " ") + line, ""
        head, tail = broken[1], re.split(r"[\W_]", line, maxsplit=1)[0]
        whole = (head + tail).lower() in self._words
        if _SUSPENDED.match(line) and not whole and broken[2] != SOFT:
            return f"{text} {line}", ""  # pre- and post-treatment
        discretionary = broken[2] == SOFT and head[-1:].islower() and tail[:1].islower()
        if discretionary and (head.lower(), tail) not in self._compounds:
            return text[:-1] + line, head + tail
        if self.keeps_hyphen(head, tail):
            return text + line, ""
        return text[:-1] + line, head + tail


def ends_broken(text: str) -> bool:
    return bool(re.search(rf"[^\W_][{_HYPHENS}]$", text[-2:]))
