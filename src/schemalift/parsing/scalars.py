"""What the text of a scalar means in a slot."""

import math
import re
from collections.abc import Collection

from schemalift.record import Data

_NULL_WORDS = re.compile(
    r"|~|null|none|unknown|unspecified|n/a|n\.a"
    r"|(not|none) (reported|applicable|available|specified|stated|mentioned|provided|given)"
    r"( in the (text|paper|source text))?"
)
# These are also sodium, noradrenaline, a negative result…, so a slot that takes text keeps them.
_NULL_UNLESS_TEXT = frozenset({"na", "nan", "nr", "nd", "n.d", "-", "–", "—", "#n/a"})
_NUMBER = re.compile(r"[-+]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]+)?")
_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]+)?")
_LONGEST_NUMBER = 60
_TO_ASCII = str.maketrans("−－．０１２３４５６７８９", "--.0123456789")
_BOOLEANS = {"true": True, "yes": True, "false": False, "no": False}
_TEXT_KINDS = frozenset({"text", "any"})


def is_null_word(text: str, kinds: Collection[str] = ("text",)) -> bool:
    word = text.strip().casefold().replace("_", " ").removesuffix(".")
    if _NULL_WORDS.fullmatch(word):
        return True
    return word in _NULL_UNLESS_TEXT and _TEXT_KINDS.isdisjoint(kinds)


def to_number(text: str) -> int | float | None:
    text = text.strip().translate(_TO_ASCII)
    if len(text) > _LONGEST_NUMBER:
        return None
    if _THOUSANDS.fullmatch(text):
        text = text.replace(",", "")
    if not _NUMBER.fullmatch(text):
        return None
    if text.lstrip("+-").isdigit():
        return int(text)
    return float(text) if math.isfinite(float(text)) else None


def spelling(value: Data) -> str:
    """A scalar as text, for data that did not come through our own readers."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def typed(text: str, kinds: Collection[str]) -> Data:
    """`text` as the first of `kinds` that it can be. What fits none stays text."""
    is_open = "any" in kinds
    takes_text = is_open or "text" in kinds
    if is_open or "boolean" in kinds:
        word = text if takes_text else text.strip().lower()
        if word in _BOOLEANS and (not takes_text or word in {"true", "false"}):
            return _BOOLEANS[word]
    if not (is_open or "number" in kinds or "integer" in kinds):
        return text
    number = to_number(text)
    # Where text would do too, `010` and `1.10` are not numbers: they would lose their spelling.
    if number is None or (takes_text and str(number) != text):
        return text
    is_whole = isinstance(number, float) and number.is_integer() and abs(number) < 2**53
    return int(number) if is_whole and "integer" in kinds and "number" not in kinds else number
