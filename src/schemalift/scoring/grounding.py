"""Whether each number and name of an extraction is in the paper, and where."""

from collections.abc import Sequence
from typing import Literal

from schemalift.papers.document import Page
from schemalift.record import Data, Record
from schemalift.schema.model import Schema
from schemalift.scoring.passages import index_paper
from schemalift.scoring.reading import prepare, read_tree
from schemalift.scoring.settings import DEFAULTS
from schemalift.scoring.values import Value

_WORDS_OF_A_NAME = 8


class Grounded(Record):
    path: str
    value: str
    kind: Literal["number", "name"]
    page: int | None = None
    """None when the paper does not state it."""
    passage: str = ""


def ground(data: Data, schema: Schema, pages: Sequence[Page]) -> tuple[Grounded, ...]:
    """Enums, identifiers, made-up names and prose are left out: no paper need state them."""
    index = index_paper(pages)
    grounded: dict[str, Grounded] = {}
    for entry in read_tree(data, prepare(schema, DEFAULTS)).entries:
        value = entry.leaf
        if value and entry.identity not in grounded and (kind := _kind(value)):
            page, passage = index.find(value) or (None, "")
            grounded[entry.identity] = Grounded(
                path=entry.path, value=value.shown, kind=kind, page=page, passage=passage
            )
    return tuple(grounded.values())


def _kind(value: Value) -> Literal["number", "name"] | None:
    if value.kind == "number":
        return "number"
    is_name = value.kind in ("text", "term") and 0 < len(value.text.split()) <= _WORDS_OF_A_NAME
    return "name" if is_name else None
