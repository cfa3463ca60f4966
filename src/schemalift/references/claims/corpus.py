"""A claim corpus: one folder per paper, with `index.md` and one Markdown file per claim."""

import re
from pathlib import Path

from schemalift.errors import InputError
from schemalift.record import Record
from schemalift.references.claims.claim import KEY, Claim, read_claim
from schemalift.references.claims.front_matter import read_markdown
from schemalift.references.items import field
from schemalift.scoring.records import Gold
from schemalift.study.names import safe_name

INDEX = "index.md"
DOI = re.compile(r"\b10\.\d{4,9}/[^\s\"<>]*[^\s\"<>.,;]")
_ABSTRACT = re.compile(r"^#+\s*abstract\b[^\n]*\n(.*?)(?=^#{1,2}\s|\Z)", re.I | re.M | re.S)
_LAYOUT = "A corpus has one folder per paper, with index.md and one Markdown file per claim."


class ClaimedPaper(Record):
    name: str
    title: str = ""
    doi: str = ""
    abstract: str = ""
    claims: tuple[Claim, ...]
    files: tuple[Path, ...]
    model_labelled: bool = False
    reviewed: bool = False
    credit: str = ""

    @property
    def gold(self) -> Gold:
        return Gold(
            data={KEY: [claim.as_data() for claim in self.claims]},
            labelled_by="model" if self.model_labelled else "unknown",
            reviewed=self.reviewed,
            credit=self.credit,
        )


def load_corpus(folder: Path) -> dict[str, ClaimedPaper]:
    """By paper. One paper's own folder is a corpus of one."""
    return {name: load_paper(path) for name, path in paper_folders(folder).items()}


def paper_folders(folder: Path) -> dict[str, Path]:
    if not folder.is_dir():
        raise InputError(folder, "no such folder", _LAYOUT)
    found = [path for path in _visible(folder) if path.is_dir() and _index(path)]
    if not found and _index(folder):
        found = [folder.resolve()]
    if not found:
        raise InputError(folder, f"no folder in it has an {INDEX}", _LAYOUT)
    return {safe_name(path.name): path for path in found}


def load_paper(folder: Path) -> ClaimedPaper:
    index = _index(folder)
    head, body = read_markdown(index) if index else ({}, "")
    claims = {path: claim for path in _markdown(folder) if (claim := _load_claim(path))}
    doi = DOI.search(field(head, "doi"))
    abstract = _ABSTRACT.search(body)
    return ClaimedPaper(
        name=safe_name(folder.name),
        title=field(head, "title"),
        doi=doi[0] if doi else "",
        abstract=abstract[1].strip() if abstract else field(head, "abstract"),
        claims=tuple(claims.values()),
        files=(*filter(None, [index]), *claims),
        model_labelled=field(head, "labelled-by").casefold() == "model",
        reviewed=field(head, "reviewed").casefold() in {"true", "yes"},
        credit=field(head, "credit"),
    )


def _load_claim(path: Path) -> Claim | None:
    """None for the index and for notes, such as a README, that do not set out to be a claim."""
    if path.name.lower() == INDEX:
        return None
    head, body = read_markdown(path)
    if not head and not body.strip():
        raise InputError(path, "it is empty", "Restore the claim, or remove the file.")
    claim = read_claim(head, field(head, "slug") or path.stem)
    if not claim.text and (claim.role or field(head, "slug", "uuid", "claim-type")):
        raise InputError(path, "its front matter has no `claim`", "Add it, or move the file out.")
    return claim if claim.text else None


def _visible(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not path.name.startswith((".", "~$")))


def _markdown(folder: Path) -> list[Path]:
    return [path for path in _visible(folder) if path.suffix.lower() == ".md" and path.is_file()]


def _index(folder: Path) -> Path | None:
    return next((path for path in _markdown(folder) if path.name.lower() == INDEX), None)
