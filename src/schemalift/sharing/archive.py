"""One archive from which every number of a study is rebuilt, with no key and no network."""

import csv
import io
import os
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypeAlias

from schemalift import files
from schemalift.errors import InputError, SchemaliftError
from schemalift.models.store import ReplyStore
from schemalift.parsing.datafile import dump_yaml
from schemalift.record import Data
from schemalift.schema.source import is_url
from schemalift.sharing import methods
from schemalift.steps import withheld
from schemalift.steps.collect import finished_run, is_finished
from schemalift.steps.parse import replies_of
from schemalift.study import catalogue, chain, config, paths
from schemalift.study.corpus import WITHHELD
from schemalift.study.create import frame
from schemalift.study.names import model_folder
from schemalift.study.study import Study
from schemalift.tables.records import CellResult, Run

Member: TypeAlias = tuple[str, Path | str]
"""A name in the archive, and the file or the text that it holds."""

# They say where and how this copy ran, and shape no number.
_LOCAL_KEYS = {"results_dir", "study_dir", "only_papers", "tier", "gold", "calls_from"}


def export_study(study: Study, target: Path, *, with_papers: bool = False) -> None:
    if not is_finished(study):
        raise SchemaliftError("Only a finished run can be exported. Run `schemalift run` first.")
    if is_url(study.schema_location):
        fix = "Save it with its imports, point `schema` at the copy, and run again."
        raise InputError(study.schema_location, "a schema at a URL cannot be rebuilt offline", fix)
    members = dict(_members(study, finished_run(study), with_papers))
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name, content in sorted(members.items()):
            if isinstance(content, Path):
                archive.write(content, name)
            else:
                archive.writestr(name, content)
    files.write_bytes(target, packed.getvalue())


def _members(study: Study, run: Run, with_papers: bool) -> Iterator[Member]:
    settings = study.config.model_dump(
        mode="json", by_alias=True, exclude_defaults=True, exclude=_LOCAL_KEYS
    )
    settings |= {"papers": "papers.tsv", "levels": list(study.levels), "offline": True}
    yield from ((place.as_posix(), content) for place, content in frame().items())
    yield from _inputs(study, settings)
    yield from _rows(study, settings)
    yield from _papers(study, run, with_papers)
    yield config.FILE.as_posix(), dump_yaml(settings)

    store = ReplyStore(study.paths.replies)
    keys = {call.key for result in run.cells for call in result.calls}
    for path in (*map(store.path, keys), *store.folder.glob("*.resolved")):
        if path.exists():
            yield f"replies/{path.name}", path
    yield from ((f"published/{name}", study.paths.of(name)) for name in paths.TABLES)
    yield "README.md", methods.readme(with_papers)
    yield "METHODS.md", methods.paragraph(study, run) + "\n"
    yield "versions.txt", methods.versions()


def _inputs(study: Study, settings: dict[str, Data]) -> Iterator[Member]:
    """Copy the files that the config names, and point `settings` at the copies."""
    given, folder = study.config, study.folder
    for name in (chain.FILE, catalogue.FILE):
        if (folder / name).exists():
            yield name, folder / name
    if given.schema_location or not study.reference:
        main = Path(study.schema_location)
        places = _places("schema", [main, *map(Path, study.schema.files)])
        settings["schema"] = places[main]
        yield from ((place, path) for path, place in places.items())

    for key in ("synonyms", "overrules", "ground_truth"):
        if name := getattr(given, key):
            settings[key] = f"reference/{key}{Path(name).suffix}"
            yield settings[key], folder / name
    if given.ontology:
        places = _places("ontology", [folder / name for name in given.ontology])
        settings["ontology"] = list(places.values())
        yield from ((place, path) for path, place in places.items())
    if given.claims and study.reference:
        corpus = (folder / given.claims.folder).resolve()
        settings["claims"]["folder"] = "reference/claims"
        for path in (path.resolve() for path in study.reference.files):
            if path.is_relative_to(corpus):
                yield f"reference/claims/{path.relative_to(corpus).as_posix()}", path
        if given.claims.overrules:
            settings["claims"]["overrules"] = "reference/claim_overrules.yaml"
            yield settings["claims"]["overrules"], folder / given.claims.overrules


def _places(under: str, sources: Iterable[Path]) -> dict[Path, str]:
    """Files keep their places relative to each other, so that imports still resolve."""
    real = {path: Path(os.path.abspath(path)) for path in sources}  # noqa: PTH100 (links stay)
    base = os.path.commonpath([path.parent for path in real.values()])
    return {path: f"{under}/{at.relative_to(base).as_posix()}" for path, at in real.items()}


def _rows(study: Study, settings: dict[str, Data]) -> Iterator[Member]:
    """Another tool, or a user's function, is not in the archive. Its answers are."""
    chosen = study.catalogue.choose(study.config.models, study.config.tier)
    entries = {entry.name: entry for entry in chosen}
    for name, extractor in study.extractors.items():
        if extractor.callable or extractor.folder:
            place = f"extractors/{model_folder(name)}"
            entries[name] = catalogue.Entry(name=name, folder=place)
            for paper, cell in {c.paper: c for c in study.cells if c.model == name}.items():
                yield f"{place}/{paper}.yaml", replies_of(study, cell)[-1].replies[0].text
    rows = (entries[name].model_dump(mode="json", exclude_defaults=True) for name in study.rows)
    settings["models"] = list(rows)


def _papers(study: Study, run: Run, with_papers: bool) -> Iterator[Member]:
    sheet = io.StringIO()
    rows = csv.writer(sheet, delimiter="\t", lineterminator="\n")
    rows.writerow(("paper", "path", "pages", "gold", "split"))
    results: dict[str, list[CellResult]] = {name: [] for name in study.papers}
    for result in run.cells:
        results[result.cell.paper].append(result)
    for name, paper in study.papers.items():
        if with_papers:
            place = f"papers/{name}{Path(paper.path).suffix}"
            yield place, study.folder / paper.path
        else:
            place = f"papers/{name}{WITHHELD}"
            cells = tuple(_withhold(study, result) for result in results[name])
            yield place, withheld.Withheld(cells=cells).model_dump_json(indent=1)
        gold = None if study.reference else study.gold.get(name)
        if gold:
            about = gold.model_dump(mode="json", exclude={"data"}, exclude_defaults=True)
            yield f"gold/{name}.yaml", dump_yaml({"_gold": {"format": 1, **about}, **gold.data})
        rows.writerow((name, place, paper.pages, f"gold/{name}.yaml" if gold else "", paper.split))
    yield "papers.tsv", sheet.getvalue()


def _withhold(study: Study, result: CellResult) -> withheld.WithheldCell:
    store = ReplyStore(study.paths.replies)
    steps = tuple(
        withheld.WithheldStep(
            step=step.step,
            model=step.model,
            replies=tuple(r.key if store.path(r.key).exists() else r for r in step.replies),
            note=step.note,
        )
        for step in replies_of(study, result.cell)
    )
    return withheld.WithheldCell(
        cell=result.cell,
        wording=withheld.wording_of(study, result.cell),
        steps=steps,
        metrics={name: v for name, v in result.metrics.items() if withheld.needs_text(name)},
    )
