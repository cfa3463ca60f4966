"""JATS XML, as PubMed Central and eLife publish it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from xml.etree.ElementTree import Element

from schemalift.errors import InputError
from schemalift.papers.blocks import Block, assemble
from schemalift.papers.document import Document, SectionKind, TextOptions
from schemalift.papers.jats_text import FLOATS, inline_text, parse_xml
from schemalift.papers.markdown import markdown_table
from schemalift.papers.ranges import PageRange, choose_pages
from schemalift.papers.sections import title_kinds

_Start = tuple[str, SectionKind]
# Elements that open a section, with the title to use when they have none.
_SECTIONS: dict[str, _Start] = {
    "abstract": ("Abstract", "abstract"),
    "ack": ("Acknowledgements", "other"),
    "app": ("Appendix", "other"),
    "glossary": ("Glossary", "other"),
    "ref-list": ("References", "references"),
}
_SECTION_TYPES: dict[str, SectionKind] = {
    "intro": "introduction",
    "materials": "methods",
    "methods": "methods",
    "results": "results",
    "discussion": "discussion",
    "conclusions": "discussion",
}
_PARAGRAPHS = {"p", "title", "ref", "fn", "def-item", "disp-formula", "preformat", "code", "attrib"}
_WIDEST_SPAN = 100


def read_jats(path: Path, ranges: tuple[PageRange, ...], options: TextOptions) -> Document:
    """The article as one page. Peer reviews, which eLife appends as sub-articles, are left out."""
    articles = list(parse_xml(path).iter("article"))
    if not articles:
        cause = "it is XML, but holds no JATS <article>"
        raise InputError(path, cause, "Use the JATS XML from PubMed Central or the publisher.")
    if len(articles) > 1:
        raise InputError(path, f"it holds {len(articles)} articles", "Give each its own file.")
    article = articles[0]
    blocks = list(_front(article, options))
    for name in ("body", "back", "floats-group", "floats-wrap"):
        for division in article.findall(name):
            found = [b for child in division for b in _blocks(child, 0, options) if b.text]
            if found and found[0].title is None:
                kind: SectionKind = "introduction" if name == "body" else "other"
                found[0] = replace(found[0], title="", kind=kind)
            blocks += found
    return assemble(blocks, choose_pages(path, ranges, 1))


def _front(article: Element, options: TextOptions) -> Iterator[Block]:
    meta = article.find("front/article-meta")
    if meta is None:
        return
    yield Block(inline_text(meta.find("title-group/article-title")))
    authors = meta.findall("contrib-group/contrib[@contrib-type='author']")
    yield Block(", ".join(filter(None, map(_author, authors))))
    yield Block("\n".join(map(inline_text, meta.iter("aff"))))
    source = [
        inline_text(article.find("front/journal-meta//journal-title")),
        inline_text(meta.find("pub-date/year")),
        *(f"{i.get('pub-id-type', 'id')}: {inline_text(i)}" for i in meta.findall("article-id")),
    ]
    yield Block(", ".join(filter(None, source)))
    if keywords := ", ".join(map(inline_text, meta.iter("kwd"))):
        yield Block(f"Keywords: {keywords}")
    for abstract in meta.findall("abstract"):
        yield from _blocks(abstract, 0, options)


def _author(contributor: Element) -> str:
    names = (contributor.find(f".//{tag}") for tag in ("given-names", "surname", "collab"))
    return " ".join(filter(None, map(inline_text, names)))


def _blocks(element: Element, depth: int, options: TextOptions) -> Iterator[Block]:
    if element.tag in {"fig", "table-wrap"}:
        yield from _float(element, options)
    elif element.tag == "table":
        yield _table(element, options)
    elif element.tag == "sec" or element.tag in _SECTIONS:
        yield from _section(element, depth, options)
    elif element.tag in _PARAGRAPHS:
        yield Block(inline_text(element))
        for nested in _floats_in(element):
            yield from _blocks(nested, depth, options)
    else:
        for child in element:
            yield from _blocks(child, depth, options)


def _floats_in(element: Element) -> Iterator[Element]:
    for child in element:
        yield from [child] if child.tag in FLOATS else _floats_in(child)


def _section(element: Element, depth: int, options: TextOptions) -> Iterator[Block]:
    default, kind = _SECTIONS.get(element.tag, ("", None))
    name = inline_text(element.find("title")) or default
    title = f"{inline_text(element.find('label'))} {name}".strip()
    if not kind and not depth and not title_kinds(title):
        kind = _SECTION_TYPES.get(element.get("sec-type", "").split("|")[0])
    level = 1 if element.tag in _SECTIONS else depth + 1
    children = (child for child in element if child.tag != "title")
    content = [b for child in children for b in _blocks(child, level, options) if b.text]
    if title:
        yield Block(title, title=title, level=level, kind=kind)
    elif content and kind and content[0].title is None:
        content[0] = replace(content[0], title="", kind=kind)
    yield from content


def _float(element: Element, options: TextOptions) -> Iterator[Block]:
    label = inline_text(element.find("label"))
    if re.fullmatch(r"\w?\d+\.?", label):
        label = f"{'Figure' if element.tag == 'fig' else 'Table'} {label}"
    if label and label[-1] not in ".:|":
        label += "."
    yield Block(f"{label} {inline_text(element.find('caption'))}".strip(), role="caption")
    for child in element:
        for nested in _floats_in(child) if child.tag == "caption" else [child]:
            yield from _blocks(nested, 1, options)


def _table(table: Element, options: TextOptions) -> Block:
    """A cell that spans rows is repeated in each, so that every row can be read alone."""
    rows = list(table.iter("tr"))
    grid: list[dict[int, str]] = [{} for _ in rows]
    for index, row in enumerate(rows):
        column = 0
        for cell in row:
            while column in grid[index]:
                column += 1
            text, width = inline_text(cell), _span(cell, "colspan")
            for cells in grid[index : index + _span(cell, "rowspan")]:
                cells.update({column + step: "" if step else text for step in range(width)})
    texts = [[cells.get(i, "") for i in range(max(cells, default=-1) + 1)] for cells in grid]
    if options.tables:
        return Block(markdown_table(texts), role="table")
    return Block("\n".join("\t".join(row).rstrip() for row in texts), role="table")


def _span(cell: Element, name: str) -> int:
    value = cell.get(name, "1")
    return min(max(int(value[:4]), 1), _WIDEST_SPAN) if value.isdecimal() else 1
