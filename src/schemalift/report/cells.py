"""The list of cells and what each shows when opened, as data for the page's script."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from schemalift.checks.extraction import Checks
from schemalift.models.records import Prompt
from schemalift.papers.document import Document
from schemalift.record import Data
from schemalift.report.blocks import Blocks
from schemalift.report.quotes import Quotes, spelled
from schemalift.report.records import CellDetail, Exchange
from schemalift.report.table import heading
from schemalift.report.tally import Tally
from schemalift.scoring.records import Fact
from schemalift.study.cell import Cell
from schemalift.study.paths import Paths
from schemalift.tables.costs import cell_totals
from schemalift.tables.records import CellResult, Run
from schemalift.tables.rows import System
from schemalift.tables.scores import by_system, metric_values
from schemalift.tables.wording import dollars

_FULL = 0.995
"""Past this share of the budget, no further cell is tried."""


class _Paper(NamedTuple):
    """What the cells of one paper have in common."""

    text: str
    quotes: Quotes
    """Its passages, gold's values and the paths of facts."""
    block: str
    """The block that will hold `quotes`."""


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
        self.blocks.add("cell-index", {"metrics": list(map(heading, metrics)), "cells": rows})

    def add_details(self, detail: Callable[[Cell], CellDetail | None], tally: Tally) -> None:
        """Read each cell once, and let it go before the next. Papers with gold get room first."""
        numbers = defaultdict(list)
        for number, result in enumerate(self.results):
            numbers[result.cell.paper].append(number)
        with_gold = {name for name, paper in self.run.papers.items() if paper.has_gold}
        for place, name in enumerate(sorted(numbers, key=lambda n: (n not in with_gold, n))):
            text = self.documents[name].text if name in self.documents else ""
            paper = _Paper(text, Quotes(text), f"p{place}")
            for number in numbers[name]:
                result = self.results[number]
                if found := detail(result.cell):
                    tally.add(result, found)
                    self.left_out += not self._add_cell(number, found, paper)
            if paper.quotes.entries:
                self.blocks.add(paper.block, paper.quotes.entries)

    def _add_cell(self, number: int, detail: CellDetail, paper: _Paper) -> bool:
        if self.blocks.size + paper.quotes.size > _FULL * self.budget:
            return False
        blocks, quotes = len(self.blocks.packed), len(paper.quotes.entries)
        self.blocks.add(f"c{number}", self._content(detail, paper))
        fits = self.blocks.size + paper.quotes.size <= self.budget
        if not fits:
            self.blocks.keep_first(blocks)
            paper.quotes.keep_first(quotes)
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

    def _content(self, detail: CellDetail, paper: _Paper) -> Data:
        replies = Quotes("".join(exchange.reply for exchange in detail.exchanges))
        score = detail.score
        return {
            "exchanges": [self._exchange(exchange, paper) for exchange in detail.exchanges],
            "extraction": spelled(detail.extraction, replies),
            "facts": _fact_columns(score.facts, replies, paper.quotes) if score else None,
            "checks": _checks(detail.checks, replies, paper.quotes) if detail.checks else None,
            "replyQuotes": replies.entries,
            "paperQuotes": paper.block,
            "paper": self.blocks.share(paper.text),
            "gold": None if detail.gold is None else self.blocks.share(spelled(detail.gold)),
            "details": spelled(score.details) if score else {},
            "notes": detail.notes,
        }

    def _exchange(self, exchange: Exchange, paper: _Paper) -> Data:
        prompt = exchange.prompt
        return {
            "step": exchange.step,
            "model": exchange.model,
            "system": prompt.system and self.blocks.share(prompt.system),
            "prompt": [self.blocks.share(piece) for piece in _pieces(prompt, paper.text)],
            "schema": self.blocks.share(prompt.response_schema) if prompt.response_schema else "",
            "reply": exchange.reply,
        }


def _pieces(prompt: Prompt, paper_text: str) -> list[str]:
    """The prompt, cut so that the context and the paper are each stored once."""
    body = prompt.body.partition(paper_text) if paper_text else (prompt.body,)
    return [piece for piece in (prompt.shared, *body) if piece]


def _fact_columns(facts: Sequence[Fact], replies: Quotes, paper: Quotes) -> Data:
    """Like values stand together in a column, where they compress far better than in rows."""
    columns = {name: [getattr(fact, name) for fact in facts] for name in Fact.model_fields}
    of_paper = ("gold", "passage", "gold_path", "extracted_path")
    return {
        "plain": {name: columns[name] for name in columns if name not in (*of_paper, "extracted")},
        "ofPaper": {name: paper.column(columns[name]) for name in of_paper},
        "ofReplies": {"extracted": replies.column(columns["extracted"])},
    }


def _checks(checks: Checks, replies: Quotes, paper: Quotes) -> Data:
    return {
        "problems": [[each.kind, each.path, each.message] for each in checks.problems],
        "grounding": [
            [each.path, replies.quote(each.value), each.page, paper.quote(each.passage)]
            for each in checks.grounding
        ],
    }
