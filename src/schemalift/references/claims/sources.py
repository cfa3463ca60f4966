"""Where a paper's text comes from: the user's folder, Europe PMC, or else the abstract."""

import functools
import re
import urllib.parse
from pathlib import Path
from typing import Literal

from schemalift import files
from schemalift.errors import InputError
from schemalift.papers.read import SUFFIXES, read_paper
from schemalift.record import Record
from schemalift.references.claims.corpus import DOI, ClaimedPaper
from schemalift.references.claims.europe_pmc import EuropePmc, NotFetched
from schemalift.references.items import squash
from schemalift.study.names import safe_name

_JATS_DOI = re.compile(r"<article-id[^>]*pub-id-type=.doi.[^>]*>([^<]+)<")
_SHORTEST_DOI_SUFFIX = 6


class TextSource(Record):
    kind: Literal["papers-dir", "europe-pmc", "abstract", "title"]
    """`title`: there was no abstract either, so only existing extractions can be scored."""
    path: str
    note: str = ""
    """Why there is no full text."""


class Sources:
    """Finds texts, and keeps those that it fetches or makes in `folder`."""

    def __init__(self, folder: Path, papers_dir: Path | None, service: EuropePmc | None) -> None:
        if papers_dir and not papers_dir.is_dir():
            raise InputError(papers_dir, "no such folder", "Check --papers-dir.")
        self.folder = folder
        self.service = service
        found = papers_dir.resolve().rglob("[!.]*") if papers_dir else ()
        papers = (path for path in found if path.suffix.lower() in SUFFIXES and path.is_file())
        # XML first: it has no mislabelled glyphs.
        self.local = sorted(papers, key=lambda path: ("xml" not in path.suffix.lower(), path))

    def find(self, paper: ClaimedPaper) -> TextSource:
        if path := self._local_file(paper):
            return TextSource(kind="papers-dir", path=str(path))
        try:
            return TextSource(kind="europe-pmc", path=str(self._fetched_file(paper.doi)))
        except NotFetched as error:
            note = str(error)
        path = self.folder / "abstracts" / f"{paper.name}.md"
        text = f"# {paper.title or paper.name}\n"
        files.write_text(path, text + (paper.abstract and f"\n## Abstract\n\n{paper.abstract}\n"))
        return TextSource(kind="abstract" if paper.abstract else "title", path=str(path), note=note)

    def _local_file(self, paper: ClaimedPaper) -> Path | None:
        names = [paper.name, paper.doi]
        if len(suffix := paper.doi.partition("/")[2]) >= _SHORTEST_DOI_SUFFIX:
            names.append(suffix)
        for name in filter(None, map(squash, names)):
            for path in self.local:
                stem = re.sub(r"[-_.]v\d+$", "", urllib.parse.unquote(path.stem))
                if name in {squash(path.stem), squash(stem)}:
                    return path
        doi = paper.doi.casefold()
        return next((path for path in self.local if doi and self._stated_dois[path] == doi), None)

    @functools.cached_property
    def _stated_dois(self) -> dict[Path, str]:
        return {path: _stated_doi(path).casefold() for path in self.local}

    def _fetched_file(self, doi: str) -> Path:
        if not doi:
            raise NotFetched("index.md has no DOI")
        path = self.folder / "europe-pmc" / f"{safe_name(doi)}.xml"
        if path.exists():
            return path
        if not self.service:
            raise NotFetched("fetching is switched off")
        xml = self.service.full_text(doi)
        if not re.search(rb"<body[\s>]", xml):
            raise NotFetched("Europe PMC's copy has no body")
        files.write_bytes(path, xml)
        try:
            read_paper(path)
        except InputError as error:
            path.unlink()
            raise NotFetched(f"Europe PMC's copy is unreadable: {error.cause}") from None
        return path


def _stated_doi(path: Path) -> str:
    """The DOI that a file gives as its own. Only the first page counts: references cite others."""
    try:
        if "xml" in path.suffix.lower():
            found = _JATS_DOI.search(files.read_text(path))
            return found[1].strip() if found else ""
        is_pdf = path.suffix.lower() == ".pdf"
        head = read_paper(path, "1", "plain").text if is_pdf else files.read_text(path)[:2000]
    except InputError:
        return ""
    found = DOI.search(head)
    return found[0] if found else ""
