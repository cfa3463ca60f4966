"""The study's papers, from a folder, a file, a map or a sheet."""

import os
import re
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from schemalift.errors import InputError
from schemalift.files import storable
from schemalift.papers.ranges import parse_pages
from schemalift.papers.read import SUFFIXES
from schemalift.parsing import sheet
from schemalift.record import Record
from schemalift.spelling import suggest
from schemalift.study.config import FILE
from schemalift.study.names import safe_name
from schemalift.study.paths import CACHE, REPLIES

WITHHELD = ".withheld"
"""The ending of what an exported study has in place of a paper."""

_COLUMNS = ("paper", "path", "pages", "gold", "split")
_HIDDEN = (".", "~$", "__MACOSX")
_NOT_PAPERS = {"readme", "license", "licence"}
_SPLITS = {
    **dict.fromkeys(("tuning", "tune", "train", "training", "dev", "development"), "tuning"),
    **dict.fromkeys(("heldout", "holdout", "test"), "held_out"),
    "": "",
}
_KINDS = ", ".join(sorted(SUFFIXES))


class Paper(Record):
    name: str
    path: str
    """Relative to the study, unless the user gave an absolute one."""
    pages: str = ""
    gold: str = ""
    split: str = ""

    @property
    def is_withheld(self) -> bool:
        return self.path.endswith(WITHHELD)


def find_papers(folder: Path, location: str | Mapping[str, str]) -> dict[str, Paper]:
    """By name, in the order of their names."""
    if not isinstance(location, str):
        papers = [Paper(name=safe_name(name), path=path) for name, path in location.items()]
    elif (folder / location).is_dir():
        papers = _from_folder(folder, location)
    elif not (folder / location).exists():
        fix = "Set `papers` to a folder of papers or to a sheet that lists them."
        raise InputError(folder / location, "no such folder or file", fix)
    elif Path(location).suffix.lower() in SUFFIXES:
        papers = [Paper(name=safe_name(Path(location).stem), path=location)]
    else:
        papers = _from_sheet(folder, location)
    if not papers:
        raise InputError(folder / str(location), "it holds no paper", f"Add files: {_KINDS}.")
    _check(folder, papers)
    return {paper.name: paper for paper in sorted(papers, key=lambda paper: paper.name)}


def select_papers(papers: Mapping[str, Paper], names: Collection[str]) -> dict[str, Paper]:
    for name in names:
        if safe_name(name) not in papers:
            raise InputError("papers", f"there is no paper '{name}'", suggest(name, papers))
    wanted = set(map(safe_name, names))
    return {name: paper for name, paper in papers.items() if not wanted or name in wanted}


def unread_files(folder: Path, location: str | Mapping[str, str]) -> list[str]:
    """Files in the folder of papers that are of no kind that can be read."""
    if not isinstance(location, str) or not (folder / location).is_dir():
        return []
    found = _files(folder, location)
    return [storable(str(path)) for path in found if path.suffix.lower() not in SUFFIXES]


def _files(folder: Path, location: str) -> list[Path]:
    """A study can lie among its papers, and what it writes must not come back as one."""
    root, replies = (folder / location).resolve(), folder.resolve() / REPLIES
    found: list[Path] = []
    for here, folders, names in os.walk(root):
        inner = (Path(here, name) for name in folders if not name.startswith(_HIDDEN))
        folders[:] = [
            path.name
            for path in inner
            if path != replies and not (path / FILE).exists() and not (path / CACHE).is_dir()
        ]
        found += (Path(here, name) for name in names if not name.startswith(_HIDDEN))
    return sorted(path.relative_to(root) for path in found if path.stem.lower() not in _NOT_PAPERS)


def _from_folder(folder: Path, location: str) -> list[Paper]:
    return [
        Paper(name=safe_name(path.stem), path=str(Path(location) / path))
        for path in _files(folder, location)
        if path.suffix.lower() in SUFFIXES
    ]


def _from_sheet(folder: Path, location: str) -> list[Paper]:
    papers = []
    for row in sheet.read_sheet(folder / location, _COLUMNS):
        source = f"{folder / location}, line {row.line}"
        for column in row.values.keys() - set(_COLUMNS):
            # Other columns are the user's own, but `page` would be ignored at a price.
            if column.rstrip("s") in {known.rstrip("s") for known in _COLUMNS}:
                raise InputError(source, f"unknown column '{column}'", suggest(column, _COLUMNS))
        name, path, pages, gold, split = (row.values.get(key, "").strip() for key in _COLUMNS)
        if not path:
            raise InputError(source, "there is no path", "Give the paper's file under `path`.")
        try:
            parse_pages(pages)
        except InputError as error:
            raise InputError(source, error.cause, error.fix) from None
        split_key = re.sub(r"[\W_]", "", split.lower())
        if split_key not in _SPLITS:
            raise InputError(source, f"unknown split '{split}'", "Write `tuning` or `held_out`.")
        path = _locate(folder, location, path)
        papers.append(
            Paper(
                name=safe_name(name or Path(path).stem),
                path=path,
                pages=pages,
                gold=gold and _locate(folder, location, gold),
                split=_SPLITS[split_key],
            )
        )
    return papers


def _locate(folder: Path, sheet_location: str, path: str) -> str:
    """A sheet's paths are relative to the study or, failing that, to the sheet."""
    spellings = (path, path.replace("\\", "/"))
    candidates = (*spellings, *(str(Path(sheet_location).parent / each) for each in spellings))
    return next((each for each in candidates if (folder / each).exists()), path)


def _check(folder: Path, papers: Iterable[Paper]) -> None:
    seen: dict[str, Paper] = {}
    for paper in papers:
        path = folder / paper.path
        if (shown := storable(str(path))) != str(path):
            raise InputError(shown, "its name is not in UTF-8", "Rename it, or set PYTHONUTF8=1.")
        if not path.is_file():
            raise InputError(path, "no such file", f"Correct the path of paper '{paper.name}'.")
        if path.suffix.lower() not in (*SUFFIXES, WITHHELD):
            raise InputError(path, "this kind of file cannot be read", f"Use one of: {_KINDS}.")
        # Letter case is ignored, as it is by the disks of macOS and Windows.
        other = seen.setdefault(paper.name.casefold(), paper)
        if other is not paper:
            cause = f"two papers are named '{paper.name}': this one and {other.path}"
            raise InputError(path, cause, "Rename one, or name them in a sheet of papers.")
