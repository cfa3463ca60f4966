import json

import pytest

from schemalift.checks.ontology import Term, load_ontology
from schemalift.errors import InputError

URI = "http://purl.obolibrary.org/obo/XO_000000"
OBO = """\
format-version: 1.2

[Term]
id: XO:0000001
name: span {source="a"} ! a comment
synonym: "a \\"hand\\"" EXACT []

[Term]
id: XO:0000002
name: cubit
is_obsolete: true

[Typedef]
id: part_of
"""
NODES = [
    {"id": URI + "1", "lbl": "span", "meta": {"synonyms": [{"val": 'a "hand"'}]}},
    {"id": URI + "2", "lbl": "cubit", "meta": {"deprecated": True}},
]
OWL = f"""\
<?xml version="1.0"?>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
  xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:owl="http://www.w3.org/2002/07/owl#"
  xmlns:o="http://www.geneontology.org/formats/oboInOwl#">
<owl:Class rdf:about="{URI}1">
  <rdfs:label>span</rdfs:label><o:hasExactSynonym>a "hand"</o:hasExactSynonym>
</owl:Class>
<owl:Class rdf:about="{URI}2">
  <rdfs:subClassOf><owl:Class rdf:about="{URI}1"/></rdfs:subClassOf>
  <rdfs:label>cubit</rdfs:label><owl:deprecated>true</owl:deprecated>
</owl:Class>
</rdf:RDF>
"""


def load(folder, text, encoding="utf-8"):
    (folder / "terms").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    return load_ontology([folder / "terms"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    "text", [OBO, json.dumps({"graphs": [{"nodes": NODES}]}), OWL], ids=["obo", "json", "owl"]
)
def test_every_format_gives_the_same_terms(tmp_path, text, encoding):
    assert list(load(tmp_path, text, encoding).terms.values()) == [
        Term("XO:0000001", "span", ('a "hand"',)),
        Term("XO:0000002", "cubit", obsolete=True),
    ]


def test_a_borrowed_term_does_not_make_its_ontology_covered(tmp_path):
    more = (
        "[Term]\nid: XO:0000003\nalt_id: XO:0000004\nname: ell\n[Term]\nid: GO:0000001\nname: x\n"
    )
    ontology = load(tmp_path, OBO + more)
    assert ontology.prefixes == {"XO"}
    assert ontology.labels["XO:0000004"] == "ell"


@pytest.mark.parametrize("text", ["", "@prefix : <urn:x> .", "<rdf", "{", '{"graphs": 3}'])
def test_another_format_is_named(tmp_path, text):
    with pytest.raises(InputError, match="Give an OBO file"):
        load(tmp_path, text)


def test_the_unit_ontology(real_data):
    ontology = load_ontology([real_data / "ontology/uo.obo"])
    assert ontology.prefixes == {"UO"}
    assert ontology.labels["UO:0000187"] == "percent"
