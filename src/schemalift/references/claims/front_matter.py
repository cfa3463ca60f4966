"""A Markdown file's front matter, also when it is not quite YAML."""

import re
from collections.abc import Callable
from pathlib import Path

from schemalift import files
from schemalift.parsing import strict
from schemalift.parsing.outline import read_outline
from schemalift.parsing.tree import Unreadable, to_data
from schemalift.record import Data

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?)(?:^(?:---|\.\.\.)[ \t]*$|\Z)", re.S | re.M)
_BEFORE_KEY = re.compile(r"\n(?=[A-Za-z][\w-]*:(?:\s|$))")


def read_markdown(path: Path) -> tuple[dict[str, Data], str]:
    """The front matter, which is empty when there is none, and the text after it."""
    text = files.read_text(path)
    found = _FRONT_MATTER.match(text)
    if not found:
        return {}, text
    head = _read(found[1], strict.load_yaml)
    if not head:
        # Key by key, so that a fault under one cannot change how another is read.
        for block in _BEFORE_KEY.split(found[1]):
            head |= _read(block, strict.load_yaml) or _read(block, _leniently)
    return head, text[found.end() :]


def _leniently(text: str) -> list[Data]:
    return read_outline(text, is_cut=False)


def _read(text: str, reader: Callable[[str], list[Data]]) -> dict[str, Data]:
    try:
        documents = [to_data(tree, lambda _, given: given[-1]) for tree in reader(text)]
    except Unreadable:
        return {}
    return documents[0] if documents and isinstance(documents[0], dict) else {}
