"""Joining lines: whether a hyphen at the end of one belongs to the word."""

import re
from collections.abc import Iterable

SOFT = "\u00ad"
_HYPHENS = f"-‐‑{SOFT}"
_WORD = re.compile(rf"[^\W_]+(?:[{_HYPHENS}][^\W_]+)*")
_BROKEN = re.compile(rf"([^\W_]*)([{_HYPHENS}])$")
_SUSPENDED = re.compile(r"(?:and|or|to|versus|vs\.?)\s")
# Closing halves that are words in their own right, but nearly always hyphenated in papers.
_COMPOUNDING = frozenset(
    ["associated", "based", "binding", "containing", "deficient", "dependent", "derived", "driven", "exposed", "fold", "free", "independent", "induced", "labeled", "labelled", "like", "linked", "mediated", "negative", "positive", "related", "resistant", "sensitive", "specific", "stimulated", "term", "treated", "type"]
)
_PREFIXES = frozenset(
    ["anti", "con", "for", "inter", "non", "out", "over", "per", "pre", "pro", "sub", "under", "with", "the", "there"]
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
            for word in words[starts_broken : len(words) - broken]:
                halves = re.split(f"[{_HYPHENS}]", word)
                self._words.update(halves)
                self._compounds.update(zip(halves, halves[1:], strict=False))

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
        if len(head) < 3 or head.lower() in _PREFIXES:
            return False
        standalone = head.lower() in self._words
        return (standalone and len(tail) > 3 and tail in self._words) or (
            tail in _COMPOUNDING and (standalone or len(head) > 5)
        )

    def join(self, text: str, line: str) -> tuple[str, str]:
        """`text` continued by `line`, and the word that was mended, if one was."""
        broken = _BROKEN.search(text[-40:])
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
