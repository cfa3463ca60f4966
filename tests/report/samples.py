"""Made-up runs, with the details and documents that a report needs beside them."""

import itertools
import random

from schemalift.checks.extraction import Checks
from schemalift.checks.records import Problem
from schemalift.models.records import Prompt, Usage
from schemalift.papers.document import Document, Page, Repair
from schemalift.report.page import write_report
from schemalift.report.records import CellDetail, Exchange
from schemalift.scoring.grounding import Grounded
from schemalift.scoring.records import Counts, Fact, Score
from schemalift.study.cell import Cell
from schemalift.tables.analysis import analyse
from schemalift.tables.records import Call, CellResult, PaperInfo, Run

LEVELS = ("baseline", "class_names", "full_classes", "with_enums")
PIXEL = (
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlE"
    "QVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)


def make_run(
    models=("lab/small", "lab/large"),
    papers=("p1", "p2", "p3"),
    levels=LEVELS[:2],
    slots=("Assay.dose", "Assay.unit"),
    *,
    gold=True,
    price=0.01,
    steps=("extract",),
    statuses=(),
    **fields,
):
    """Later models and levels score higher. `statuses` are those of the first cells."""
    rng = random.Random(0)
    cells = []
    grid = itertools.starmap(Cell, itertools.product(papers, models, levels))
    for cell, status in itertools.zip_longest(grid, statuses, fillvalue="success"):
        if status == "error":
            cells.append(CellResult(cell=cell, status=status, message="The provider timed out."))
            continue
        rank, depth = models.index(cell.model), levels.index(cell.level)
        skill = 0.2 + 0.4 * rank / len(models) + 0.1 * depth + rng.uniform(-0.08, 0.08)
        by_slot = {
            slot: Counts(correct=sum(rng.random() < skill for _ in range(9)), extracted=9, gold=9)
            for slot in slots
        }
        total = sum(by_slot.values(), Counts())
        scored = {
            "counts": total,
            "by_slot": by_slot,
            "by_class": {slot.partition(".")[0]: counts for slot, counts in by_slot.items()},
        }
        scores = Score(total=total, values=total).metrics() if gold else {}
        calls = tuple(
            Call(
                step=step,
                model=cell.model,
                key=f"{cell}{step}",
                usage=Usage(input_tokens=1000 * (1 + depth), output_tokens=100),
                duration_ms=1000 * (1 + rank + depth),
                cost_usd=None if price is None else price * (1 + rank) ** 2 * (1 + depth),
            )
            for step in steps
        )
        cells.append(
            CellResult(
                cell=cell,
                status=status,
                metrics={**scores, "grounded": skill, "known_keys": min(1, 0.4 + 0.3 * depth)},
                schema_errors={"unknown_key": 2},
                calls=calls,
                **(scored if gold else {}),
            )
        )
    return Run(
        cells=tuple(cells),
        papers={paper: PaperInfo(path=f"{paper}.pdf", has_gold=gold) for paper in papers},
        models=tuple(models),
        levels=tuple(levels),
        level_parents={level: below for below, level in itertools.pairwise(levels)},
        context_tokens={level: 2000 * depth for depth, level in enumerate(levels)},
        **fields,
    )


def paper_text(paper):
    return f"Cells of {paper} were given 2 µM of the drug."


def make_documents(run, **fields):
    repair = Repair(kind="symbol", before="m", after="µ", count=3, page=1, crop=PIXEL)
    fields = {"repairs": (repair,), **fields}
    return {
        paper: Document(pages=(Page(number=1, text=paper_text(paper)),), **fields)
        for paper in run.papers
    }


def make_prompt(cell):
    body = f"Extract.\n\n## Source Text\n\n{paper_text(cell.paper)}\n"
    return Prompt(system="You extract.", shared=f"Context of {cell.level}.\n\n", body=body)


def make_detail(cell, *, reply=None, slot="dose", gold=True, details=None):
    paths = {"gold_path": f"assays[0].{slot}", "extracted_path": f"assays[0].{slot}"}
    facts = (
        Fact(class_name="Assay", slot="unit", verdict="correct", gold="µM", extracted="µM"),
        Fact(
            class_name="Assay",
            slot=slot,
            verdict="wrong_value",
            gold="2",
            extracted="20",
            reason="the numbers differ",
            page=1,
            passage=paper_text(cell.paper),
            **paths,
        ),
    )
    score = Score(
        total=Counts(correct=1, extracted=2, gold=2),
        by_source={"paper": Counts(correct=1, gold=4), "none": Counts(gold=2)},
        facts=facts,
        details=details or {},
    )
    path = paths["extracted_path"]
    checks = Checks(
        problems=(Problem(kind="number_not_in_paper", path=path, message="20 is not there"),),
        grounding=(Grounded(path=path, value="20", kind="number", page=None, passage=""),),
    )
    reply = f"{cell.model} on {cell.paper} at {cell.level}" if reply is None else reply
    exchange = Exchange(step="extract", model=cell.model, prompt=make_prompt(cell), reply=reply)
    return CellDetail(
        gold={"assays": [{slot: 2, "unit": "µM"}]} if gold else None,
        extraction={"assays": [{slot: 20, "unit": "µM"}]},
        score=score if gold else None,
        checks=checks,
        exchanges=(exchange,),
    )


def write(folder, run, detail=make_detail, documents=None):
    """The path of the report, with its figures in `folder`/figures."""
    failed = {result.cell for result in run.cells if result.status == "error"}
    path = folder / "report.html"
    write_report(
        run,
        analyse(run),
        lambda cell: None if cell in failed else detail(cell),
        make_documents(run) if documents is None else documents,
        path,
        folder / "figures",
    )
    return path
