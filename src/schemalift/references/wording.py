"""The words of a sentence that carry its content."""

import functools
import math
import re
import unicodedata

import snowballstemmer

# A name with digits (IL-6, Kv3.1) is one word; so is a number with separators or a sign.
_WORD = re.compile(
    r"(?:(?<![^\s(=])-(?=\d))?\d+(?:,\d{3}(?!\d))*(?:\.\d+)?|[^\W\d_]+(?:-?\d+(?:\.\d+)?[^\W_]*)?"
)
_FILLER = frozenset(
    re.findall(
        r"\w+",
        "a an the of in on at to for by with and or is are was were be been that this these those "
        "it its as from than then which while whose their has have had do does did but also both "
        "each into s",
    )
)


def _tokens(text: str) -> list[str]:
    text = unicodedata.normalize("NFKC", re.sub("(?<=[0-9])(?=[⁰¹²³⁴-⁹⁻])", "^", text))
    text = re.sub(r"n['’]t\b|(?<=\bcan)not\b", " not", text.replace("−", "-"))
    return _WORD.findall(text)


@functools.lru_cache(maxsize=8192)
def content(text: str) -> tuple[str, ...]:
    """The stems of all but the filler, in order."""
    return tuple(_stem(word) for word in map(str.casefold, _tokens(text)) if word not in _FILLER)


@functools.lru_cache(maxsize=65536)
def _stem(word: str) -> str:
    if is_number(word):
        return f"{float(word.replace(',', '')):.15g}"
    # A stemmer keeps state, so threads cannot share one.
    return str(snowballstemmer.stemmer("english").stemWord(word))


def is_number(word: str) -> bool:
    return word.lstrip("-")[:1].isdecimal()


def plain(text: str) -> str:
    """Equal for two texts that differ only in case, spacing and the closing full stop."""
    return " ".join(text.casefold().split()).rstrip(".")


def shared_wording(a: str, b: str) -> float:
    """From 0 to 1: the cosine of the two sets of content words."""
    if plain(a) == plain(b):
        return 1.0
    left, right = set(content(a)), set(content(b))
    return len(left & right) / math.sqrt(len(left) * len(right)) if left and right else 0.0
