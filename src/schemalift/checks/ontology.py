"""Ontology files: OBO, OBO Graphs JSON, and OWL as RDF/XML."""

import io
import json
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from schemalift import files
from schemalift.errors import InputError

_OBO_URI = re.compile(
    r"https?://(?:purl\.obolibrary\.org/obo|www\.ebi\.ac\.uk/efo)/([A-Za-z]\w*?)_(\w+)"
)
_STANZA = re.compile(r"^[ \t]*\[(\w+)\][ \t]*$", re.MULTILINE)
_TAG = re.compile(r"^[ \t]*(id|name|alt_id|is_obsolete|\w*synonym)[ \t]*:[ \t]*(.*)", re.MULTILINE)
_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*)"')
_TRAILER = re.compile(r"\s+!.*|\s+\{[^{}]*=[^{}]*\}\s*(?:!.*)?$")
_FORMATS = "Give an OBO file (.obo), OBO Graphs JSON (.json) or OWL saved as RDF/XML (.owl)."


class Term(NamedTuple):
    id: str
    label: str = ""
    synonyms: tuple[str, ...] = ()
    obsolete: bool = False


@dataclass(frozen=True)
class Ontology:
    terms: Mapping[str, Term] = field(default_factory=dict)
    prefixes: frozenset[str] = frozenset()
    """The prefixes that the files cover in full, and do not just borrow a few terms from."""

    @cached_property
    def labels(self) -> Mapping[str, str]:
        return {curie: term.label for curie, term in self.terms.items() if term.label}


def as_curie(identifier: str) -> str:
    """`UO:0000187` for that term's URI; anything else as it is."""
    found = _OBO_URI.fullmatch(identifier)
    return f"{found[1]}:{found[2]}" if found else identifier


def load_ontology(paths: Sequence[Path]) -> Ontology:
    terms: dict[str, Term] = {}
    prefixes: set[str] = set()
    for path in paths:
        found = _read(Path(path))
        own = _own_prefixes(found)
        for term in found:
            if term.id not in terms or term.id.partition(":")[0] in own:
                terms[term.id] = term
        prefixes |= own
    return Ontology(terms, frozenset(prefixes))


def _own_prefixes(terms: list[Term]) -> set[str]:
    counts = Counter(term.id.partition(":")[0] for term in terms)
    return {prefix for prefix, count in counts.items() if 2 * count >= max(counts.values())}


def _read(path: Path) -> list[Term]:
    text = files.read_text(path).lstrip()
    readers: dict[str, Callable[[str], Iterator[Term]]] = {"{": _obographs, "<": _rdf_xml}
    try:
        terms = [term for term in readers.get(text[:1], _obo)(text) if ":" in term.id]
    except (ValueError, LookupError, TypeError, AttributeError, ElementTree.ParseError) as error:
        raise InputError(path, f"it cannot be read as an ontology ({error})", _FORMATS) from None
    if not terms:
        raise InputError(path, "it holds no ontology term in a form that is read", _FORMATS)
    return terms


def _obo(text: str) -> Iterator[Term]:
    parts = _STANZA.split(text)
    for stanza in parts[2::2]:
        tags: dict[str, list[str]] = {}
        for tag, value in _TAG.findall(stanza):
            quoted = _QUOTED.match(value) if tag.endswith("synonym") else None
            plain = quoted[1] if quoted else _TRAILER.sub("", value).strip()
            tags.setdefault("synonym" if quoted else tag, []).append(re.sub(r"\\(.)", r"\1", plain))
        for curie in (*tags.get("id", ()), *tags.get("alt_id", ())):
            yield Term(
                id=as_curie(curie),
                label=tags.get("name", [""])[0],
                synonyms=tuple(tags.get("synonym", ())),
                obsolete=tags.get("is_obsolete") == ["true"],
            )


def _obographs(text: str) -> Iterator[Term]:
    for graph in json.loads(text).get("graphs", ()):
        for node in graph.get("nodes", ()):
            meta = node.get("meta") or {}
            synonyms = tuple(synonym["val"] for synonym in meta.get("synonyms", ()))
            curie = as_curie(node["id"])
            if "//" not in curie:
                yield Term(curie, node.get("lbl", ""), synonyms, bool(meta.get("deprecated")))


def _rdf_xml(text: str) -> Iterator[Term]:
    about = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}about"
    for _, element in ElementTree.iterparse(io.StringIO(text)):
        curie = as_curie(element.get(about, ""))
        if not curie or "//" in curie or not len(element):
            continue
        said = [(child.tag.rpartition("}")[2], (child.text or "").strip()) for child in element]
        labels = [value for tag, value in said if tag == "label"] or [""]
        synonyms = [value for tag, value in said if tag.endswith("Synonym")]
        yield Term(curie, labels[0], (*labels[1:], *synonyms), ("deprecated", "true") in said)
        element.clear()
