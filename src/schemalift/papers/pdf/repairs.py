"""The log of what was changed in a paper's text, and the crops that let a reader check it."""

import base64
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import pymupdf

from schemalift.papers.document import Repair

Box = tuple[float, float, float, float]

MAX_CROPS = 100
_ZOOM = 2.2
_AROUND = (-55, -7, 55, 7)  # points of context on each side
_RED = (220, 40, 40)


def enclosing(boxes: Iterable[Box]) -> Box:
    x0, y0, x1, y1 = zip(*boxes, strict=True)
    return min(x0), min(y0), max(x1), max(y1)


@dataclass(frozen=True)
class Place:
    page: int
    box: Box


@dataclass
class _Entry:
    place: Place
    evidence: str
    example: str
    doubtful: bool
    count: int = 0


class RepairLog:
    """Counts each distinct change, and remembers where it was first made."""

    def __init__(self) -> None:
        self._entries: dict[tuple[str, str, str], _Entry] = {}

    def add(
        self,
        kind: str,
        before: str,
        after: str,
        place: Place,
        *,
        count: int = 1,
        evidence: str = "",
        example: str = "",
        doubtful: bool = False,
    ) -> None:
        entry = _Entry(place, evidence, example, doubtful)
        self._entries.setdefault((kind, before, after), entry).count += count

    def tally(self, kind: str, before: str, after: str, place: Place, example: str = "") -> None:
        """For changes as common as hyphenation: one entry a kind, which shows the first."""
        key = next((key for key in self._entries if key[0] == kind), (kind, before, after))
        self.add(*key, place, example=example)

    def quote(self, text: str, place: Place) -> None:
        """Offer a finished line as the example for the entries that lie on it."""
        x0, y0, x1, y1 = place.box
        for entry in self._entries.values():
            if not entry.example and entry.place.page == place.page:
                left, top, right, bottom = entry.place.box
                if x0 <= (left + right) / 2 <= x1 and y0 <= (top + bottom) / 2 <= y1:
                    entry.example = text

    def repairs(self, drawings: Mapping[int, pymupdf.DisplayList]) -> tuple[Repair, ...]:
        return tuple(
            Repair(
                kind=kind,
                before=before,
                after=after,
                count=entry.count,
                page=entry.place.page,
                evidence=entry.evidence,
                example=entry.example,
                doubtful=entry.doubtful,
                crop=_crop(drawings[entry.place.page], entry.place.box) if rank < MAX_CROPS else "",
            )
            for rank, ((kind, before, after), entry) in enumerate(self._entries.items())
        )


def _crop(drawing: pymupdf.DisplayList, box: Box) -> str:
    """The place and its surroundings as a PNG in base64, with a red line under the place."""
    clip = (pymupdf.Rect(box) + _AROUND) & drawing.rect
    if not any(box) or clip.is_empty or max(clip.width, clip.height) > 1000:
        return ""
    zoom = pymupdf.Matrix(_ZOOM, _ZOOM)
    pixmap = drawing.get_pixmap(matrix=zoom, clip=clip, colorspace=pymupdf.csRGB, alpha=False)
    mark = (pymupdf.Rect(box) * zoom).irect
    pixmap.set_rect((mark.x0, mark.y1, mark.x1, mark.y1 + 2), _RED)
    return base64.b64encode(pixmap.tobytes("png")).decode()
