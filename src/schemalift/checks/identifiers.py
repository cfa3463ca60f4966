"""Whether ontology identifiers are well formed, exist, and match the label beside them."""

import re
from typing import NamedTuple

from schemalift.checks.ontology import Ontology, Term, as_curie
from schemalift.checks.records import Problem, Tally, shorten, tally
from schemalift.checks.walk import Contents, Value
from schemalift.schema.model import Schema
from schemalift.scoring.curies import Curies

_SEVEN_DIGITS = "BFO BTO CL CLO ECO ECTO EFO ENVO GO HP IAO MMO MONDO MP OBI PATO RO SO UBERON UO"
_LOCAL_IDS = {
    **dict.fromkeys(_SEVEN_DIGITS.split(), r"\d{7}"),
    # These two have run out of seven digits.
    **dict.fromkeys(("ENVO", "UBERON"), r"\d{7,8}"),
    **dict.fromkeys(("CHEBI", "DOID", "NCBITaxon"), r"\d+"),
    "NCIT": r"C\d+",
    "MESH": r"[CDQ]\d{6}(?:\d{3})?",
}
"""What follows the colon in ontologies that replies cite whether or not the schema does."""
_ANY_LOCAL_ID = r"[^\s:]\S*"
_CURIE = re.compile(rf"([A-Za-z][\w.-]*):({_ANY_LOCAL_ID})")
_LOOKS_LIKE = re.compile(r"([A-Za-z][A-Za-z0-9]*)(?::\S+|[_: ] ?\d{4,})")
_LABEL_KEYS = ("name", "label", "term", "preferred_label", "term_name")
_ID_ENDING = re.compile(r"(?:^|_)(?:ontology_|term_)?(?:id|identifier|curie|uri|ontology)$")


class IdChecks(NamedTuple):
    well_formed: Tally
    exist: Tally
    match_label: Tally


class Identifiers:
    def __init__(self, schema: Schema, ontology: Ontology | None) -> None:
        self.schema = schema
        self.ontology = ontology or Ontology()
        self.curies = Curies(schema.prefixes)
        declared = [prefix for prefix in schema.prefixes if self.curies.public(f"{prefix}:1")]
        known = (*_LOCAL_IDS, *declared, *sorted(self.ontology.prefixes))
        self.prefixes = {prefix.lower(): prefix for prefix in known}

    def check(self, contents: Contents) -> IdChecks:
        formed: list[Problem | None] = []
        exist: list[Problem | None] = []
        match: list[Problem | None] = []
        for each in filter(self._is_ontology_id, contents.values):
            formed.append(self._form(each))
            prefix, _, local = as_curie(each.value).partition(":")
            prefix = self.prefixes.get(prefix.lower(), prefix)
            term = self.ontology.terms.get(f"{prefix}:{local}")
            if prefix in self.ontology.prefixes:
                exist.append(_existence(each, term))
            if term and term.label and (label := _label_beside(each)):
                match.append(_agreement(each, term, label))
        return IdChecks(tally(formed), tally(exist), tally(match))

    def _is_ontology_id(self, each: Value) -> bool:
        """Ids that a curator made up to link objects are not judged here."""
        if not isinstance(each.value, str) or (each.slot and each.slot.designates_type):
            return False
        if self.curies.public(each.value):
            return True
        looks = _LOOKS_LIKE.fullmatch(as_curie(each.value))
        if (looks and looks[1].lower() in self.prefixes) or self._expected_prefixes(each):
            return True
        if not each.slot:
            return False
        if any(word.lower() in self.prefixes for word in re.findall(r"(\w+):", each.slot.pattern)):
            return True
        takes_curies = all(
            r.kind == "curie" and r.name not in ("uri", "iri") for r in each.slot.ranges
        )
        return takes_curies and not each.slot.identifier

    def _expected_prefixes(self, each: Value) -> list[str]:
        if not each.slot or not each.owner.cls:
            return []
        if each.slot.identifier:
            return list(each.owner.cls.id_prefixes)
        enums = [self.schema.enums.get(option.name) for option in each.slot.ranges]
        if not all(enum and not enum.values for enum in enums):
            return []
        return [node.partition(":")[0] for enum in enums if enum for node in enum.reachable_from]

    def _form(self, each: Value) -> Problem | None:
        fault = self._fault(each)
        message = f"'{shorten(each.value)}' {fault}"
        return Problem(kind="malformed_id", path=each.path, message=message) if fault else None

    def _fault(self, each: Value) -> str:
        if each.slot and each.slot.pattern and not re.search(each.slot.pattern, each.value):
            return f"does not match {each.slot.pattern}"
        found = _CURIE.fullmatch(as_curie(each.value))
        if not found:
            return "is not of the form PREFIX:id"
        prefix, local = found.groups()
        if local.startswith("//"):
            return ""
        if (expected := self._expected_prefixes(each)) and prefix not in expected:
            return f"does not start with {' or '.join(expected)}"
        usual = self.prefixes.get(prefix.lower(), prefix)
        if prefix != usual and prefix not in self.schema.prefixes:
            return f"should start with {usual}"
        fits = re.fullmatch(_LOCAL_IDS.get(usual, _ANY_LOCAL_ID), local)
        return "" if fits or found[0] in self.ontology.terms else f"is not how {usual} writes an id"


def _existence(each: Value, term: Term | None) -> Problem | None:
    if term and not term.obsolete:
        return None
    kind, fault = (
        ("obsolete_id", "is obsolete") if term else ("unknown_id", "is not in the ontology")
    )
    return Problem(kind=kind, path=each.path, message=f"{shorten(each.value)} {fault}")


def _label_beside(each: Value) -> str:
    """`name` beside `id`, and `unit` or `unit_label` beside `unit_id`."""
    key = str(each.key)
    if isinstance(each.owner.data[each.key], list):
        return ""
    subject = "" if each.slot and each.slot.identifier else _ID_ENDING.sub("", key)
    keys = (subject, f"{subject}_name", f"{subject}_label") if subject else _LABEL_KEYS
    labels = (each.owner.data.get(name) for name in keys if name != key)
    return next((label for label in labels if isinstance(label, str) and label.strip()), "")


def _agreement(each: Value, term: Term, label: str) -> Problem | None:
    # `hour (h)` gives two names, and either will do.
    given = {_plain(name) for name in (label, *re.split(r"\s\(|\)$", label)) if name}
    if not given.isdisjoint(map(_plain, (term.label, *term.synonyms))):
        return None
    message = f"{term.id} is '{term.label}', not '{shorten(label)}'"
    return Problem(kind="wrong_label", path=each.path, message=message)


def _plain(name: str) -> str:
    """Blind to case, plurals and British spelling, except in symbols: mM is not mm, nor ms m."""
    words = re.findall(r"[^\s_-]+", name.replace("µ", "u").replace("μ", "u"))
    if len(words) == 1 and all(len(part) <= 3 for part in words[0].split("/")):
        return re.sub(r"L\b", "l", words[0])
    singular = (re.sub(r"(?<=\w{3})s$", "", word.lower()) for word in words)
    return re.sub(r"(met|lit)re\b", r"\1er", " ".join(singular))
