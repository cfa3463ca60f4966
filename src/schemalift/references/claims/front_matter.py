"""A Markdown file's front matter, also when it is not quite YAML."""

import re
from pathlib import Path

from schemalift import files
from schemalift.parsing import strict
from schemalift.parsing.reply import parse_reply
from schemalift.parsing.tree import Unreadable, to_data
from schemalift.record import Data
from schemalift.schema.model import Class, Schema

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.*?)(?:^(?:---|\.\.\.)[ \t]*$|\Z)", re.S | re.M)
_BEFORE_KEY = re.compile(r"\n(?=[A-Za-z][\w-]*:(?:\s|$))")
_ANY_KEYS = Schema(name="", language="linkml", root="", classes={"": Class(name="", slots={})})


def read_markdown(path: Path) -> tuple[dict[str, Data], str]:
    """The front matter, which is empty when there is none, and the text after it."""
    text = files.read_text(path)
    found = _FRONT_MATTER.match(text)
    if not found:
        return {}, text
    head = _strictly(found[1])
    if head is None:
        # Key by key, so that a fault under one cannot change how another is read.
        head = {}
        for block in _BEFORE_KEY.split(found[1]):
            data = _strictly(block) or parse_reply(block, _ANY_KEYS).data
            head |= data if isinstance(data, dict) else {}
    return head, text[found.end() :]


def _strictly(text: str) -> dict[str, Data] | None:
    try:
        documents = [to_data(tree, lambda _, given: given[-1]) for tree in strict.load_yaml(text)]
    except Unreadable:
        return None
    return documents[0] if documents and isinstance(documents[0], dict) else None
