"""The text of one line, with its superscripts and subscripts found by size and height."""

import re
from collections.abc import Sequence
from itertools import groupby

from schemalift.papers import scripts
from schemalift.papers.pdf.repairs import Place, RepairLog
from schemalift.papers.pdf.spans import Height, Span


def write_line(spans: Sequence[Span], main: Span, page: int, log: RepairLog) -> str:
    runs = [
        (h, list(run)) for h, run in groupby(range(len(spans)), _heights(spans, main).__getitem__)
    ]
    texts = ["".join(spans[index].text for index in run) for _, run in runs]
    line = ""
    for (height, run), text, following in zip(runs, texts, [*texts[1:], ""], strict=True):
        # A label such as OPEN, beside a larger title, is no superscript.
        if height == "level" or (not line and re.search(r"[^\W\d]{4}", text)):
            line += text
            continue
        space = " " * text.endswith(" ")
        if line.endswith(" ") and spans[run[0]].left - spans[run[0] - 1].right < 0.2 * main.size:
            line = line[:-1]  # kerning, and no space
        if height == "raised":
            written, kind = scripts.superscript(line, text, space + following)
        else:
            written, kind = scripts.subscript(text, space + following)
        if kind:
            word = line[-16:].rpartition(" ")[2]
            log.tally(kind, word + text.strip(), word + written, Place(page, spans[run[0]].box))
        line += written + space
    return line.strip()


def _heights(spans: Sequence[Span], main: Span) -> list[Height]:
    heights = [_height(span, main) for span in spans]
    for index in range(1, len(spans) - 1):
        # Among digits that are raised by design, a comma or dash is raised too.
        between = spans[index - 1].height == spans[index + 1].height == "raised"
        if between and spans[index].text in {",", "-", "–"}:
            heights[index] = "raised"
    return heights


def _height(span: Span, main: Span) -> Height:
    rise = (main.baseline - span.baseline) / main.size
    if span.size < 0.9 * main.size:
        up, down = 0.15, -0.07
    elif span.size <= main.size and span.font == main.font and len(span.text) < 8:
        up, down = 0.25, -0.18
    else:  # a symbol from another font often sits a little off the line
        return span.height
    return "raised" if rise > up else "lowered" if rise < down else span.height
