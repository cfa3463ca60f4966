"""Each paper's text repairs, doubtful glyphs and scanned pages."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from schemalift.papers.document import Document, Repair
from schemalift.tables.records import PaperInfo, Run

_ROW_BYTES = 300
"""The markup around one repair, about."""


class PaperView(NamedTuple):
    name: str
    info: PaperInfo
    pages: int
    scanned_pages: tuple[int, ...]
    repaired: int
    doubtful: int
    repairs: tuple[Repair, ...]
    """Doubtful glyphs first. Empty when the page has no room for them."""


def paper_views(run: Run, documents: Mapping[str, Document], budget: int) -> list[PaperView]:
    """Papers that have something to show. Those with doubts come first, and get room first."""
    views = [
        _view(name, info, document)
        for name, info in run.papers.items()
        if (document := documents.get(name)) and (document.repairs or document.scanned_pages)
    ]
    views.sort(key=lambda view: (not view.scanned_pages, not view.doubtful, view.name))
    shown = []
    for view in views:
        size = repair_bytes(view.repairs)
        shown.append(view if size <= budget else view._replace(repairs=()))
        budget -= size if size <= budget else 0
    return shown


def repair_bytes(repairs: Iterable[Repair]) -> int:
    """About how much room they take in the page."""
    return sum(_ROW_BYTES + len(repair.model_dump_json()) for repair in repairs)


def _view(name: str, info: PaperInfo, document: Document) -> PaperView:
    repairs = document.repairs
    return PaperView(
        name=name,
        info=info,
        pages=len(document.pages),
        scanned_pages=document.scanned_pages,
        repaired=sum(repair.count for repair in repairs if not repair.doubtful),
        doubtful=sum(repair.count for repair in repairs if repair.doubtful),
        repairs=tuple(sorted(repairs, key=lambda repair: not repair.doubtful)),
    )


def visible(text: str) -> str:
    """A control or private character has no shape of its own, so it is shown by its code."""
    return "".join(each if each.isprintable() else f"‹U+{ord(each):04X}›" for each in text)
