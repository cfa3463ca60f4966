"""Synthetic runs, for tests of the tables, the report and comparisons."""

import random
from itertools import product

from schemalift.models.records import Usage
from schemalift.scoring.records import Counts
from schemalift.study.cell import Cell
from schemalift.tables.records import Call, CellResult, PaperInfo, Run

LEVELS = ("baseline", "class_names", "full_classes", "with_enums")
FACTS = 100


def result(cell, score, *, status="success", cost=0.01, local=False, **fields):
    """One cell in which every score is `score`; None stands for no gold.

    `metrics` adds to the defaults; any other field replaces its default.
    """
    if status == "error":
        return CellResult(cell=cell, status=status, **fields)
    names = ("precision", "recall", "f1", "fact_recall")
    metrics = dict.fromkeys(names, score) | {"schema_valid": 1.0, "grounded": 0.5}
    call = Call(
        step="extract",
        model=cell.model,
        key=repr(cell),
        usage=Usage(input_tokens=1000, output_tokens=100),
        duration_ms=2000,
        cost_usd=cost,
        local=local,
    )
    made = {"calls": (call,), "metrics": metrics | fields.pop("metrics", {})}
    if score is not None:
        counts = Counts(correct=round(score * FACTS), extracted=FACTS, gold=FACTS)
        made |= {"counts": counts, "by_class": {"Assay": counts}, "by_slot": {"Assay.dose": counts}}
    return CellResult(cell=cell, status=status, **(made | fields))


def run_of(results, *, splits=None, **fields):
    """A run of these cells, with papers, models and levels in order of first use."""
    levels = tuple(dict.fromkeys(each.cell.level for each in results))
    scored = {each.cell.paper for each in results if each.counts}
    papers = {
        paper: PaperInfo(
            path=f"papers/{paper}.pdf",
            has_gold=paper in scored,
            split=(splits or {}).get(paper, ""),
        )
        for paper in dict.fromkeys(each.cell.paper for each in results)
    }
    made = {
        "papers": papers,
        "models": tuple(dict.fromkeys(each.cell.model for each in results)),
        "levels": levels,
        "level_parents": dict(zip(levels[1:], levels, strict=False)),
        "context_tokens": {level: 500 * place for place, level in enumerate(levels)},
        "signature": "scorer:1",
    }
    return Run(cells=tuple(results), **(made | fields))


def scored_run(scores, *, costs=None, **fields):
    """A run from `{(model, level): [score of paper p0, of p1, ...]}`."""
    results = [
        result(Cell(f"p{place}", model, level), score, cost=(costs or {}).get(model, 0.01))
        for (model, level), by_paper in scores.items()
        for place, score in enumerate(by_paper)
    ]
    return run_of(results, **fields)


def random_run(papers=6, models=2, levels=LEVELS, *, repeats=1, seed=0, **fields):
    """Seeded Beta(4, 3) scores, the same in law for every system."""
    rng = random.Random(seed)
    grid = product(range(papers), range(models), levels, range(1, repeats + 1))
    results = [
        result(Cell(f"p{paper}", f"m{model}", level, repeat), rng.betavariate(4, 3))
        for paper, model, level, repeat in grid
    ]
    return run_of(results, **fields)
