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
from schemalift.report.papers import paper_views, repair_bytes, visible
from schemalift.report.records import CellDetail
from schemalift.report.sections import Contents
from schemalift.report.tally import Tally
from schemalift.study.cell import Cell
from schemalift.tables.records import Run
from schemalift.tables.rows import Analysis
from schemalift.tables.wording import counted, dollars, metric_label

if TYPE_CHECKING:
    from jinja2 import Template

DETAIL_BYTES = 23_000_000
"""The room for cells' details and papers' repairs. What does not fit points to its files."""
REPAIR_BYTES = 2_000_000
"""How much of that room repairs and their crops can claim before the cells do."""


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
    repairs = sum(repair_bytes(document.repairs) for document in documents.values())
    cells = CellPacker(run, documents, DETAIL_BYTES - min(repairs, REPAIR_BYTES))
    cells.add_details(detail, tally)
    papers = paper_views(run, documents, DETAIL_BYTES - cells.blocks.size)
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
        papers=papers,
        blocks=cells.blocks.packed,
        left_out=cells.left_out,
        budget_mb=DETAIL_BYTES // 1_000_000,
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
