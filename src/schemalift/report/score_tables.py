"""Tables of each system's scores, checks and spending."""

from collections.abc import Iterator, Mapping, Sequence

from schemalift.report.table import (
    MOST_ROWS_AT_A_GLANCE,
    Entry,
    Rows,
    Table,
    heading,
    mean_entry,
    mean_of,
    number,
    signed,
    system_entries,
    table,
)
from schemalift.report.tally import Tally
from schemalift.tables.records import Run
from schemalift.tables.rows import SPLITS, Analysis, SummaryRow, System
from schemalift.tables.summary import MACRO_MEASURES
from schemalift.tables.wording import dollars

_SYSTEM = ("Model", "Level")
_INTERVALS = "Means over papers, with 95% intervals under them; one paper gives no interval."


def summary(run: Run, analysis: Analysis, metrics: Sequence[str]) -> Table | None:
    """`metrics` starts with the primary one."""

    def entries(row: SummaryRow) -> Iterator[Entry | str]:
        tag = "reference, not ranked" if not row.ranked else _best_tag(analysis, row)
        yield Entry(row.system.model, tag, "best" if tag and row.best else "")
        yield row.system.setting
        for metric in metrics:
            yield mean_entry(row.scores.get(metric), "strong" if metric == analysis.metric else "")
        yield number(row.scores[metrics[0]].papers, 0) if metrics[0] in row.scores else ""
        yield _margin(run, row)
        yield dollars(row.cost_per_cell)

    systems = list(analysis.summary)
    if len(systems) > MOST_ROWS_AT_A_GLANCE:
        systems.sort(key=lambda row: -mean_of(row, metrics[0]))
    rows = [list(entries(row)) for row in systems]
    floors = [number(run.wrong_paper_floor.get(metric)) for metric in metrics]
    if any(floors):
        rows.append([Entry("Wrong-paper floor", "another paper's gold"), "", *floors, "", "", ""])
    columns = (*_SYSTEM, *map(heading, metrics), "Papers", "Margin", "Cost a paper")
    caption = _INTERVALS
    if run.baseline_model:
        caption += f" The margin is over {run.baseline_model}, which uses no model."
    return table("Summary", columns, rows, caption=caption, folded=False)


def _best_tag(analysis: Analysis, row: SummaryRow) -> str:
    """Nothing is marked when the data set no system apart from the rest."""
    rivals = (
        other for other in analysis.summary if other.ranked and analysis.metric in other.scores
    )
    if not row.best or all(other.best for other in rivals):
        return ""
    return "best" if len(analysis.best) == 1 else "tied for best"


def _margin(run: Run, row: SummaryRow) -> Entry:
    if row.margin is None or row.system.model == run.baseline_model:
        return Entry("")
    return Entry(signed(row.margin.difference), "beats it" if row.beats_baseline else "does not")


def averages(analysis: Analysis) -> Table | None:
    macros = [f"{kind}_macro_{measure}" for kind in ("class", "slot") for measure in MACRO_MEASURES]
    rows = (
        (
            *system_entries(row.system),
            *(number(getattr(row.micro, measure)) for measure in MACRO_MEASURES),
            *(number(row.macro.get(name)) for name in macros),
        )
        for row in analysis.summary
        if row.micro
    )
    columns = (*_SYSTEM, *(heading(f"micro_{m}") for m in MACRO_MEASURES), *map(heading, macros))
    caption = "Micro pools the facts of all papers. Macro weighs each class, or slot, the same."
    return table("Micro and macro averages", columns, rows, caption=caption, folded=True)


def splits(analysis: Analysis) -> Table | None:
    rows: Rows = (
        (*system_entries(row.system), *(mean_entry(row.by_split.get(split)) for split in SPLITS))
        for row in analysis.summary
        if row.by_split
    )
    title = f"{heading(analysis.metric)} on tuning and held-out papers"
    return table(title, (*_SYSTEM, *map(heading, SPLITS)), rows, caption=_INTERVALS)


def means(title: str, analysis: Analysis, metrics: Sequence[str], *, folded: bool) -> Table | None:
    rows: Rows = (
        (*system_entries(row.system), *(mean_entry(row.scores.get(metric)) for metric in metrics))
        for row in analysis.summary
        if metrics
    )
    columns = (*_SYSTEM, *map(heading, metrics))
    return table(title, columns, rows, caption=_INTERVALS, folded=folded)


def counts(title: str, by_system: Mapping[System, Mapping[str, int]]) -> Table | None:
    """How many of each kind every system has."""
    kinds = sorted({kind for found in by_system.values() for kind in found})
    rows = (
        (*system_entries(system), *(number(found.get(kind, 0), 0) for kind in kinds))
        for system, found in by_system.items()
        if kinds
    )
    return table(title, (*_SYSTEM, *map(heading, kinds)), rows, folded=True)


def usage(analysis: Analysis) -> Table | None:
    rows = (
        (
            *system_entries(row.system),
            number(row.context_tokens, 0),
            number(row.input_tokens, 0),
            number(row.output_tokens, 0),
            _seconds(row.duration_ms),
            number(row.tokens_per_second, 1),
            dollars(row.cost_usd) or "unknown",
        )
        for row in analysis.summary
    )
    tokens = ("Context tokens", "Tokens in", "Tokens out")
    columns = (*_SYSTEM, *tokens, "Seconds a paper", "Tokens a second", "Cost")
    caption = "Each row's whole cost, even where two rows share a reply that was paid for once."
    return table("Tokens, time and cost", columns, rows, caption=caption, folded=True)


def steps(analysis: Analysis) -> Table | None:
    """Only for a chain: with one step it would repeat the table of tokens."""
    if len({row.step for row in analysis.steps}) < 2:
        return None
    rows = (
        (
            row.step,
            row.model,
            number(row.replies, 0),
            number(row.input_tokens, 0),
            number(row.output_tokens, 0),
            _seconds(row.duration_ms),
            dollars(row.cost_usd) or "unknown",
            f"{row.cost_usd / analysis.spent_usd:.0%}"
            if row.cost_usd is not None and analysis.spent_usd
            else "",
        )
        for row in analysis.steps
    )
    columns = ("Step", "Model", "Replies", "Tokens in", "Tokens out", "Seconds", "Cost", "Share")
    caption = "A reply that several cells share counts once."
    return table("Cost per step", columns, rows, caption=caption, rest_in="steps.tsv")


def disagreements(tally: Tally) -> Table | None:
    keys = list(dict.fromkeys(key for _, row in tally.disagreements for key in row))
    rows = (
        (
            Entry(cell.paper, System.of(cell).label),
            *(Entry(_plain(row.get(key)), style="prose") for key in keys),
        )
        for cell, row in tally.disagreements
    )
    return table(
        "Where matchers disagree",
        ("Cell", *map(heading, keys)),
        rows,
        names=len(keys) + 1,
        total=tally.disagreement_count,
        rest_in="their cells, below",
    )


def _plain(value: object) -> str:
    if isinstance(value, float):
        return number(value)
    return "" if value is None else str(value)


def _seconds(milliseconds: float | None) -> str:
    return "" if milliseconds is None else number(milliseconds / 1000, 1)
