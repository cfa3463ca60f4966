"""Well-formed YAML and JSON to a raw tree, with none of YAML 1.1's guesses about scalars."""

import json
import re
from collections.abc import Callable
from typing import Any

import yaml

from schemalift.parsing.tree import Alias, Pairs, Unreadable, check_depth, too_deep
from schemalift.record import Data

Scalar = Callable[[str], Data]
"""What an unquoted scalar means."""

_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_NULLS = frozenset({"", "~", "null", "Null", "NULL"})
_BOOLEANS = {"true": True, "false": False}
_INTEGER = re.compile(r"[-+]?(0|[1-9][0-9]{0,30}|[1-9][0-9]{0,2}(_[0-9]{3}){1,9})")
_FLOAT = re.compile(r"[-+]?(([0-9]+\.[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?|[0-9]+[eE][-+]?[0-9]+)")


def as_spelt(text: str) -> str | None:
    """The text itself: only a schema can tell whether `010` is a number."""
    return None if text in _NULLS else text


def as_setting(text: str) -> Data:
    """Decimal numbers and true or false. `no`, `010`, `1:30` and dates stay text."""
    if _INTEGER.fullmatch(text):
        return int(text)
    if _FLOAT.fullmatch(text):
        return float(text)
    return _BOOLEANS.get(text.lower(), as_spelt(text))


def load_json(text: str, scalar: Scalar = as_spelt) -> Any:
    try:
        tree = json.loads(
            text,
            object_pairs_hook=Pairs,
            parse_float=scalar,
            parse_int=scalar,
            parse_constant=scalar,
            strict=False,
        )
    except json.JSONDecodeError as error:
        # How deep `json` goes before a RecursionError depends on Python's version.
        check_depth(_open_brackets(text[: error.pos]))
        raise Unreadable(f"line {error.lineno} is not valid JSON ({error.msg})") from None
    except RecursionError:
        raise too_deep() from None
    return _read_booleans(tree, scalar, 1)


def _open_brackets(start: str) -> int:
    bare = re.sub(r'(?s)"(?:[^"\\]|\\.)*+"?', "", start)
    return sum(map(bare.count, "[{")) - sum(map(bare.count, "]}"))


def _read_booleans(node: Any, scalar: Scalar, depth: int) -> Any:
    """`json` has a hook for every scalar but these."""
    if isinstance(node, bool):
        return scalar(str(node).lower())
    if not isinstance(node, list):
        return node
    check_depth(depth)
    if isinstance(node, Pairs):
        return Pairs((key, _read_booleans(value, scalar, depth + 1)) for key, value in node)
    return [_read_booleans(item, scalar, depth + 1) for item in node]


def load_yaml(text: str, scalar: Scalar = as_spelt) -> list[Any]:
    """One tree per document. Built from events, so no tag runs code and no depth overflows."""
    builder = _Builder(scalar)
    try:
        for event in yaml.parse(text, Loader=_Loader):
            builder.take(event)
    except yaml.MarkedYAMLError as error:
        if "nesting depth" in (error.problem or ""):  # libyaml reads ahead, and has its own limit
            raise too_deep() from None
        raise Unreadable(_describe(error, text)) from None
    except (yaml.YAMLError, UnicodeError, ValueError):
        raise Unreadable("it holds a control character that YAML does not allow") from None
    return builder.documents


def _describe(error: yaml.MarkedYAMLError, text: str) -> str:
    # An unclosed quote or a missing colon is noticed only on a later line.
    started = error.context_mark if "scanning" in (error.context or "") else None
    mark = error.problem_mark if "a tab" in (error.problem or "") else started or error.problem_mark
    lines = text.split("\n")
    line = min(mark.line if mark else 0, len(lines) - 1)
    problem = "it is indented with a tab" if re.match(r" *\t", lines[line]) else error.problem
    return f"line {line + 1} is not valid YAML ({problem})"


class _Builder:
    def __init__(self, scalar: Scalar) -> None:
        self.scalar = scalar
        self.documents: list[Any] = []
        self.open: list[list[Any]] = [self.documents]
        self.key: str | None = None
        self.anchors: dict[str, Any] = {}

    def take(self, event: Any) -> None:
        if isinstance(event, yaml.CollectionEndEvent):
            self.open.pop()
        elif isinstance(event, yaml.NodeEvent):
            parent = self.open[-1]
            node = self._node(event)
            if not isinstance(parent, Pairs):
                parent.append(node)
            elif self.key is not None:
                parent.append((self.key, node))
                self.key = None
            elif isinstance(event, yaml.ScalarEvent):
                self.key = event.value
            else:
                raise _at(event, "has a key that is not text")

    def _node(self, event: Any) -> Any:
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise _at(event, f"has '*{event.anchor}', which YAML takes for an alias")
            return Alias(self.anchors[event.anchor])
        node: Any
        if isinstance(event, yaml.ScalarEvent):
            node = self._scalar(event)
        else:
            check_depth(len(self.open))
            node = Pairs() if isinstance(event, yaml.MappingStartEvent) else []
            self.open.append(node)
        if event.anchor:
            self.anchors[event.anchor] = node
        return node

    def _scalar(self, event: Any) -> Data:
        # Well-formed YAML that would lose the value: `!important`, and `>5` with no text under it.
        if event.tag and event.tag.startswith("!"):
            raise _at(event, f"has '{event.tag}', which YAML takes for a tag")
        if event.style in {">", "|"} and not event.value:
            raise _at(event, f"has a value that starts with '{event.style}'")
        if event.style or event.tag == "tag:yaml.org,2002:str":
            return event.value
        return self.scalar(event.value)


def _at(event: Any, cause: str) -> Unreadable:
    return Unreadable(f"line {event.start_mark.line + 1} {cause}")
