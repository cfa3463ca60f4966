"""The study's schema, kept between runs: importing LinkML costs more than an idle run."""

from pathlib import Path

from pydantic import ValidationError

from schemalift import files, version
from schemalift.record import Record
from schemalift.schema.load import LoadedSchema, load_schema
from schemalift.schema.source import is_url


class _Cached(Record):
    asked: tuple[str, str | None, str]
    digests: tuple[str, ...]
    loaded: LoadedSchema


def cached_schema(location: str, root_class: str | None, cache: Path) -> LoadedSchema:
    if is_url(location):
        return load_schema(location, root_class)
    asked = (str(Path(location).resolve()), root_class, version.derived())
    path = cache / "schema.json"
    try:
        kept = _Cached.read(path)
        if kept.asked == asked and kept.digests == _digests(kept.loaded):
            return kept.loaded
    except (OSError, ValidationError):
        pass
    loaded = load_schema(location, root_class)
    # A command that only looks at a study makes no results folder.
    if cache.is_dir():
        _Cached(asked=asked, digests=_digests(loaded), loaded=loaded).write(path)
    return loaded


def _digests(loaded: LoadedSchema) -> tuple[str, ...]:
    return tuple(files.digest(Path(name).read_bytes()) for name in loaded.files)
