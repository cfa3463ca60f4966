"""Find each paper's gold, in a folder of files or in one sheet, and read it through the schema."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from schemalift.errors import InputError
from schemalift.parsing import datafile, sheet
from schemalift.parsing.conform import conform
from schemalift.parsing.lookup import Lookup, key_form
from schemalift.parsing.shape import home_of, unwrap
from schemalift.parsing.sheet_objects import ABOUT, read_objects
from schemalift.record import Data
from schemalift.schema.model import Schema
from schemalift.scoring.records import Gold
from schemalift.spelling import suggest
from schemalift.study.names import safe_name

FORMAT = 1
SUFFIXES = (*datafile.SUFFIXES, *sheet.SUFFIXES)
_FIELDS = tuple(name for name in Gold.model_fields if name != "data")
_PAPER_SUFFIXES = (".pdf", ".txt", ".md", ".xml")


@dataclass(frozen=True)
class FoundGold:
    gold: dict[str, Gold]
    files: tuple[Path, ...]
    """The files that were read."""
    unmatched: tuple[str, ...]
    """Files, or names in a sheet's `paper` column, that belong to no paper."""


def load_gold(path: Path, schema: Schema) -> Gold:
    """One paper's gold, from YAML, JSON or a sheet."""
    path = Path(path)
    if path.suffix.lower() in datafile.SUFFIXES:
        return _gold(datafile.read_data(path), path, schema)
    if path.suffix.lower() not in sheet.SUFFIXES:
        fix = f"Save it as one of: {', '.join(SUFFIXES)}."
        raise InputError(path, "gold is not read from this type of file", fix)
    by_paper = read_objects(path, schema)
    if len(by_paper) > 1:
        fix = "Name it as `gold:` in the config, or keep one paper's rows."
        raise InputError(path, "it holds the gold of several papers", fix)
    return _gold(next(iter(by_paper.values()), {}), path, schema)


def find_gold(location: Path, papers: Collection[str], schema: Schema) -> FoundGold:
    """`location` is a folder of files named after papers, or a sheet with a `paper` column."""
    names = _Names(papers)
    found: dict[str, Gold] = {}
    sources: dict[str, Path] = {}
    unmatched = []
    for path in _files(location):
        paper = names.paper(path.stem) if path != location else None
        is_read = path.suffix.lower() in SUFFIXES
        if paper and not is_read and path.suffix.lower() not in sheet.OTHER_SPREADSHEETS:
            continue  # the paper itself, or notes on it
        if paper:
            entries = [(paper, load_gold(path, schema))]
        elif path == location or _lists_papers(path):
            listed = read_objects(path, schema, by_paper=True)
            unmatched += [name for name in listed if not names.paper(name)]
            entries = [
                (match, _gold(data, path, schema))
                for name, data in listed.items()
                if (match := names.paper(name))
            ]
        else:
            unmatched += [path.name] if is_read else []
            continue
        for paper, gold in entries:
            if paper in found:
                cause = f"'{paper}' also has gold in {sources[paper].name}"
                raise InputError(path, cause, "Keep one, and spell the paper's name one way.")
            found[paper], sources[paper] = gold, path
    return FoundGold(found, tuple(dict.fromkeys(sources.values())), tuple(unmatched))


def _files(location: Path) -> list[Path]:
    if location.is_dir():
        # Hidden files and Excel's lock files are nobody's gold.
        visible = (path for path in location.iterdir() if not path.name.startswith((".", "~$")))
        return sorted(path for path in visible if not path.is_dir())
    if not location.exists():
        raise InputError(location, "no such folder or file", "Check `gold:` in the config.")
    if location.suffix.lower() not in (*sheet.SUFFIXES, *sheet.OTHER_SPREADSHEETS):
        fix = "Give the folder that holds it, or a sheet with a `paper` column."
        raise InputError(location, "`gold:` names one paper's file", fix)
    return [location]


def _lists_papers(path: Path) -> bool:
    return path.suffix.lower() in sheet.SUFFIXES and sheet.has_column(path, "paper")


class _Names:
    """Papers by name: exactly, or else in any letter case where that leaves one."""

    def __init__(self, papers: Collection[str]) -> None:
        self.exact = set(papers)
        self.folded: dict[str, str | None] = {}
        for paper in self.exact:
            self.folded[paper.casefold()] = None if paper.casefold() in self.folded else paper

    def paper(self, written: str) -> str | None:
        name = safe_name(written)
        if match := name if name in self.exact else self.folded.get(name.casefold()):
            return match
        has_suffix = name.lower().endswith(_PAPER_SUFFIXES)
        return self.paper(name.rpartition(".")[0]) if has_suffix else None


def _gold(data: Data, path: Path, schema: Schema) -> Gold:
    lookup = Lookup(schema)
    if data is None:
        raise InputError(path, "it is empty", "Write `{}` if the paper has nothing to extract.")
    if isinstance(data, list) and (home := home_of(data, lookup)):
        data = {home: data}
    if not isinstance(data, dict):
        fix = f"Start it with the slots of {schema.root}: {', '.join(list(lookup.root.slots)[:8])}."
        raise InputError(path, "it is not a mapping from slots to values", fix)
    about = next((value for key, value in data.items() if key.lower() == ABOUT), None)
    facts = {key: value for key, value in data.items() if key.lower() != ABOUT}
    fields = _about(about or {}, path, schema)
    try:
        return Gold(data=conform(unwrap(facts, lookup), schema), **fields)
    except ValidationError as error:
        first = error.errors()[0]
        cause = f"{ABOUT}.{first['loc'][0]} is '{first['input']}'"
        raise InputError(path, cause, f"{first['msg']}.") from None


def _about(about: Data, path: Path, schema: Schema) -> dict[str, Data]:
    if not isinstance(about, dict):
        raise InputError(
            path, f"{ABOUT} is not a mapping", f"Give it any of: {', '.join(_FIELDS)}."
        )
    fields = {key_form(key): value for key, value in about.items() if value is not None}
    if (version := fields.pop("format", str(FORMAT))) != str(FORMAT):
        cause = f"its format is {version}, and this version reads format {FORMAT}"
        raise InputError(path, cause, "Upgrade schemalift.")
    if unknown := [key for key in fields if key not in _FIELDS]:
        raise InputError(path, f"{ABOUT} has no key '{unknown[0]}'", suggest(unknown[0], _FIELDS))
    if "labelled_by" in fields:
        fields["labelled_by"] = str(fields["labelled_by"]).lower()
    if "scope" in fields:
        fields["scope"] = _scope(fields["scope"], path, schema)
    return fields


def _scope(written: Data, path: Path, schema: Schema) -> tuple[str, ...]:
    """A misspelt name would silently leave every extra unjudged."""
    known = [*schema.classes]
    for each in schema.classes.values():
        known += [name for slot in each.slots for name in (slot, f"{each.name}.{slot}")]
    by_form = {key_form(name): name for name in known}
    names = written if isinstance(written, list) else str(written).replace(";", ",").split(",")
    scope = []
    for name in (str(name).strip() for name in names):
        if key_form(name) not in by_form:
            cause = f"{ABOUT}.scope names '{name}', which is no class or slot"
            raise InputError(path, cause, suggest(name, known))
        scope.append(name if name in known else by_form[key_form(name)])
    return tuple(scope)
