"""Tables of paired contrasts: one for each axis, and one for those planned in advance."""

from collections import defaultdict
from collections.abc import Sequence

from schemalift.report.table import Entry, Table, heading, p_value, signed, table
from schemalift.tables.contrasts import NAMED_FAMILY
from schemalift.tables.rows import Analysis, Contrast, System
from schemalift.tables.wording import counted

_TITLES = {
    NAMED_FAMILY: "Planned comparisons",
    "level": "Level against level",
    "model": "Model against model",
    "prompt": "Prompt against prompt",
    "text": "Text mode against text mode",
}
_COLUMNS = (
    "A",
    "B",
    "Held fixed",
    "Finding",
    "A − B",
    "95% interval",
    "Corrected p",
    "Wins, ties, losses",
    "Gain per 1,000 tokens",
)


def contrast_tables(analysis: Analysis) -> list[Table | None]:
    """The primary metric's by axis, then each other metric's in one folded table."""
    primary, others = defaultdict(list), defaultdict(list)
    for contrast in analysis.contrasts:
        if contrast.metric != analysis.metric:
            others[contrast.metric].append(contrast)
        else:
            kind = NAMED_FAMILY if contrast.family == NAMED_FAMILY else contrast.axis
            primary[kind].append(contrast)
    return [
        *(_table(title, primary[kind], None) for kind, title in _TITLES.items()),
        *(_table(f"{heading(name)}: all contrasts", rows, True) for name, rows in others.items()),
    ]


def _table(title: str, contrasts: Sequence[Contrast], folded: bool | None) -> Table | None:
    ends = [end for each in contrasts for end in _span(each)]
    reach = min(1.0, max(map(abs, ends), default=0)) or 1.0
    rows = (_row(contrast, reach) for contrast in contrasts)
    return table(title, _COLUMNS, rows, names=4, folded=folded, rest_in="contrasts.tsv")


def _span(contrast: Contrast) -> tuple[float, float, float]:
    test = contrast.test
    if test.low is None or test.high is None:
        return test.difference, test.difference, test.difference
    return test.low, test.difference, test.high


def _row(contrast: Contrast, reach: float) -> tuple[Entry | str, ...]:
    test = contrast.test
    low, middle, high = (max(-1.0, min(1.0, end / reach)) for end in _span(contrast))
    style = "strong" if contrast.settled else ""
    bounds = "" if test.low is None else f"{signed(test.low)} to {signed(test.high)}"
    permutation = p_value(test.p_permutation)
    return (
        getattr(contrast.a, contrast.axis),
        getattr(contrast.b, contrast.axis),
        _held_fixed(contrast),
        _finding(contrast),
        Entry(signed(test.difference), style=style),
        Entry(bounds, style=style, span=(low, middle, high) if bounds else None),
        Entry(p_value(contrast.p_holm), permutation and f"perm. {permutation}"),
        f"{test.wins} / {test.ties} / {test.losses}",
        signed(contrast.gain_per_1k_tokens, 4),
    )


def _held_fixed(contrast: Contrast) -> str:
    usual = System("", "")
    return ", ".join(
        value
        for axis, value in contrast.a._asdict().items()
        if axis != contrast.axis and value != getattr(usual, axis)
    )


def _finding(contrast: Contrast) -> Entry:
    test = contrast.test
    if contrast.same_prompt:
        return Entry("Same prompt")
    if contrast.settled:
        return Entry("A is better" if test.difference > 0 else "B is better", style="strong")
    if test.ties == test.papers:
        return Entry("Equal on every paper")
    if contrast.papers_needed:
        return Entry("Not settled", f"needs about {counted(contrast.papers_needed, 'paper')}")
    return Entry("Not settled")
