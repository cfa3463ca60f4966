"""A paper's text."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from pydantic import TypeAdapter

from schemalift import files
from schemalift.errors import SchemaliftError
from schemalift.papers.document import Document
from schemalift.steps.failures import explained
from schemalift.steps.reading import Reading, Unreadable
from schemalift.study.stamps import stamps_of
from schemalift.study.study import Study

_STORED: TypeAdapter[Document | Unreadable] = TypeAdapter(Document | Unreadable)


def reading_of(study: Study, paper: str, mode: str) -> Reading:
    source = study.papers[paper]
    return Reading(
        path=str(study.folder / source.path),
        pages=source.pages,
        mode=mode,
        options=study.config.text_options,
    )


@explained
def write_document(study: Study, paper: str, mode: str) -> None:
    _read(study, paper, mode).write(study.paths.document(paper, mode))


@explained
def write_text(study: Study, paper: str, mode: str) -> None:
    files.write_text(study.paths.text(paper, mode), document_of(study, paper, mode).text)


def document_of(study: Study, paper: str, mode: str = "") -> Document:
    document = try_document(study, paper, mode or study.paths.default_text)
    if isinstance(document, Unreadable):
        raise SchemaliftError(document.problem)
    return document


@lru_cache(maxsize=256)
def try_document(study: Study, paper: str, mode: str) -> Document | Unreadable:
    """From results/ during a run. Commands such as `plan` read the paper when that is stale."""
    stamps, path = stamps_of(study), study.paths.document(paper, mode)
    if stamps.is_fresh(path, stamps.paper(paper, mode)):
        return _STORED.validate_json(path.read_bytes())
    return _read(study, paper, mode)


def _read(study: Study, paper: str, mode: str) -> Document | Unreadable:
    if study.papers[paper].is_withheld:
        return Document(pages=())
    return reading_of(study, paper, mode).document()


def readable_documents(study: Study) -> dict[str, Document]:
    """By paper: those that this run has read, in the default text mode."""
    stamps, mode = stamps_of(study), study.paths.default_text
    documents = {
        paper: try_document(study, paper, mode)
        for paper in study.papers
        if stamps.is_fresh(study.paths.document(paper), stamps.paper(paper, mode))
    }
    return {paper: each for paper, each in documents.items() if isinstance(each, Document)}


def unreadable_papers(study: Study, papers: Iterable[str]) -> list[str]:
    """A message for each."""
    documents = (try_document(study, paper, study.paths.default_text) for paper in sorted(papers))
    return [each.problem for each in documents if isinstance(each, Unreadable)]


def unread_pages(paper: str, document: Document) -> Iterator[str]:
    if document.scanned_pages:
        pages = ", ".join(map(str, document.scanned_pages))
        yield f"{paper}: no model is given the pages that are only scans: {pages}."
    if damaged := [each.before for each in document.repairs if each.kind == "damaged page"]:
        yield f"{paper}: text may be missing where the file is damaged: {', '.join(damaged)}."
