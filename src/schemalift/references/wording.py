"""The words of a sentence that carry its content."""

import functools
import math
import re

import snowballstemmer

from schemalift.scoring.text import FILLER, words


@functools.lru_cache(maxsize=8192)
def content(text: str) -> tuple[str, ...]:
    """The stems of the scorer's words, in order, less filler and bare signs."""
    spelt_out = re.sub(r"n['’]t\b|(?<=\bcan)not\b", " not", text)
    kept = (word for word in words(spelt_out) if word[-1:].isalnum() and word not in FILLER)
    return tuple(map(_stem, kept))


@functools.lru_cache(maxsize=65536)
def _stem(word: str) -> str:
    # A stemmer keeps state, so threads cannot share one.
    return str(snowballstemmer.stemmer("english").stemWord(word))


def plain(text: str) -> str:
    """Equal for two texts that differ only in case, spacing and the closing full stop."""
    return " ".join(text.casefold().split()).rstrip(".")


def shared_wording(a: str, b: str) -> float:
    """From 0 to 1: the cosine of the two sets of content words."""
    if plain(a) == plain(b):
        return 1.0
    left, right = set(content(a)), set(content(b))
    return len(left & right) / math.sqrt(len(left) * len(right)) if left and right else 0.0
