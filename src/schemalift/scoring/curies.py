"""Identifiers: one form for a CURIE and its URIs, and which of them name ontology terms."""

import re
from collections.abc import Mapping

_CURIE = re.compile(r"([A-Za-z][\w.-]*):([^\s/]\S*)")
_RESOLVERS = re.compile(
    r"https?://(?:purl\.obolibrary\.org/obo/|www\.ebi\.ac\.uk/efo/)([A-Za-z]+)_(\S+)"
    r"|https?://(?:identifiers\.org|bioregistry\.io|n2t\.net|id\.nlm\.nih\.gov)/([\w.]+)[:/](\S+)"
    r"|https?://(?:dx\.)?(doi)\.org/(\S+)"
)
_PUBLIC_HOSTS = re.compile(
    r"obolibrary\.org|identifiers\.org|bioregistry\.io|bioontology\.org|ebi\.ac\.uk|nih\.gov"
    r"|uniprot\.org|wikidata\.org|qudt\.org|orcid\.org|doi\.org|snomed\.info|loinc\.org"
)
_PUBLIC_PREFIXES = frozenset(
    "bao bto cas chebi chembl chmo cl clo cvcl doi doid drugbank eco ecto efo ensembl envo "  # noqa: SIM905
    "fma foodon go hgnc hmdb hp icd10 icd10cm kegg loinc maxo meddra mesh mgi mondo mp ncbigene "
    "ncbitaxon ncit obi omim orcid orphanet pato pdb pmid po pr pubchem pubchem.compound qudt "
    "reactome rgd rhea ro ror rrid rxnorm sio snomed snomedct so stato uberon ucum umls uniprot "
    "uniprotkb uo vo wikidata xco zfin".split()
)


class Curies:
    def __init__(self, prefixes: Mapping[str, str]) -> None:
        self._by_base = sorted(((b, p) for p, b in prefixes.items()), key=lambda x: -len(x[0]))
        public = {p.lower() for p, base in prefixes.items() if _PUBLIC_HOSTS.search(base)}
        self._public = _PUBLIC_PREFIXES | public

    def normalise(self, text: str) -> str:
        """`cl:0002368` for every form of that identifier; empty for text that is none."""
        if resolved := _RESOLVERS.fullmatch(text):
            prefix, local = filter(None, resolved.groups())
            return f"{prefix}:{local.removeprefix(f'{prefix}:')}".lower()
        if "://" in text:
            short = (f"{p}:{text[len(b) :]}" for b, p in self._by_base if text.startswith(b))
            return next(short, "").lower()
        if _CURIE.fullmatch(text):
            # UCUM codes are units, whose letter case is their meaning.
            return f"ucum:{text[5:]}" if text[:5].lower() == "ucum:" else text.lower()
        prefix, _, local = text.partition("_")
        is_obo_name = local.isdecimal() and prefix.lower() in self._public
        return f"{prefix.lower()}:{local}" if is_obo_name else ""

    def public(self, text: str) -> str:
        """As `normalise`, but empty for an identifier that a curator or a model made up."""
        curie = self.normalise(text)
        return curie if curie.partition(":")[0] in self._public else ""


def unit_label(curie: str, labels: Mapping[str, str]) -> str:
    """What an ontology calls the unit with this normalised CURIE. A UCUM code is its own label."""
    prefix, _, local = curie.partition(":")
    return local if prefix == "ucum" else labels.get(f"{prefix.upper()}:{local}", "")
