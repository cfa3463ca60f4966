"""Checks that need more than one of a study's files."""

from collections.abc import Collection
from difflib import get_close_matches

from schemalift.checks.extraction import METRICS
from schemalift.errors import InputError
from schemalift.scoring.records import Counts, Score
from schemalift.spelling import suggest
from schemalift.study import chain
from schemalift.study.cell import AGREEMENTS
from schemalift.study.config import FILE
from schemalift.study.study import Study
from schemalift.tables.contrasts import check_contrasts
from schemalift.tables.rows import Axis


def check_consistency(study: Study, every_paper: Collection[str]) -> None:
    config, source = study.config, study.folder / FILE
    if config.reference_level and config.reference_level not in study.levels:
        cause = f"reference_level '{config.reference_level}' is not among the levels"
        raise InputError(source, cause, suggest(config.reference_level, study.levels))
    for paper in study.overrules:
        if paper not in every_paper:
            overrules = study.folder / str(config.overrules)
            raise InputError(overrules, f"there is no paper '{paper}'", suggest(paper, every_paper))
    study.scoring.check_slots(study.schema_model, str(source))
    _check_steps(study)
    _check_providers(study)
    _check_metrics(study)
    # With --level or --model, a named contrast may well lie outside this run.
    if not study.is_narrowed:
        axes: dict[Axis, Collection[str]] = {"model": study.rows, "level": study.levels}
        check_contrasts(config.statistics, {**axes, "prompt": study.chains, "text": config.text})


def _check_providers(study: Study) -> None:
    """A limit may name a provider that this run does not use, but not a near miss of one."""
    limits = study.config.max_in_flight
    if isinstance(limits, int):
        return
    for name in limits:
        unset = [provider for provider in study.in_flight if provider not in limits]
        if name not in study.in_flight and get_close_matches(name.lower(), unset, n=1):
            cause = f"max_in_flight names '{name}', which is no provider of these models"
            raise InputError(study.folder / FILE, cause, suggest(name, unset))


def _check_metrics(study: Study) -> None:
    # Claims and labels add metrics of their own, which only a score can list.
    if study.reference:
        return
    known = [*Score(total=Counts()).metrics(), *METRICS, *AGREEMENTS]
    for name in filter(None, (study.config.primary_metric, *study.config.statistics.metrics)):
        if name not in known:
            raise InputError(
                study.folder / FILE, f"there is no metric '{name}'", suggest(name, known)
            )


def _check_steps(study: Study) -> None:
    enforced = [name for name, level in study.levels.items() if level.enforced]
    for steps in study.chains.values():
        for step in steps:
            if step.model in study.extractors:
                cause = f"step '{step.name}' names '{step.model}', which is no model"
                raise InputError(study.folder / chain.FILE, cause, "Name a model.")
        last = steps[-1].model
        for name in (last,) if last else study.rows:
            if enforced and name in study.models and not study.models[name].supports_schema:
                cause = f"'{name}' cannot be held to a schema, as the level '{enforced[0]}' needs"
                fix = "Leave one of them out. For a gateway, set `supports_schema: true`."
                raise InputError(study.folder / FILE, cause, fix)
