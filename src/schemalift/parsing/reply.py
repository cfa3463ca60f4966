"""From the text that a model sent to an extraction."""

import re
from dataclasses import dataclass, field
from typing import Any, Literal

from schemalift.files import storable
from schemalift.parsing import strict, truncation
from schemalift.parsing.blocks import Block, answer_of, find_blocks
from schemalift.parsing.conform import conform
from schemalift.parsing.lookup import Lookup
from schemalift.parsing.merge import Merger, join_repeats
from schemalift.parsing.outline import read_outline
from schemalift.parsing.shape import is_prose, top_objects
from schemalift.parsing.tree import OverLimit, Unreadable, to_data
from schemalift.record import Data, Record
from schemalift.schema.model import Schema

Status = Literal["success", "repaired", "truncated", "unparseable"]

# Valid YAML that means something else: `Cat #1234` has a comment, and JSON after words is a key.
_MISREAD = re.compile(r"""[^\s"'] #[^\s#]|^[^\s:"'-][^\n:]{0,200}(\{\s?["']|\n\s?[{\[])""", re.M)
_JSON_OBJECT = re.compile(r"""\{\s*+(["'“][^\n:]{1,200}:|\}\s*\Z)|\A\s*+(\{\s*\w+:|\[\s*\]\s*\Z)""")


class Parsed(Record):
    data: Data
    """Always a mapping; empty when nothing could be read."""
    status: Status
    notes: tuple[str, ...] = ()
    """What was repaired or left out."""


@dataclass
class _Reading:
    tops: list[dict[str, Data]] = field(default_factory=list)
    repairs: list[str] = field(default_factory=list)
    is_cut: bool = False

    def join(self, key: str, values: list[Data]) -> Data:
        self.repairs.append(f"the key '{key}' is given more than once; all its values are kept")
        return join_repeats(key, values)


def parse_reply(text: str, schema: Schema, *, truncated: bool = False) -> Parsed:
    """Never raises. `truncated` says that the provider stopped the reply at the token limit."""
    lookup = Lookup(schema)
    fenced, outside = find_blocks(answer_of(storable(text)))
    readings = [_read(block, lookup, truncated) for block in fenced]
    if not any(reading.tops for reading in readings):
        readings += [_read(block, lookup, truncated) for block in outside]
    tops = [conform(top, schema) for reading in readings for top in reading.tops]
    merger = Merger(schema)
    data = merger.merge(tops)
    notes = [repair for reading in readings for repair in reading.repairs]
    notes += [
        f"'{slot}' has several values; the first is kept" for slot in sorted(merger.conflicts)
    ]
    status: Status = "repaired" if notes else "success"
    if truncated or any(reading.is_cut for reading in readings):
        status = "truncated"
        notes.append("the reply stops early; what was complete is kept")
    elif not tops:
        status = "unparseable"
        notes.append("the reply holds no YAML or JSON" if text.strip() else "the reply is empty")
    return Parsed(data=data, status=status, notes=tuple(dict.fromkeys(notes)))


def _read(block: Block, lookup: Lookup, truncated: bool) -> _Reading:
    reading = _Reading()
    try:
        trees = _trees(block, reading, truncated)
        found = [
            top
            for tree in trees
            for top in top_objects(to_data(tree, reading.join, separate=True), lookup)
        ]
    except OverLimit as error:
        return _Reading(repairs=[f"a block is left out: {error}"])
    is_certain = block.declared or _JSON_OBJECT.search(block.text)
    reading.tops = [top for top in found if (is_certain or not is_prose(top, block.text, lookup))]
    return reading if reading.tops else _Reading()


def _trees(block: Block, reading: _Reading, truncated: bool) -> list[Any]:
    text = block.text
    is_cut = truncated and block.open_ended
    try:
        trees = _well_formed(text)
    except OverLimit:
        raise
    except Unreadable as error:
        reading.repairs.append(str(error))
        trees = read_outline(text, is_cut=False)
    if text.rstrip().endswith(("}", "]")) and text.lstrip().startswith(("{", "[")):
        is_cut = False  # Its brackets tell whether it is whole.
    elif block.open_ended and block.fenced and trees and not is_cut:
        # No closing fence and no word from the provider: only the text can tell.
        is_cut = truncation.looks_cut(trees[-1]) or _ends_mid_entry(text)
        reading.repairs.append("the closing fence is missing")
    if is_cut:
        trees = read_outline(text, is_cut=not text.endswith("\n"))
    was_cut = [truncation.drop_cut(tree) for tree in trees]
    if is_cut and trees and not was_cut[-1] and not text.rstrip().endswith("}"):
        truncation.drop_short_item(trees[-1])
    reading.is_cut = is_cut or any(was_cut)
    return trees


def _well_formed(text: str) -> list[Any]:
    if text.lstrip().startswith(("{", "[")):
        return [strict.load_json(text)]
    trees = strict.load_yaml(text)
    if _MISREAD.search(text) and read_outline(text, is_cut=False) != trees:
        raise Unreadable("YAML's rules would lose part of its text")
    return trees


def _ends_mid_entry(text: str) -> bool:
    last = text.rpartition("\n")[2]
    return last.count('"') % 2 == 1 or re.fullmatch(r" +\w+", last) is not None
