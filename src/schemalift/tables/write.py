"""The files that a run leaves in results/."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeAlias, get_args

from schemalift import files
from schemalift.parsing.datafile import dump_yaml
from schemalift.record import Record
from schemalift.scoring.records import Counts
from schemalift.study.cell import Cell, default_text_mode
from schemalift.tables.costs import cell_totals
from schemalift.tables.records import CellResult, Run, Status
from schemalift.tables.rows import AXES, SPLITS, Analysis, Contrast, SlotRow, StepRow, SummaryRow
from schemalift.tables.scores import SCORES, by_system, metric_names, metric_values
from schemalift.tables.summary import MACRO_MEASURES
from schemalift.tables.tsv import write_tsv

Row: TypeAlias = dict[str, object]

_CELL_START = (
    *("paper", "model", "level", "repeat", "status", "precision", "recall", "f1", "fact_recall"),
    *("input_tokens", "output_tokens", "cost_usd", "duration_ms", "prompt", "text"),
)
_COUNTS = {"correct_facts": "correct", "extracted_facts": "extracted", "gold_facts": "gold"}
_USAGE = ("input_tokens", "output_tokens", "cost_usd", "duration_ms", "tokens_per_second")
_BOUNDS = ("low", "high")
_CONTRAST_COLUMNS = (
    *("metric", "axis", "a", "b", *AXES, "papers", "mean_a", "mean_b", "difference", *_BOUNDS),
    *("p", "p_permutation", "p_holm", "settled", "wins", "ties", "losses", "papers_needed"),
    *("gain_per_1k_tokens", "same_prompt", "family"),
)


def write_tables(run: Run, analysis: Analysis, folder: Path) -> None:
    """Write cells.tsv, summary.tsv, contrasts.tsv, slots.tsv and steps.tsv."""
    metrics = metric_names(run)
    kinds = sorted({kind for result in run.cells for kind in result.schema_errors})
    splits = SPLITS if any(paper.split for paper in run.papers.values()) else ()
    tables = {
        "cells": (_cell_columns(metrics), list(_cell_rows(run))),
        "summary": (
            _summary_columns(metrics, kinds, splits),
            [_summary_row(run, analysis, row, kinds) for row in analysis.summary],
        ),
        "contrasts": (
            (*_CONTRAST_COLUMNS, *_crossed(splits, ("difference", *_BOUNDS, "papers"))),
            [_contrast_row(contrast) for contrast in analysis.contrasts],
        ),
        "slots": (
            (*AXES, "class", "slot", *MACRO_MEASURES, *_COUNTS),
            [_slot_row(row) for row in (*analysis.classes, *analysis.slots)],
        ),
        "steps": (tuple(StepRow.model_fields), [dict(row) for row in analysis.steps]),
    }
    measure = f"agreement with {run.reference_model}" if run.reference_model else "accuracy"
    for name, (columns, rows) in tables.items():
        write_tsv(
            folder / f"{name}.tsv",
            (*columns, "measure", "signature"),
            ([*map(row.get, columns), measure, run.signature] for row in rows),
        )


def write_run_metadata(run: Run, level: str, path: Path) -> None:
    """The cells of one level whose other axes are at their defaults."""
    text = default_text_mode([each.cell.text for each in run.cells])
    defaults = {Cell(each.cell.paper, each.cell.model, level, text=text) for each in run.cells}
    results = sorted((each for each in run.cells if each.cell in defaults), key=lambda r: r.cell)
    # The newest reply dates the file, so that rebuilding a study leaves it as it was.
    newest = max((call.created for result in results for call in result.calls), default="")
    metadata = {
        "level": level,
        "timestamp": newest or datetime.now(UTC).isoformat(timespec="seconds"),
        "runs": [_metadata_entry(run, result) for result in results],
    }
    files.write_text(path, dump_yaml(metadata))


def _metadata_entry(run: Run, result: CellResult) -> Row:
    totals = cell_totals(run, [result])
    return {
        "paper_slug": result.cell.paper,
        "pdf_path": run.papers[result.cell.paper].path,
        "model": result.cell.model,
        "status": result.status,
        "input_tokens": totals.input_tokens,
        "output_tokens": totals.output_tokens,
        "duration_ms": totals.duration_ms,
    }


def _cell_columns(metrics: Sequence[str]) -> tuple[str, ...]:
    rest = (*_COUNTS, "schema_errors", "tokens_per_second", "split", "parts", "dropped_options")
    return tuple(dict.fromkeys((*_CELL_START, *metrics, *rest, "message")))


def _cell_rows(run: Run) -> Iterator[Row]:
    results = [result for group in by_system(run).values() for result in group]
    for result in sorted(results, key=lambda result: result.cell.paper):
        dropped = {option for call in result.calls for option in call.dropped_options}
        errors = sorted(result.schema_errors.items())
        yield {
            **metric_values(result),
            **result.cell._asdict(),
            **cell_totals(run, [result])._asdict(),
            **_counts(result.counts),
            "status": result.status,
            "schema_errors": " ".join(f"{kind}:{number}" for kind, number in errors),
            "split": run.papers[result.cell.paper].split,
            "parts": result.parts,
            "dropped_options": " ".join(sorted(dropped)),
            "message": result.message,
        }


def _summary_columns(
    metrics: Sequence[str], kinds: Sequence[str], splits: Sequence[str]
) -> tuple[str, ...]:
    return (
        *(*AXES, "complete", "cells", "papers", "metric", "mean", *_BOUNDS, "median"),
        *("tied_for_best", "beats_baseline", "margin", "margin_low", "margin_high"),
        *(f"{metric}{end}" for metric in metrics for end in ("", "_low", "_high")),
        *_crossed(("micro", "class_macro", "slot_macro"), MACRO_MEASURES),
        *_crossed(splits, ("mean", *_BOUNDS, "papers")),
        *_crossed(("wrong_paper",), SCORES),
        *("context_tokens", "gain_per_1k_tokens", "cost_per_cell", *_USAGE),
        *get_args(Status),
        *_crossed(("schema_errors",), kinds),
    )


def _summary_row(run: Run, analysis: Analysis, row: SummaryRow, kinds: Sequence[str]) -> Row:
    fields: Row = {
        **dict(row),
        **row.system._asdict(),
        **row.macro,
        **dict(row.scores.get(analysis.metric, ())),
        **{status: row.statuses.get(status, 0) for status in get_args(Status)},
        **{f"schema_errors_{kind}": row.schema_errors.get(kind, 0) for kind in kinds},
        **{f"wrong_paper_{metric}": floor for metric, floor in run.wrong_paper_floor.items()},
        **{f"micro_{name}": getattr(row.micro, name, None) for name in MACRO_MEASURES},
        **_prefixed("margin", row.margin),
        "complete": analysis.complete,
        "metric": analysis.metric,
        "tied_for_best": row.best if analysis.best and row.ranked else None,
        "beats_baseline": row.beats_baseline,
        "margin": row.margin.difference if row.margin else None,
    }
    for metric, mean in row.scores.items():
        fields |= {metric: mean.mean, f"{metric}_low": mean.low, f"{metric}_high": mean.high}
    for split, mean in row.by_split.items():
        fields |= _prefixed(split, mean)
    return fields


def _contrast_row(contrast: Contrast) -> Row:
    fields: Row = {
        **dict(contrast),
        **dict(contrast.test),
        **contrast.a._asdict(),
        contrast.axis: None,
        "a": getattr(contrast.a, contrast.axis),
        "b": getattr(contrast.b, contrast.axis),
    }
    for split, test in contrast.by_split.items():
        fields |= _prefixed(split, test)
    return fields


def _slot_row(row: SlotRow) -> Row:
    measures = {name: getattr(row.counts, name) for name in MACRO_MEASURES}
    names = {"class": row.class_name, "slot": row.slot}
    return {**row.system._asdict(), **names, **measures, **_counts(row.counts)}


def _counts(counts: Counts | None) -> Row:
    return {column: getattr(counts, field, None) for column, field in _COUNTS.items()}


def _prefixed(prefix: str, record: Record | None) -> Row:
    return {f"{prefix}_{name}": value for name, value in record or ()}


def _crossed(prefixes: Sequence[str], names: Sequence[str]) -> list[str]:
    return [f"{prefix}_{name}" for prefix in prefixes for name in names]
