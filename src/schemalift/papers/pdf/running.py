"""Running headers, footers, page numbers and a manuscript's line numbers."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from schemalift.papers.pdf.lines import Line

_MARGIN = 0.13  # of the page's height
_PAGE_NUMBER = re.compile(r"(?:[Pp]age )?[-–]? ?(\d{1,4}) ?[-–]?(?: ?(?:of|/) ?\d+)?")


def running_lines(pages: Mapping[int, Sequence[Line]], heights: Mapping[int, float]) -> set[Line]:
    """Lines in the margin that come back on other pages, unchanged but for the page number."""
    seen: dict[tuple[str, int], list[Line]] = defaultdict(list)
    repeated: set[Line] = set()
    for number, lines in pages.items():
        sideways = sum(line.turn != 0 for line in lines) > len(lines) / 2
        for line in lines:
            _, top, _, bottom = line.place.box
            edge = bottom < _MARGIN * heights[number] or top > (1 - _MARGIN) * heights[number]
            if edge or (line.turn and not sideways):
                for key in _keys(line.text, number):
                    seen[key, line.turn].append(line)
            if edge and (own := _PAGE_NUMBER.fullmatch(line.text)) and int(own[1]) == number:
                repeated.add(line)
    enough = min(max(2, 0.3 * len(pages)), 8)
    for lines in seen.values():
        if len({line.place.page for line in lines}) >= enough:
            repeated.update(lines)
    running: set[Line] = set()
    for number, lines in pages.items():
        kept = [line for line in lines if line not in repeated and not line.turn]
        running.update(
            line for line in lines if line in repeated and _outside(line, kept, heights[number])
        )
        running.update(_line_numbers(lines))
    return running


def _keys(text: str, page: int) -> Iterator[str]:
    """The text, and the text with each number in turn taken for the page number."""
    if not text.replace(".", "").replace(",", "").isdecimal():
        yield text
    for number in re.finditer(r"(?<!\d)\d{1,6}(?!\d)", text):
        yield f"{text[: number.start()]}<{int(number[0]) - page}>{text[number.end() :]}"


def _outside(line: Line, kept: Sequence[Line], height: float) -> bool:
    """Whether nothing lies between the line and the edge, as it would for a table's header."""
    if line.turn:
        return True
    outwards = -1 if line.baseline < height / 2 else 1
    return not any(
        (other.baseline - line.baseline) * outwards > 0.5 * line.size
        and other.left < line.right
        and line.left < other.right
        for other in kept
    )


def _line_numbers(lines: Sequence[Line]) -> list[Line]:
    margin = min((line.left for line in lines if not line.text.isdecimal()), default=0)
    numbers = [line for line in lines if line.right < margin and len(line.text) < 6]
    values = sorted(int(line.text) for line in numbers)
    counted = len(values) >= 15 and values == list(range(values[0], values[0] + len(values)))
    # The rows of a table are numbered too, but stand beside cells and not beside prose.
    prose = sum(line.is_prose for line in lines) > 0.6 * (len(lines) - len(numbers))
    return numbers if counted and prose and len(lines) < 2.2 * len(numbers) else []
