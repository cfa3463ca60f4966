"""Read and check a study, once, before anything runs."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path

from schemalift import files
from schemalift.errors import InputError
from schemalift.extractors.spec import BASELINE
from schemalift.record import Data
from schemalift.references.gold import find_gold, load_gold
from schemalift.references.kinds import Reference, open_reference
from schemalift.references.overrules import load_overrules
from schemalift.references.synonyms import load_synonyms
from schemalift.schema.levels import choose_levels
from schemalift.schema.model import Schema
from schemalift.schema.source import is_url
from schemalift.scoring.records import Gold
from schemalift.scoring.settings import ScoringSettings
from schemalift.study import chain, corpus, rows
from schemalift.study.catalogue import load_catalogue
from schemalift.study.cell import default_text_mode
from schemalift.study.config import FILE, Config, load_config
from schemalift.study.consistency import check_consistency
from schemalift.study.paths import REPLIES, RESERVED, Paths
from schemalift.study.schema_cache import cached_schema
from schemalift.study.study import Study

_MOST_NAMED = 5


def load_study(folder: Path | str = ".", overrides: Mapping[str, Data] | None = None) -> Study:
    """The study in `folder`, with `overrides` on top of its config."""
    overrides = dict(overrides or {})
    folder, config, paths = locate(Path(folder), overrides)
    reference = open_reference(folder, config.claims, config.ground_truth, config.labels)
    levels = {level.name: level for level in choose_levels(config.levels, config.define_levels)}
    catalogue = load_catalogue(folder)
    chosen = catalogue.choose(config.models, config.tier)
    if config.ground_truth and all(entry.name != BASELINE for entry in chosen):
        # Every row of a study of flat labels is measured against it.
        chosen = (*chosen, catalogue.entry(BASELINE))
    chains = chain.load_chains(template_path(folder, reference), config.variants, config.skip_steps)
    location = schema_location(folder, config, reference)
    every_paper = corpus.find_papers(folder, config.papers)
    papers = corpus.select_papers(every_paper, config.only_papers)
    schema = cached_schema(location, config.root_class, paths.cache)
    gold, gold_files, notes = _load_gold(folder, config, every_paper, schema.model, reference)
    for name in config.ontology:
        files.read_bytes(folder / name, limit=files.MAX_FILE_BYTES)

    others = [step.model for steps in chains.values() for step in steps]
    others += [config.reference_model, reference.judge if reference else None]
    entries = {name: catalogue.entry(name) for name in others if name}
    entries |= {entry.name: entry for entry in chosen}
    study = Study(
        folder=folder,
        config=config,
        overrides=overrides,
        paths=paths,
        papers=papers,
        schema_location=location,
        schema=schema,
        levels=levels,
        chains=chains,
        catalogue=catalogue,
        rows=tuple(entry.name for entry in chosen),
        extractors=rows.find_extractors(entries.values(), folder),
        models=rows.find_models(list(entries.values()), paths.replies, offline=config.offline),
        gold={name: gold[name] for name in papers if name in gold},
        gold_files=gold_files,
        reference=reference,
        scoring=_scoring(folder, config),
        overrules=load_overrules(folder / config.overrules) if config.overrules else {},
        notes=(*notes, *_note("Not read as papers", corpus.unread_files(folder, config.papers))),
    )
    check_consistency(study, every_paper)
    return study


def locate(folder: Path, overrides: Mapping[str, Data]) -> tuple[Path, Config, Paths]:
    """A study's folder, config and paths, with nothing else read."""
    folder = folder / str(overrides.get("study_dir", "."))
    if not folder.is_dir():
        raise InputError(folder, "no such folder", "Make a study with `schemalift init DIR`.")
    config = load_config(folder, overrides)
    paths = Paths(folder, folder / config.results_dir, default_text_mode(config.text))
    _check_results_apart(config, paths)
    return folder, config, paths


def _check_results_apart(config: Config, paths: Paths) -> None:
    """Results are overwritten and safe to delete, so nothing of the user's may lie there."""
    source, fix = paths.folder / FILE, "Name a folder of its own."
    results = paths.results.resolve()
    if paths.folder.resolve().is_relative_to(results):
        raise InputError(source, "results_dir holds the study itself", fix)
    for what, name in {"papers": config.papers, "gold": config.gold, "replies": REPLIES}.items():
        if isinstance(name, str):
            path = (paths.folder / name).resolve()
            if path == results or any(path.is_relative_to(results / own) for own in RESERVED):
                raise InputError(source, f"results_dir holds the {what}", fix)


def template_path(folder: Path, reference: Reference | None) -> Path:
    own = folder / chain.FILE
    return reference.template_path if reference and not own.exists() else own


def schema_location(folder: Path, config: Config, reference: Reference | None = None) -> str:
    if reference and not config.schema_location:
        return str(reference.schema_path)
    location = config.schema_location or os.environ.get("SOMA_SCHEMA_PATH")
    if not location:
        fix = "Set `schema`, or SOMA_SCHEMA_PATH. `schemalift init DIR` makes a new study."
        raise InputError(folder / FILE, "no schema is named", fix)
    return location if is_url(location) else str(folder / Path(location).expanduser())


def _load_gold(
    folder: Path,
    config: Config,
    papers: Mapping[str, corpus.Paper],
    schema: Schema,
    reference: Reference | None,
) -> tuple[dict[str, Gold], tuple[Path, ...], list[str]]:
    """Gold by paper, the files it came from, and what the user should hear of it."""
    if reference:
        unmatched = [name for name in reference.gold if name not in papers]
        return reference.gold, reference.files, [*_note("Labels for no paper", unmatched)]
    gold: dict[str, Gold] = {}
    read: list[Path] = []
    notes: list[str] = []
    if config.gold == "gold" and not (folder / "gold").exists():
        notes.append("There is no gold/ folder.")
    elif config.gold:
        found = find_gold(folder / config.gold, papers, schema)
        gold, read = dict(found.gold), list(found.files)
        named = {Path(paper.gold).name for paper in papers.values() if paper.gold}
        unmatched = [name for name in found.unmatched if Path(name).name not in named]
        notes.extend(_note("Gold for no paper", unmatched))
    for paper in papers.values():
        if paper.gold and not config.reference_model:
            gold[paper.name] = load_gold(folder / paper.gold, schema)
            read.append(folder / paper.gold)
    return gold, tuple(read), notes


def _scoring(folder: Path, config: Config) -> ScoringSettings:
    if not config.synonyms:
        return config.scoring
    synonyms = (*config.scoring.synonyms, *load_synonyms(folder / config.synonyms))
    return config.scoring.model_copy(update={"synonyms": synonyms})


def _note(what: str, names: list[str]) -> Iterator[str]:
    if names:
        more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
        yield f"{what}: {', '.join(names[:_MOST_NAMED])}{more}."
