"""Text as words, and the differences that no similarity may forgive."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from rapidfuzz.distance import Indel

from schemalift.scoring.numbers import NUMBER, plain_signs, spell, to_decimal
from schemalift.scoring.units import symbol_of

Words = tuple[str, ...]

_TOKEN = re.compile(
    rf"(?P<number>(?:(?<![^\W\d_])|(?=\d)){NUMBER})|(?P<word>[^\W\d_²³¹⁰-⁹₀-₉]+)"
    r"|[<>≤≥≠%+±&↑↓²³¹⁰-⁹₀-₉⁺⁻]"
)
_SYMBOLS = {"&": "and", "⁺": "+", "⁻": "-"}
_GREEK = {"α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "κ": "kappa", "ε": "epsilon"}
_GREEK_LETTER = str.maketrans({letter: f" {name} " for letter, name in _GREEK.items()})
_ARTICLES = frozenset({"the", "an"})
_MOLAR = re.compile(r"[mµunp]M")
_SYMBOL = re.compile(r"\b(?:\w*[A-Z]\w*|\w*\d\w*|[b-z])\b")
_DECISIVE = re.compile(
    r"not?|non\w*|never|none|neither|nor|without|cannot|t|absen\w+|presen[tc]e?|lack\w*|fail\w*"
    r"|un(?!der|it|i[ovfq]|til)\w{3,}|in(?:activ|signif|depend|sensit|effect|direct|complet)\w+"
    r"|(?:increas|decreas|reduc|elevat|enhanc|inhibit|suppress|activat|stimulat|impair|improv"
    r"|worse|declin|attenuat|promot|prevent|hyper|hypo|upreg|downreg|positiv|negativ|agonis"
    r"|antagonis|high|low|larg|small|great|fast|slow|long|short|min|max|includ|exclud)\w*"
    r"|up|down|more|less|fewer|above|below|before|after|pre|post|earlier|later|gain|loss|rose|fell"
    r"|rise|fall|male|female|left|right|acute|chronic|alpha|beta|gamma|delta|kappa|epsilon"
    r"|zero|one|two|three|four|five|six|seven|eight|nine|ten|first|second|third|twice|half|\W"
)
FILLER = frozenset(
    re.findall(
        r"\w+",
        "a an the of in on at to for by with and or is are was were be been that this these those "
        "it its as from than then which while whose their has have had do does did but also both "
        "each into s",
    )
)
SHORTEST_PROSE = 5
"""With fewer words, a text is a name, and every word of it counts."""
_LONGEST_PHRASE = 12
_RESPELT = 0.8


def scan(text: str) -> Iterator[tuple[str, int]]:
    """Words, numbers and symbols with their offsets, each in the one form its spellings share."""
    after_number = False
    for found in _TOKEN.finditer(plain_signs(text)):
        token = found[0]
        if found.lastgroup == "number":
            yield spell(to_decimal(token)), found.start()
        elif found.lastgroup is None:
            yield _SYMBOLS.get(token) or unicodedata.normalize("NFKC", token), found.start()
        elif (after_number or _MOLAR.fullmatch(token)) and (unit := symbol_of(token)):
            yield unit if _MOLAR.fullmatch(unit) or unit == "%" else unit.lower(), found.start()
        else:
            for word in _fold(token):
                yield word, found.start()
        after_number = found.lastgroup == "number"


@lru_cache(maxsize=65536)
def _fold(token: str) -> Words:
    if not token.isascii():
        letters = unicodedata.normalize("NFKD", token.lower().translate(_GREEK_LETTER))
        token = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return tuple(_singular(word) for word in token.lower().split() if word not in _ARTICLES)


def _singular(word: str) -> str:
    if (len(word) <= 4 and word not in ("rats", "days")) or word.endswith(("ss", "us", "is")):
        return word
    return f"{word[:-3]}y" if word.endswith("ies") else word.removesuffix("s")


@lru_cache(maxsize=16384)
def words(text: str) -> Words:
    return tuple(word for word, _ in scan(text)) or (text.strip(),)


def name_words(name: str) -> Words:
    """The words of a slot's or class's name, in snake case or camel case."""
    return words(re.sub(r"(?<=[a-z])(?=[A-Z][a-z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", name))


def is_number(word: str) -> bool:
    return word[-1:].isdecimal()


@lru_cache(maxsize=16384)
def squash(text_words: Words) -> str:
    """Words with no gaps between letters, so that `non-smoker` is `nonsmoker`."""
    return "".join(f" {word} " if is_number(word) else word for word in text_words)


def similarity(a: Words, b: Words) -> float:
    """The share of their words that two texts have in common, in order."""
    return Indel.normalized_similarity(a, b)


def veto(a: str, b: str) -> str:
    """Why two texts cannot mean the same, however alike they read; empty when they can."""
    left, right = words(a), words(b)
    if [*filter(is_number, left)] != [*filter(is_number, right)]:
        return "a number differs"
    if negated(a, b):
        return "a direction, negation or sign differs"
    if not (_symbols(a) <= set(right) and _symbols(b) <= set(left)):
        return "a name, symbol or unit differs"
    return ""


def swaps_a_word(a: Words, b: Words) -> bool:
    """In a phrase, `rats` for `mice` is another statement. In a passage it may be a rewording."""
    return len(a) <= _LONGEST_PHRASE and _has_own_word(a, b) and _has_own_word(b, a)


def _has_own_word(text_words: Words, other: Words) -> bool:
    joined = {*other, *map("".join, pairwise(other))}
    return any(
        all(Indel.normalized_similarity(word, each) < _RESPELT for each in joined)
        for word in set(text_words) - FILLER - joined
    )


def _decisive(text_words: Words) -> list[str]:
    return [word[:6] for word in text_words if _DECISIVE.fullmatch(word)]


@lru_cache(maxsize=4096)
def _symbols(text: str) -> frozenset[str]:
    """Words that are names (MUC5B, Citibank, the C of vitamin C), and units."""
    found = (m[0] for m in _SYMBOL.finditer(text) if m.start() or not m[0].istitle())
    all_words = words(text)
    units = (b for a, b in pairwise(all_words) if is_number(a) and symbol_of(b))
    return frozenset(w for symbol in found for w in words(symbol) if w in all_words).union(units)


def negated(a: str, b: str) -> bool:
    """One text has a negation or a direction that the other lacks."""
    return _decisive(words(a)) != _decisive(words(b))


def before_comparison(text: str) -> str:
    """`lower` in `lower than control`: what follows names another group, not this one."""
    return re.split(r"(?i)\b(?:vs|versus|than|compared|relative to)\b", text)[0]
