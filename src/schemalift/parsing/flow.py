"""Read JSON, or YAML in brackets, that is not well formed. One pass, and no value is retyped."""

import json
import re
from typing import Any

from schemalift.parsing.strict import as_spelt
from schemalift.parsing.tree import CUT, Pairs, check_depth

_GAP = re.compile(r"(?:[\s,]+|//[^\n]*|#(?=\s)[^\n]*|/\*.*?(?:\*/|\Z)|\.\.\.(?![^\s,\]}]))*+", re.S)
_CLOSING_QUOTES = {'"': '"', "'": "'", "“": "”", "‘": "’"}
# A quote ends a string only where the syntax goes on; any other quote is part of the text.
_GOES_ON = r"""[ \t]*+(?:[\]}:\n]|\Z|//|/\*|\#\s|,(?!\ [a-z]++[\ "'.])|(?<=\ )"[^"\n]{1,80}":)"""
_STRINGS = {
    opening: re.compile(rf"{opening}((?:[^\\{q}]++|\\.|{q}(?!{_GOES_ON}))*+)({q})?", re.S)
    for opening, q in _CLOSING_QUOTES.items()
}
_BRACKETED = r"\[[^\[\]\n]{0,80}\]|\([^()\n]{0,80}\)"
_BARE_KEY = re.compile(r"(?:[^:,{}\[\]\n]|:(?=\w[^:,{}\n]{0,80}:\s))*+")
_BARE_ITEM = re.compile(rf"(?:{_BRACKETED}|(?! //| # )[^,\]}}\n])++")
_BARE_VALUE = re.compile(rf"(?:{_BRACKETED}|(?<=\d),(?=\d{{3}}\b)|(?! //| # )[^,\]}}\n])++")
_TEXT_IN_BRACKETS = re.compile(r"\[[^\[\]\n\"']{1,80}\][ ]?[^\s,\]}/#]")
_ESCAPE = re.compile(r"""(?:\\u[0-9a-fA-F]{4})+|\\(["'\\/nt])""")
_ESCAPED = {"n": "\n", "t": "\t"}
_PYTHON = {"True": "true", "False": "false", "undefined": None}


def read_flow(text: str, start: int) -> tuple[Any, int]:
    """The collection that opens at `start`, and where it ends. `CUT` marks where text ran out."""
    reader = _Reader(text, start)
    return reader.collection(), reader.position


def unescape(text: str) -> str:
    """Undo JSON's escapes. A backslash before anything else, as in `\\mu`, is text."""
    return _ESCAPE.sub(
        lambda m: _ESCAPED.get(m[1], m[1]) if m[1] else json.loads(f'"{m[0]}"'), text
    )


class _Reader:
    def __init__(self, text: str, position: int) -> None:
        self.text = text
        self.position = position
        self.closers: list[str] = []
        self.is_cut = False

    def collection(self) -> Any:
        is_mapping = self.text[self.position] == "{"
        node: Any = Pairs() if is_mapping else []
        self.closers.append("}" if is_mapping else "]")
        check_depth(len(self.closers))
        self.position += 1
        while not self.is_cut:
            mark = self._next()
            if not mark:
                node.append(("", self._cut()) if is_mapping else self._cut())
            elif mark == self.closers[-1]:
                self.position += 1
                break
            elif mark in self.closers or (mark == "{" and self.closers[-2:] == ["]", "}"]):
                break  # its own closing bracket was left out
            elif mark in "]}:":
                self.position += 1
            else:
                node.append(self._pair() if is_mapping else self._value(_BARE_ITEM))
        self.closers.pop()
        return node

    def _pair(self) -> tuple[str, Any]:
        mark = self.text[self.position]
        if mark in "{[":
            return "items", self.collection()
        key = self._string() if mark in _STRINGS else self._take(_BARE_KEY).strip()
        if not self._next():
            return "", self._cut()
        if self.text[self.position] != ":":
            return "items", key
        self.position += 1
        is_blank = self.text[self.position : self.position + 20].lstrip().startswith(",")
        return key, None if is_blank else self._value(_BARE_VALUE)

    def _value(self, bare: re.Pattern[str]) -> Any:
        mark = self._next()
        if mark in _STRINGS:
            return self._string()
        if mark in {"]", "}"}:
            return None
        if mark in {"{", "["} and not _TEXT_IN_BRACKETS.match(self.text, self.position):
            return self.collection()
        text = self._take(bare).strip()
        if self.position == len(self.text):
            return self._cut()
        return _PYTHON.get(text, as_spelt(text))

    def _string(self) -> Any:
        match = _STRINGS[self.text[self.position]].match(self.text, self.position)
        assert match
        self.position = match.end() if match[2] else len(self.text)
        return unescape(match[1]) if match[2] else self._cut()

    def _next(self) -> str:
        self._take(_GAP)
        return self.text[self.position : self.position + 1]

    def _take(self, pattern: re.Pattern[str]) -> str:
        match = pattern.match(self.text, self.position)
        self.position = match.end() if match else self.position
        return match[0] if match else ""

    def _cut(self) -> object:
        self.is_cut = True
        return CUT
