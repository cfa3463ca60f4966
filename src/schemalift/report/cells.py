"""The list of cells and what each shows when opened, as data for the page's script."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from schemalift.models.records import Prompt
from schemalift.papers.document import Document
from schemalift.record import Data
from schemalift.report.blocks import Blocks
from schemalift.report.records import CellDetail, Exchange
from schemalift.report.tally import Tally
from schemalift.scoring.records import Fact
from schemalift.study.cell import Cell
from schemalift.study.paths import Paths
from schemalift.tables.costs import cell_totals
from schemalift.tables.records import CellResult, Run
from schemalift.tables.rows import System
from schemalift.tables.scores import by_system, metric_values
from schemalift.tables.wording import dollars, metric_label

_FULL = 0.995
"""Past this share of the budget, no further cell is tried."""


class CellPacker:
    """Packs cells into `blocks` until `budget` bytes are used."""

    def __init__(self, run: Run, documents: Mapping[str, Document], budget: int) -> None:
        self.run = run
        self.documents = documents
        self.budget = budget
        self.blocks = Blocks()
        self.results = [result for group in by_system(run).values() for result in group]
        self.left_out = 0

    def add_index(self, metrics: Sequence[str]) -> None:
        """The list's rows. `metrics` starts with the one that the list shows."""
        modes = {result.cell.text for result in self.results}
        usual_mode = modes.pop() if len(modes) == 1 else Cell._field_defaults["text"]
        paths = Paths(Path(), Path(), usual_mode)
        rows = [self._row(result, metrics, paths) for result in self.results]
        self.blocks.add("cell-index", {"metrics": list(map(metric_label, metrics)), "cells": rows})

    def add_details(self, detail: Callable[[Cell], CellDetail | None], tally: Tally) -> None:
        """Read each cell once, and let it go before the next. Papers with gold get room first."""
        numbers = defaultdict(list)
        for number, result in enumerate(self.results):
            numbers[result.cell.paper].append(number)
        with_gold = {name for name, paper in self.run.papers.items() if paper.has_gold}
        for place, name in enumerate(sorted(numbers, key=lambda n: (n not in with_gold, n))):
            document = self.documents.get(name)
            paper = _Paper(f"p{place}", document.text if document else "")
            for number in numbers[name]:
                result = self.results[number]
                if found := detail(result.cell):
                    tally.add(result, found)
                    self.left_out += not self._add_cell(number, found, paper)
            if paper.passages:
                self.blocks.add(paper.block, list(paper.passages))

    def _add_cell(self, number: int, detail: CellDetail, paper: "_Paper") -> bool:
        if self.blocks.size + paper.size > _FULL * self.budget:
            return False
        blocks, passages = len(self.blocks.packed), len(paper.passages)
        self.blocks.add(f"c{number}", self._content(detail, paper))
        fits = self.blocks.size + paper.size <= self.budget
        if not fits:
            self.blocks.keep_first(blocks)
            paper.keep_first(passages)
        return fits

    def _row(self, result: CellResult, metrics: Sequence[str], paths: Paths) -> Data:
        values, totals = metric_values(result), cell_totals(self.run, [result])
        return {
            "paper": result.cell.paper,
            "model": result.cell.model,
            "level": System.of(result.cell).setting,
            "repeat": result.cell.repeat,
            "status": result.status,
            "message": result.message,
            "parts": result.parts,
            "scores": [round(values[name], 4) if name in values else None for name in metrics],
            "cost": dollars(totals.cost_usd),
            "tokens": [totals.input_tokens, totals.output_tokens],
            "ms": totals.duration_ms,
            "dropped": sorted({name for call in result.calls for name in call.dropped_options}),
            "files": [
                paths.extraction(result.cell).as_posix(),
                paths.workings(result.cell).as_posix(),
            ],
        }

    def _content(self, detail: CellDetail, paper: "_Paper") -> Data:
        # Deflate looks back 32 KB, so the extraction follows the reply that it repeats.
        return {
            "exchanges": [self._exchange(exchange, paper) for exchange in detail.exchanges],
            "extraction": _spelled(detail.extraction),
            "facts": _fact_columns(detail.score.facts, paper) if detail.score else None,
            "details": _spelled(detail.score.details) if detail.score else {},
            "gold": None if detail.gold is None else self.blocks.share(_spelled(detail.gold)),
            "checks": _checks(detail, paper),
            "passages": paper.block,
            "notes": detail.notes,
        }

    def _exchange(self, exchange: Exchange, paper: "_Paper") -> Data:
        prompt = exchange.prompt
        return {
            "step": exchange.step,
            "model": exchange.model,
            "system": prompt.system and self.blocks.share(prompt.system),
            "prompt": [self.blocks.share(piece) for piece in _pieces(prompt, paper.text)],
            "schema": self.blocks.share(prompt.response_schema) if prompt.response_schema else "",
            "reply": exchange.reply,
        }


class _Paper:
    """What the cells of one paper have in common: its text and the passages that they quote."""

    def __init__(self, block: str, text: str) -> None:
        self.block = block
        self.text = text
        self.passages: dict[str, int] = {}
        self.size = 0

    def passage(self, text: str) -> int | None:
        if text and text not in self.passages:
            self.passages[text] = len(self.passages)
            self.size += len(text)
        return self.passages.get(text)

    def keep_first(self, count: int) -> None:
        while len(self.passages) > count:
            self.size -= len(self.passages.popitem()[0])


def _pieces(prompt: Prompt, paper_text: str) -> list[str]:
    """The prompt, cut so that the context and the paper are each stored once."""
    body = prompt.body.partition(paper_text) if paper_text else (prompt.body,)
    return [piece for piece in (prompt.shared, *body) if piece]


def _fact_columns(facts: Sequence[Fact], paper: _Paper) -> dict[str, list[Data]]:
    """Like values stand together in a column, where they compress far better than in rows."""
    columns = {name: [getattr(fact, name) for fact in facts] for name in Fact.model_fields}
    return {**columns, "passage": [paper.passage(fact.passage) for fact in facts]}


def _checks(detail: CellDetail, paper: _Paper) -> Data:
    if detail.checks is None:
        return None
    return {
        "problems": [[each.kind, each.path, each.message] for each in detail.checks.problems],
        "grounding": [
            [each.path, each.value, each.page, paper.passage(each.passage)]
            for each in detail.checks.grounding
        ],
    }


def _spelled(data: Data) -> Data:
    """Scalars as text, since a browser would round a long number and cannot read NaN."""
    if isinstance(data, dict):
        return {str(key): _spelled(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [_spelled(item) for item in data]
    if isinstance(data, bool):
        return str(data).lower()
    return None if data is None else str(data)
