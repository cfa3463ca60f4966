"""Titled sections written as text, Markdown or HTML. What users and models wrote stays text."""

import html
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from schemalift.tables.text import format_table, wrapped
from schemalift.tables.tsv import one_line

# An underscore inside a word is no markup, and most names have one.
_MARKUP = re.compile(r"[\\`*\[\]|~$!#]|(?<![^\W_])_|_(?![^\W_])")
_STYLE = (
    ":root{color-scheme:light dark}"
    "body{font:15px/1.5 system-ui,sans-serif;max-width:70rem;margin:2rem auto;padding:0 1rem}"
    "table{border-collapse:collapse;font-variant-numeric:tabular-nums}"
    "th,td{text-align:left;padding:.25rem .75rem;border-bottom:1px solid #8884}"
    "pre{background:#8882;padding:.75rem;white-space:pre-wrap}"
)


class Section(NamedTuple):
    title: str
    sentences: Sequence[str] = ()
    header: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()
    diff: str = ""

    @property
    def is_empty(self) -> bool:
        return not (self.sentences or self.rows or self.diff)

    @property
    def diff_lines(self) -> list[str]:
        return [one_line(line) for line in self.diff.splitlines()]


def as_text(sections: Sequence[Section]) -> str:
    def blocks(section: Section) -> Iterator[str]:
        title = one_line(section.title)
        yield f"{title}\n{'-' * len(title)}"
        yield from map(wrapped, section.sentences)
        if section.rows:
            yield format_table(section.header, section.rows)
        yield from section.diff_lines

    return "\n\n".join("\n".join(blocks(section)) for section in sections)


def as_markdown(sections: Sequence[Section]) -> str:
    def blocks(section: Section) -> Iterator[str]:
        yield f"## {_markdown(section.title)}"
        yield from map(_markdown, section.sentences)
        if section.rows:
            lines = (section.header, ["---"] * len(section.header), *section.rows)
            yield "\n".join(f"| {' | '.join(map(_markdown, line))} |" for line in lines)
        if section.diff:
            fence = "`" * (1 + max(map(len, ["``", *re.findall("`+", section.diff)])))
            yield "\n".join((f"{fence}diff", *section.diff_lines, fence))

    return "\n\n".join(block for section in sections for block in blocks(section))


def as_html(sections: Sequence[Section]) -> str:
    def blocks(section: Section) -> Iterator[str]:
        yield _elements("h2", [section.title])
        yield _elements("p", section.sentences)
        if section.rows:
            body = "\n".join(f"<tr>{_elements('td', row)}</tr>" for row in section.rows)
            yield f"<table>\n<tr>{_elements('th', section.header)}</tr>\n{body}\n</table>"
        if section.diff:
            yield _elements("pre", ["\n".join(section.diff_lines)])

    head = '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">'
    body = (block for section in sections for block in blocks(section) if block)
    title = _elements("title", [sections[0].title])
    return "\n".join((head, title, f"<style>{_STYLE}</style>", *body, "</html>"))


WRITERS: dict[str, Callable[[Sequence[Section]], str]] = {
    "text": as_text,
    "markdown": as_markdown,
    "html": as_html,
}


def _markdown(text: str) -> str:
    return html.escape(_MARKUP.sub(r"\\\g<0>", one_line(text)), quote=False)


def _elements(tag: str, texts: Sequence[str]) -> str:
    return "".join(f"<{tag}>{html.escape(text)}</{tag}>" for text in texts)
