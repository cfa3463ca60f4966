"""The report's size, the CPU time to write it, and the time that Chromium takes to open it.

    python benchmarks/report_size.py [--keep FOLDER]

Each case is written by a new process, so its time includes importing Altair. The studies are
made up and seeded: words follow a Zipf distribution, and every reply has values of its own.
"""

import argparse
import itertools
import json
import multiprocessing
import random
import resource
import shutil
import string
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from schemalift.models.records import Prompt, Usage
from schemalift.papers.document import Document, Page
from schemalift.report.records import CellDetail, Exchange
from schemalift.scoring.records import Counts, Fact, Score
from schemalift.study.cell import Cell
from schemalift.tables.analysis import analyse
from schemalift.tables.records import Call, CellResult, PaperInfo, Run

LEVELS = ("baseline", "class_names", "full_classes", "with_enums")
MODELS = tuple(f"lab/model-{number}" for number in range(5))
SLOTS = ("name", "method", "condition", "value", "unit", "description")


class Case(NamedTuple):
    name: str
    cells: int
    context_bytes: int
    paper_bytes: int
    objects: int
    """In each extraction and in gold, with six facts to an object."""


CASES = (
    Case("small", 480, 2_000, 1_500, 2),
    Case("small", 1_000, 2_000, 1_500, 2),
    Case("small", 10_000, 2_000, 1_500, 2),
    Case("SOMA-sized", 1_000, 85_000, 60_000, 50),
)

_spelling = random.Random(0)
WORDS = [
    "".join(_spelling.choices(string.ascii_lowercase, k=_spelling.randint(2, 9)))
    for _ in range(5000)
]
ZIPF = list(itertools.accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))


def words(rng: random.Random, count: int) -> str:
    return " ".join(rng.choices(WORDS, cum_weights=ZIPF, k=count))


@lru_cache(maxsize=16)
def text(seed: str, size: int) -> str:
    return words(random.Random(seed), size // 4)[:size]


def made_up_objects(seed: str, count: int) -> list[dict[str, str]]:
    rng = random.Random(seed)
    lengths = dict(zip(SLOTS, (6, 8, 6, 1, 1, 50), strict=True))
    return [
        {slot: words(rng, length) for slot, length in lengths.items()}
        | {"value": f"{rng.uniform(0, 500):.2f}"}
        for _ in range(count)
    ]


def made_up_detail(case: Case, cell: Cell, paper: str) -> CellDetail:
    """Each description is the model's own; of the other values, half are gold's."""
    rng = random.Random(repr(cell))
    gold = made_up_objects(cell.paper, case.objects)
    extracted = made_up_objects(repr(cell), case.objects)
    facts = []
    for at, (wanted, got) in enumerate(zip(gold, extracted, strict=True)):
        for place, slot in enumerate(SLOTS):
            correct = slot != "description" and rng.random() < 0.5
            got[slot] = wanted[slot] if correct else got[slot]
            start = (at * len(SLOTS) + place) * 197 % (len(paper) - 200)
            facts.append(
                Fact(
                    class_name=f"Assay{at % 12}",
                    slot=slot,
                    verdict="correct" if correct else "wrong_value",
                    gold=wanted[slot],
                    extracted=got[slot],
                    gold_path=f"assays[{at}].{slot}",
                    extracted_path=f"assays[{at}].{slot}",
                    reason="" if correct else "the values differ",
                    page=1 + start // 4000,
                    passage=paper[start : start + 200],
                )
            )
    context = text(cell.level, case.context_bytes)
    prompt = Prompt(system="Extract.", shared=context, body=f"## Source Text\n\n{paper}")
    reply = json.dumps({"assays": extracted}, indent=2)
    return CellDetail(
        gold={"assays": gold},
        extraction={"assays": extracted},
        score=Score(total=Counts(), facts=tuple(facts)),
        exchanges=(Exchange(step="extract", model=cell.model, prompt=prompt, reply=reply),),
    )


def made_up_run(case: Case) -> Run:
    rng = random.Random(1)
    papers = [f"paper{number}" for number in range(case.cells // len(MODELS) // len(LEVELS))]
    cells = []
    for cell in itertools.starmap(Cell, itertools.product(papers, MODELS, LEVELS)):
        names = [f"Assay{at % 12}.{slot}" for at in range(case.objects) for slot in SLOTS]
        slots = {name: Counts(correct=rng.randint(0, 4), extracted=4, gold=4) for name in names}
        total = sum(slots.values(), Counts())
        call = Call(
            step="extract",
            model=cell.model,
            key=repr(cell),
            usage=Usage(input_tokens=30_000, output_tokens=8_000),
            duration_ms=10_000,
            cost_usd=rng.uniform(0.01, 0.02) * (1 + MODELS.index(cell.model)),
        )
        cells.append(
            CellResult(
                cell=cell,
                status=rng.choices(("success", "repaired", "truncated"), (18, 1, 1))[0],
                metrics=Score(total=total, values=total).metrics() | {"grounded": rng.random()},
                counts=total,
                by_slot=slots,
                by_class={name.partition(".")[0]: counts for name, counts in slots.items()},
                calls=(call,),
            )
        )
    return Run(
        cells=tuple(cells),
        papers={paper: PaperInfo(path=paper, has_gold=True) for paper in papers},
        models=MODELS,
        levels=LEVELS,
        level_parents={level: below for below, level in itertools.pairwise(LEVELS)},
        context_tokens={level: 5000 * at for at, level in enumerate(LEVELS)},
    )


def write(case: Case, path: Path) -> tuple[float, float, int]:
    """CPU seconds less those spent making data up, MB of memory added, and a reply's bytes."""
    run = made_up_run(case)
    analysis = analyse(run)
    documents = {
        paper: Document(pages=(Page(number=1, text=text(paper, case.paper_bytes)),))
        for paper in run.papers
    }
    making, reply_bytes = 0.0, 0

    def detail(cell: Cell) -> CellDetail:
        nonlocal making, reply_bytes
        began = time.thread_time()
        made = made_up_detail(case, cell, documents[cell.paper].text)
        reply_bytes = len(made.exchanges[0].reply)
        making += time.thread_time() - began
        return made

    memory, began = _peak_mb(), time.process_time()
    from schemalift.report.page import write_report

    write_report(run, analysis, detail, documents, path, path.with_suffix(""))
    return time.process_time() - began - making, _peak_mb() - memory, reply_bytes


def _peak_mb() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def open_times(path: Path) -> str:
    """Seconds until the list of cells is drawn, then until a clicked cell is."""
    chromium = shutil.which("chromium")
    if not chromium:
        return "no chromium on PATH"
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page(offline=True)
        tools = page.context.new_cdp_session(page)
        tools.send("Performance.enable")
        began = time.perf_counter()
        page.goto(path.resolve().as_uri())
        page.wait_for_selector("#cell-list a")
        opening = time.perf_counter() - began
        used = {
            each["name"]: each["value"] for each in tools.send("Performance.getMetrics")["metrics"]
        }
        began = time.perf_counter()
        page.evaluate("location.hash = '#cell-0'")
        page.wait_for_selector("#verdicts td")
        return (
            f"opens in {opening:.2f} s ({used['ProcessTime']:.2f} s of the tab's CPU), "
            f"a cell in {time.perf_counter() - began:.2f} s"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, help="write the reports into this folder")
    keep = parser.parse_args().keep
    with tempfile.TemporaryDirectory() as scratch:
        for case in CASES:
            path = (keep or Path(scratch)) / f"{case.name}-{case.cells}.html"
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
                seconds, memory, reply_bytes = process.submit(write, case, path).result()
            held = path.read_text(encoding="utf-8").count('<script type="text/plain" id="c') - 1
            print(
                f"{case.cells:,} {case.name} cells ({reply_bytes / 1000:.1f} KB replies): "
                f"{path.stat().st_size / 1e6:.1f} MB holding {held:,} cells in full, "
                f"{seconds:.1f} s of CPU, {memory:.0f} MB of memory added; {open_times(path)}",
                flush=True,
            )


if __name__ == "__main__":
    main()
