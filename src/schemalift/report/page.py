"""Writes the report: one HTML file that needs no network, and its figures as SVG."""

from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from schemalift import files
from schemalift.papers.document import Document
from schemalift.report.cells import CellPacker
from schemalift.report.figures import Figure, write_figures
from schemalift.report.grid import SHADES
from schemalift.report.notes import notes
from schemalift.report.papers import paper_views, visible
from schemalift.report.records import CellDetail
from schemalift.report.sections import Contents
from schemalift.report.tally import Tally
from schemalift.study.cell import Cell
from schemalift.tables.records import Run
from schemalift.tables.rows import Analysis
from schemalift.tables.wording import counted, dollars, metric_label

if TYPE_CHECKING:
    from jinja2 import Template

CELL_BYTES = 20_000_000
"""The room for cells' verdicts, prompts and replies. A cell past it points to its files."""
PAPER_BYTES = 2_000_000
"""The room for text repairs and their crops, besides what the cells leave."""


def write_report(
    run: Run,
    analysis: Analysis,
    detail: Callable[[Cell], CellDetail | None],
    documents: Mapping[str, Document],
    path: Path,
    figures: Path,
) -> None:
    """`detail` is called once for each cell, and its result is not kept."""
    tally = Tally()
    cells = CellPacker(run, documents, CELL_BYTES)
    cells.add_details(detail, tally)
    contents = Contents(run, analysis, tally)
    cells.add_index(contents.metrics)
    sections = contents.sections()
    parts = [part for section in sections for part in section.parts]
    write_figures((part for part in parts if isinstance(part, Figure)), figures)
    page = _template().render(
        run=run,
        analysis=analysis,
        unfinished=sum(result.status == "error" for result in run.cells),
        notes=notes(run, analysis, tally),
        sections=sections,
        papers=paper_views(run, documents, PAPER_BYTES + CELL_BYTES - cells.blocks.size),
        blocks=cells.blocks.packed,
        left_out=cells.left_out,
        budget_mb=CELL_BYTES // 1_000_000,
        shades=SHADES,
    )
    files.write_text(path, page)


@cache
def _template() -> "Template":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader("schemalift.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        counted=counted, dollars=dollars, metric_label=metric_label, visible=visible
    )
    environment.tests["figure"] = lambda part: isinstance(part, Figure)
    return environment.get_template("report.html")
