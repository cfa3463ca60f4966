"""Parsing JATS XML safely, and turning its inline markup into text."""

import re
from html.entities import html5
from pathlib import Path
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from schemalift import files
from schemalift.errors import InputError
from schemalift.papers import scripts

MAX_DEPTH = 100
FLOATS = frozenset({"fig", "fig-group", "table-wrap", "boxed-text", "supplementary-material"})

_SILENT = FLOATS | {"object-id", "annotation", "annotation-xml", "institution-id", "alt-text"}
_APART = {"p", "title", "label", "break", "list-item", "term", "def", "disp-formula", "pub-id"}
# These hold fields with no space or punctuation between them.
_FIELDS = {"element-citation", "nlm-citation", "citation", "person-group", "name", "ref"}
_REFETCH = "Download it again."


def parse_xml(path: Path) -> Element:
    """The file's tree, with no namespace prefixes. No DTD is fetched and no entity expanded."""
    text = files.read_text(path).strip()
    if not text:
        raise InputError(path, "the file is empty", _REFETCH)
    builder, depth = TreeBuilder(), 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        depth += 1
        if depth > MAX_DEPTH:
            raise InputError(path, f"its XML is nested over {MAX_DEPTH} deep", _REFETCH)
        builder.start(tag.rpartition(":")[2], attributes)

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(tag.rpartition(":")[2])

    def declare(name: str, _parameter: bool, value: str | None, *_: str | None) -> None:
        # An entity that names a file is never read. One with a value could expand without end.
        if value is not None:
            cause = f"it declares the XML entity '{name}', and entities are not expanded"
            raise InputError(path, cause, "Expand them first, with `xmllint --noent --dropdtd`.")

    parser = expat.ParserCreate()
    parser.UseForeignDTD(True)
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = builder.data
    parser.EntityDeclHandler = declare
    # The JATS DTD names characters (&plusmn;) as HTML does.
    parser.SkippedEntityHandler = lambda name, _: builder.data(html5.get(f"{name};", f"&{name};"))
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        raise InputError(path, f"its XML is damaged ({error})", _REFETCH) from None
    return builder.close()


def inline_text(element: Element | None) -> str:
    """The text of an element on one line, without the figures and tables that float in it."""
    return "" if element is None else " ".join(_append("", element, "").split())


def _append(text: str, element: Element, after: str) -> str:
    """`text` and then the element's. How a superscript is written depends on both sides."""
    tag = element.tag
    if tag in _SILENT:
        return text
    if tag == "alternatives" and len(element):
        best = min(element, key=lambda form: (form.tag != "math", not "".join(form.itertext())))
        return _append(text, best, after)
    if tag == "tex-math":
        return text + re.sub(
            r"(?s).*\\begin\{document\}|\\end\{document\}.*", "", element.text or "", count=2
        )
    if tag in {"msup", "msub", "msubsup", "mfrac", "msqrt"} and len(element):
        return _append_math(text, element)
    if tag in {"sup", "sub"}:
        mark = " ".join(_append_content("", element).split())
        if tag == "sub":
            return text + scripts.subscript(mark, after)[0]
        if element.find("xref[@ref-type='bibr']") is not None:
            return text + scripts.citation(mark)
        return text + scripts.superscript(text, mark, after)[0]
    if tag == "xref" and element.get("ref-type") == "bibr" and element.find("sup") is not None:
        return text + scripts.citation("".join(element.itertext()))
    if tag in _APART:
        return _append_content(text + " ", element) + " "
    return _append_content(text, element)


def _append_content(text: str, element: Element) -> str:
    text += element.text or ""
    for child in element:
        tail = child.tail or (" " if element.tag in _FIELDS else "")
        text = _append(text, child, tail) + tail
    return text


def _append_math(text: str, element: Element) -> str:
    terms = [inline_text(child) for child in element]
    if element.tag == "msqrt":
        return f"{text}√({''.join(terms)})"
    if element.tag == "mfrac":
        return text + "/".join(term if term.isalnum() else f"({term})" for term in terms)
    text += terms[0]
    if element.tag != "msup" and len(terms) > 1:
        text += scripts.subscript(terms[1], "")[0]
    if element.tag != "msub" and len(terms) > 1:
        text += scripts.superscript("10", terms[-1], "")[0]  # in a formula, never a citation
    return text
