"""A folder of another tool's outputs, one file a paper."""

from functools import lru_cache
from pathlib import Path

from schemalift.errors import InputError
from schemalift.parsing.datafile import SUFFIXES
from schemalift.study.names import safe_name


def check(folder: Path) -> None:
    if not _index(folder):
        fix = "Save one file for each paper there, as <paper>.json or <paper>.yaml."
        raise InputError(folder, "it holds no output", fix)


def find(folder: Path, paper: str) -> Path | None:
    """None when the tool gave nothing for this paper, which is scored like an empty reply."""
    alike = _index(folder).get(paper.casefold(), [])
    paths = [path for path in alike if safe_name(path.stem) == paper] or alike
    if len(paths) > 1:
        cause = f"{paths[0].name} and {paths[1].name} are both outputs for '{paper}'"
        raise InputError(folder, cause, "Remove one.")
    return paths[0] if paths else None


def _index(folder: Path) -> dict[str, list[Path]]:
    if not folder.is_dir():
        raise InputError(folder, "no such folder", "Give its path from the study's folder.")
    return _by_paper(folder, frozenset(path.name for path in folder.iterdir()))


@lru_cache(maxsize=16)
def _by_paper(folder: Path, names: frozenset[str]) -> dict[str, list[Path]]:
    index: dict[str, list[Path]] = {}
    for path in (folder / name for name in sorted(names)):
        if path.suffix.lower() in SUFFIXES and not path.name.startswith("."):
            index.setdefault(safe_name(path.stem).casefold(), []).append(path)
    return index
