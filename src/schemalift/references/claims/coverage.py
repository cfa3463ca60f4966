"""The figures, panels and tables of a paper that no extraction mentions."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from schemalift import files
from schemalift.errors import InputError
from schemalift.papers.document import Caption, Document
from schemalift.parsing import datafile
from schemalift.record import Data, Record
from schemalift.references.claims.corpus import load_paper
from schemalift.references.claims.panels import Kind, Panel, find_panels, spell
from schemalift.references.items import field
from schemalift.scoring.text import name_words

_KINDS: dict[str, Kind] = {"fig": "figure", "figure": "figure", "panel": "figure", "table": "table"}
_QUALIFIERS = {"number", "no", "id", "label", "ref"}
_NOT_MENTIONED = "_gold"


class Item(Record):
    """One figure or table of the paper."""

    name: str
    kind: Kind
    page: int
    caption: str
    mentioned: bool
    panels: tuple[str, ...]
    missing_panels: tuple[str, ...]
    """A mention of the whole figure covers all its panels."""


class Coverage(Record):
    items: tuple[Item, ...]
    not_in_paper: tuple[str, ...]
    """Mentions of a figure, panel or table for which the paper has no caption."""

    @property
    def total(self) -> int:
        """Panels, and the figures and tables that have none."""
        return sum(len(item.panels) or 1 for item in self.items)

    @property
    def covered(self) -> int:
        return sum(
            len(item.panels) - len(item.missing_panels) if item.panels else item.mentioned
            for item in self.items
        )


def measure_coverage(document: Document, extractions: Iterable[Data]) -> Coverage:
    mentions = {panel for data in extractions for panel in _mentions(data, None)}
    captions: dict[Panel, Caption] = {}
    for caption in document.captions:
        for whole in find_panels(f"{caption.kind} {caption.label}"):
            captions.setdefault(whole.whole, caption)
    unknown = [
        panel
        for panel in mentions
        if not (own := captions.get(panel.whole))
        or (own.panels and panel.letter and panel.letter not in own.panels)
    ]
    return Coverage(
        items=tuple(_item(whole, caption, mentions) for whole, caption in captions.items()),
        not_in_paper=tuple(filter(None, spell(unknown).split(", "))),
    )


def read_extractions(path: Path) -> list[Data]:
    """A YAML, JSON or text file, a folder of data files, or one paper's folder of claim files."""
    if not path.is_dir():
        is_data = path.suffix.lower() in datafile.SUFFIXES
        return [datafile.read_data(path) if is_data else files.read_text(path)]
    data_files = (p for p in sorted(path.iterdir()) if p.suffix.lower() in datafile.SUFFIXES)
    found = [*map(datafile.read_data, data_files), *(c.as_data() for c in load_paper(path).claims)]
    if not found:
        raise InputError(path, "it holds no extraction", "Give YAML, JSON or claim files.")
    return found


def _item(whole: Panel, caption: Caption, mentions: set[Panel]) -> Item:
    panels = [whole._replace(letter=letter) for letter in caption.panels]
    return Item(
        name=str(whole),
        kind=whole.kind,
        page=caption.page,
        caption=" ".join(caption.text.split()),
        mentioned=any(map(whole.overlaps, mentions)),
        panels=tuple(map(str, panels)),
        missing_panels=tuple(str(p) for p in panels if not any(map(p.overlaps, mentions))),
    )


def _mentions(data: Data, default: Kind | None) -> Iterator[Panel]:
    """In any text or key. Under a key such as `figure`, a bare `4A` is a mention too."""
    if isinstance(data, list):
        for value in data:
            yield from _mentions(value, default)
    elif isinstance(data, Mapping):
        for key, value in _with_panel_joined(data).items():
            if key != _NOT_MENTIONED and value:
                yield from find_panels(str(key))
                yield from _mentions(value, _kind_under(str(key)))
    elif data is not None:
        yield from find_panels(str(data), default)


def _kind_under(key: str) -> Kind | None:
    """`figure`, `sourceFigure` and `figure_number` hold labels; `figure_count` does not."""
    nouns = [word.removesuffix("s") for word in name_words(key) if word not in _QUALIFIERS]
    return _KINDS.get(nouns[-1]) if nouns else None


def _with_panel_joined(data: Mapping[str, Data]) -> Mapping[str, Data]:
    """`{figure: 4, panel: B}` names 4B, and not the whole of figure 4."""
    figure, letters = field(data, "figure"), field(data, "panel", "panels")
    if "figure" in data and figure[-1:].isdigit() and re.match(r"[A-Za-z]\b", letters):
        return {**data, "figure": figure + letters}
    return data
