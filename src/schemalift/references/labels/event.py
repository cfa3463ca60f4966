"""One event, labelled or extracted, and the rule by which two are the same."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime
from decimal import Decimal
from typing import NamedTuple

from schemalift.record import Data
from schemalift.references.contradiction import contradicts
from schemalift.references.items import field, items_in, squash
from schemalift.references.kinds import LabelFields
from schemalift.references.wording import shared_wording
from schemalift.study.names import safe_name

KEY = "events"
UNTYPED = "(no type)"
_NUMBER = re.compile(r"[A-Za-z#. ]{0,10}?(-?\d+(?:,\d{3})*(?:\.\d+)?)")
_HASH = re.compile(r"(?=.*[a-f])[0-9a-f]{7,}")
_DEFAULT_FIELDS = LabelFields()


class Event(NamedTuple):
    """Each value as it is spelt, and empty when absent."""

    document: str = ""
    type: str = ""
    start: str = ""
    end: str = ""
    section: str = ""
    fact: str = ""

    def as_data(self, fields: LabelFields) -> dict[str, str]:
        """Without the document, which is the paper."""
        values = self._replace(document="")._asdict()
        return {getattr(fields, name): value for name, value in values.items() if value}

    def __str__(self) -> str:
        span = "–".join(dict.fromkeys(filter(None, (self.start, self.end))))
        return " ".join(filter(None, (self.fact or self.type, span and f"[{span}]")))


def read_event(item: Mapping[str, Data], fields: LabelFields) -> Event:
    """A field is read under its configured name, or else its default one."""
    names = ((getattr(fields, name), getattr(_DEFAULT_FIELDS, name)) for name in Event._fields)
    return Event(*(field(item, *spellings) for spellings in names))


def events_in(data: Data, fields: LabelFields) -> list[Event]:
    return [read_event(item, fields) for item in items_in(data, KEY, fields.fact)]


def match_weight(label: Event, event: Event, paper: str, min_similarity: float) -> float:
    """Above 0 when all that the label states agrees. Closer wording weighs more."""
    if event.document and paper_key(event.document) != paper_key(paper):
        return 0.0
    if label.type and squash(label.type) != squash(event.type):
        return 0.0
    if not str(event) or not ranges_overlap(label, event):
        return 0.0
    similarity = shared_wording(label.fact, event.fact) if label.fact else 1.0
    if similarity < min_similarity or contradicts(label.fact, event.fact):
        return 0.0
    # Nearly flat, so that the best assignment is also one with the most matches.
    return 0.99 + 0.01 * similarity


def paper_key(title: str) -> str:
    """Equal for a page's title and its file's name: wikis write a space as `_`."""
    return safe_name(title).replace(" ", "_").casefold()


def ranges_overlap(label: Event, event: Event) -> bool:
    """Ends are included. Ends with no order, such as hashes, overlap when one is shared."""
    ours, theirs = ([end for end in (each.start, each.end) if end] for each in (label, event))
    if not ours or not theirs:
        return not ours
    for read in (_as_number, _as_time):
        a, b = (
            [value for end in ends if (value := read(end)) is not None] for ends in (ours, theirs)
        )
        if len(a) == len(ours) and len(b) == len(theirs):
            return min(a) <= max(b) and min(b) <= max(a)
    return bool(set(ours) & set(theirs))


def _as_number(text: str) -> Decimal | None:
    """`120`, `1,200` or `r120`."""
    found = None if _HASH.fullmatch(text) else _NUMBER.fullmatch(text)
    return Decimal(found[1].replace(",", "")) if found else None


def _as_time(text: str) -> Decimal | None:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        return None
    return Decimal(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp())
