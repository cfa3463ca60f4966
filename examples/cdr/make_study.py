"""Write papers/, gold/ and synonyms.yaml from the BioCreative V chemical-disease corpus."""

import argparse
import gzip
from collections import defaultdict
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from schemalift import files
from schemalift.parsing.datafile import dump_yaml

CREDIT = "The curators of the BioCreative V CDR corpus: Li et al., Database 2016, baw068"
NO_CONCEPT = "-1"


def read_documents(path: Path) -> list[Element]:
    content = path.read_bytes()
    if content.startswith(b"\x1f\x8b"):
        content = gzip.decompress(content)
    return ElementTree.fromstring(content).findall("document")


def infons(element: Element) -> dict[str, str]:
    return {infon.attrib["key"]: infon.text or "" for infon in element.findall("infon")}


def mentions(document: Element) -> list[tuple[str, str, str]]:
    """(type, MeSH id, text) in the file's order, without compound mentions; their pieces stay."""
    return [
        (about["type"], about["MESH"], annotation.findtext("text", ""))
        for annotation in document.iter("annotation")
        for about in [infons(annotation)]
        if "|" not in about["MESH"]
    ]


def gold_of(document: Element) -> dict[str, object]:
    """Each concept is named by its first mention; a relation needs a name at both ends."""
    names: dict[str, dict[str, str]] = {"Chemical": {}, "Disease": {}}
    for kind, concept, text in mentions(document):
        names[kind].setdefault(text.lower() if concept == NO_CONCEPT else concept, text)
    chemicals, diseases = names["Chemical"], names["Disease"]
    return {
        "_gold": {"format": 1, "labelled_by": "people", "credit": CREDIT},
        "chemicals": list(chemicals.values()),
        "diseases": list(diseases.values()),
        "adverse_effects": [
            {"chemical": chemicals[pair["Chemical"]], "disease": diseases[pair["Disease"]]}
            for pair in map(infons, document.iter("relation"))
            if pair["Chemical"] in chemicals and pair["Disease"] in diseases
        ],
    }


def synonyms_of(documents: list[Element]) -> dict[str, list[str]]:
    texts = defaultdict(set)
    for document in documents:
        for _, concept, text in mentions(document):
            if concept != NO_CONCEPT:
                texts[f"MESH:{concept}"].add(text.lower())
    return {concept: sorted(texts[concept]) for concept in sorted(texts) if len(texts[concept]) > 1}


def write_study(documents: list[Element], study: Path) -> None:
    for document in documents:
        paper = f"pmid{int(document.findtext('id', ''))}"
        passages = [passage.findtext("text", "") for passage in document.findall("passage")]
        files.write_text(study / "papers" / f"{paper}.txt", "\n\n".join(passages) + "\n")
        files.write_text(study / "gold" / f"{paper}.yaml", dump_yaml(gold_of(document)))
    files.write_text(study / "synonyms.yaml", dump_yaml(synonyms_of(documents)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a BioC file of the corpus, .xml or .xml.gz")
    parser.add_argument("--papers", type=int, default=100, help="how many, from the first (100)")
    parser.add_argument("--study", type=Path, default=Path(__file__).parent, help="where to write")
    arguments = parser.parse_args()
    try:
        documents = read_documents(arguments.corpus)[: max(arguments.papers, 0)]
        if not documents:
            raise ValueError("no abstract was found")
        write_study(documents, arguments.study)
    except (OSError, EOFError, KeyError, ValueError, ElementTree.ParseError) as error:
        parser.exit(1, f"{arguments.corpus}: {error}. Give the path of CDR_TrainSet.BioC.xml.\n")
    print(f"Wrote {len(documents)} papers and their gold to {arguments.study}")


if __name__ == "__main__":
    main()
