"""Read YAML that is not well formed, or a Markdown list, by its indentation alone."""

import re
import textwrap
from dataclasses import dataclass
from typing import Any

from schemalift.parsing import strict
from schemalift.parsing.flow import read_flow, unescape
from schemalift.parsing.tree import CUT, Alias, Pairs, Unreadable, check_depth

_BULLET = re.compile(r"(?:[-*•]|\d{1,3}[.)](?= ))(?: +|$)")
_KEY = re.compile(
    r"""(?:"([^"\n]{1,200})"|'([^'\n]{1,200})')[ ]?:[ ]*"""
    r"|\*\*([^*\n]{1,200}?)(?::\*\*|\*\*:)[ ]*"
    r"""|([^\s"'{\[#](?:(?!\{\s?["'])[^\n]){0,200}?):(?:[ ]+|$)"""
)
_JSON_START = re.compile(r"""\[\s*\{|\{\s*(?:["'“]|//|/\*|\w{1,80}:)""")
_TEXT_BLOCK = re.compile(r"[|>][-+]?(?: +#.*)?")
_ANCHOR = re.compile(r"&([\w-]+)(?: +|$)")
_COMMENT = re.compile(r"(?:^| )#(?: |$)")
_QUOTED = {
    '"': re.compile(r'"((?:[^"\\]|\\.)*+)"(?: +#.*)?', re.S),
    "'": re.compile(r"'((?:[^']|'')*+)'(?: +#.*)?", re.S),
}


@dataclass
class _Open:
    """A collection that can still take entries."""

    column: int
    node: Any


def read_outline(text: str, *, is_cut: bool) -> list[Any]:
    """Trees: the outline's own, and one for each JSON value that stands apart in the text.

    Lines of prose are passed over. With `is_cut`, the text stops in the middle of its last line.
    """
    return _Reader(text, is_cut).read()


class _Reader:
    def __init__(self, text: str, is_cut: bool) -> None:
        self.text = text
        self.is_cut = is_cut
        self.position = 0
        self.trees: list[Any] = []
        self.open: list[_Open] = []
        self.awaiting = False
        """The last entry has no value yet, so a deeper line starts one."""
        self.anchor = ""
        self.anchors: dict[str, Any] = {}

    def read(self) -> list[Any]:
        while self.position < len(self.text):
            column, content, end = self._peek(self.position)
            self.position = end + 1
            if content and not content.startswith("#"):
                self._line(column, content, end)
        return self.trees

    def _peek(self, start: int) -> tuple[int, str, int]:
        """A line's indentation, what follows it, and where the line ends."""
        end = self.text.find("\n", start)
        end = len(self.text) if end < 0 else end
        line = self.text[start:end]
        content = line.lstrip()
        return len(line[: len(line) - len(content)].expandtabs(2)), content, end

    def _line(self, column: int, content: str, end: int) -> None:
        is_item = False
        while bullet := _BULLET.match(content):
            self._add(column, None)
            column, content, is_item = column + bullet.end(), content[bullet.end() :], True
        if is_item and (anchor := _ANCHOR.fullmatch(content)):
            self.anchor = anchor[1]
        elif key := _KEY.match(content.replace("\t", " ")):
            self._add(column, next(name for name in key.groups() if name).strip())
            self._value(content[key.end() :], end)
        elif is_item or (self.awaiting and column > self.open[-1].column and not self._at_cut()):
            self._value(content, end)
        elif start := _JSON_START.search(self.text, end - len(content), end + 200):
            if start.start() < end:
                tree, self.position = read_flow(self.text, start.start())
                self.trees.append(tree)
                self.awaiting = False
        elif self._at_cut() and self.open:
            self._add(column, content)
            self._set(CUT)

    def _at_cut(self) -> bool:
        return self.is_cut and self.position > len(self.text)

    def _add(self, column: int, key: str | None) -> None:
        """Start an entry: a key's, or with no key a list item."""
        wanted = list if key is None else Pairs
        top = self.open[-1] if self.open else None
        # YAML lets a list stand at the same column as its key.
        beside_key = top and key is None and isinstance(top.node, Pairs) and column == top.column
        if top and self.awaiting and (column > top.column or beside_key):
            node: Any = wanted()
            self._set(node)
            self.open.append(_Open(column, node))
        else:
            self._return_to(column, wanted)
        check_depth(len(self.open))
        self.open[-1].node.append(None if key is None else (key, None))
        self.awaiting, self.anchor = True, ""

    def _return_to(self, column: int, wanted: type) -> None:
        """Go back to the open collection of the wanted kind that is nearest to the column."""
        fitting = [n for n, each in enumerate(self.open) if type(each.node) is wanted]
        if fitting:
            nearest = min(reversed(fitting), key=lambda n: abs(self.open[n].column - column))
            if column >= self.open[nearest].column - 1 or nearest == 0:
                del self.open[nearest + 1 :]
                return
        self.open = [_Open(column, wanted())]
        self.trees.append(self.open[0].node)

    def _set(self, value: Any) -> None:
        node = self.open[-1].node
        node[-1] = (node[-1][0], value) if isinstance(node, Pairs) else value
        if self.anchor:
            self.anchors[self.anchor] = value
        self.awaiting, self.anchor = False, ""

    def _value(self, text: str, end: int) -> None:
        if anchor := _ANCHOR.match(text):
            self.anchor, text = anchor[1], text[anchor.end() :]
        start, text = end - len(text), text.rstrip()
        if text.startswith(("{", "[")) and self._opens_collection(text):
            self._set(self._collection(start, end))
        elif text and not _COMMENT.match(text):
            value = self._scalar(text)
            is_whole = text[0] in _QUOTED and _QUOTED[text[0]].fullmatch(text)
            self._set(CUT if self._at_cut() and not is_whole else value)
        elif self._at_cut():
            self._set(CUT)

    def _opens_collection(self, text: str) -> bool:
        """`[Ca2+]i` and `[0, 1)` are text; `[a, b]` and a bracket left open are not."""
        text = _COMMENT.split(text)[0].rstrip(", ")
        if _JSON_START.match(text) or text in {"[", "{"}:
            return True
        node, end = read_flow(text, 0)
        is_open = bool(node) and (node[-1][1] if isinstance(node, Pairs) else node[-1]) is CUT
        return not text.endswith(")") if is_open else end == len(text)

    def _collection(self, start: int, end: int) -> Any:
        """Brackets left open end with the entry, unless JSON's own layout says otherwise."""
        limit = end
        while limit < len(self.text):
            column, content, line_end = self._peek(limit + 1)
            is_json = content[:1] in "]}{[" or (content[0] == '"' and self.text[end - 1] in "{[")
            if column <= self.open[-1].column and not is_json:
                break
            limit = line_end
        is_last = limit == len(self.text)
        closing = "" if is_last else "\n" + ("]" if self.text[start] == "[" else "}")
        self.position = limit + 1
        return read_flow(self.text[start:limit] + closing, 0)[0]

    def _scalar(self, text: str) -> Any:
        if _TEXT_BLOCK.fullmatch(text) and (lines := self._continuation(stop_at_entry=False)):
            body = textwrap.dedent("\n".join(lines)).strip("\n")
            if text[0] == ">":
                body = re.sub(r"(?<!\n)\n(?!\n)", " ", body).replace("\n\n", "\n")
            return body if text[1:2] == "-" else body + "\n"
        if text[0] == "*" and text[1:] in self.anchors:
            return Alias(self.anchors[text[1:]])
        quote = text[0] if text[0] in _QUOTED else ""
        is_open = bool(quote) and quote not in text[1:]
        lines = [text, *self._continuation(not (is_open and self._closes_below(quote)))]
        if quote:
            return _unquote(" ".join(line.strip() for line in lines if line.strip()))
        parts = (_COMMENT.split(line)[0].strip() for line in lines)
        return strict.as_spelt(" ".join(filter(None, parts)))

    def _closes_below(self, quote: str) -> bool:
        """Whether the next quote ends a line, as the end of a long string does."""
        found = self.text.find(quote, self.position, self.position + 5000)
        return found >= 0 and self.text[found + 1 : found + 2] in {"", "\n"}

    def _continuation(self, stop_at_entry: bool) -> list[str]:
        """The deeper lines that go on with a value."""
        lines, blanks, position = [], 0, self.position
        while position < len(self.text):
            column, content, end = self._peek(position)
            position = end + 1
            if not content:
                blanks += 1
                continue
            is_entry = content[0] == "#" or _BULLET.match(content) or _KEY.match(content)
            if column <= self.open[-1].column or (stop_at_entry and is_entry):
                break
            lines += [""] * blanks + [" " * column + content]
            blanks, self.position = 0, position
        return lines


def _unquote(text: str) -> Any:
    quote = text[0]
    if _QUOTED[quote].fullmatch(text):
        try:
            return strict.load_yaml(text)[0]
        except Unreadable:
            pass
    text = text.removesuffix(",") if text.endswith(quote + ",") else text
    if len(text) > 1 and text.endswith(quote):
        return unescape(text[1:-1]) if quote == '"' else text[1:-1]
    return text[1:] if text.count(quote) == 1 else text
