"""The scorecards of several papers, as one Markdown page."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from statistics import fmean, median

from schemalift.references.claims.scorecard import Scorecard
from schemalift.references.claims.tally import Tally
from schemalift.references.kinds import ClaimThresholds

FILE = "aggregate-scorecard.md"
_METRICS = {
    "claim_recovery": "Claim recovery",
    "role_agreement": "Role agreement",
    "panel_agreement": "Panel agreement, strict",
    "panel_overlap": "Panel agreement, by overlap",
    "claim_precision": "Claim precision",
}
_PANELS = {
    "panels_same": "The same set",
    "panels_overlap": "Overlapping sets",
    "panels_other_panel": "Another panel of the right figure",
    "panels_wrong": "A wrong figure",
    "panels_missing": "The extraction names none",
    "panels_no_figure": "The reference names none (left out of agreement)",
}
_TEXTS = {
    "papers-dir": "full text (papers folder)",
    "europe-pmc": "full text (Europe PMC)",
    "abstract": "abstract only",
    "title": "none",
}
_MARKUP = re.compile(r"[\\`*\[\]<>|&~]|(?<!\w)_|_(?!\w)")


def render(
    cards: Sequence[Scorecard], failures: Mapping[str, str], thresholds: ClaimThresholds
) -> str:
    pooled = sum((card.claims for card in cards), Tally())
    counts = pooled.counts()
    sections = {
        "Papers with no scorecard": _table(("Paper", "Cause"), failures.items()),
        "Over all papers": _summary(cards, pooled, thresholds) if cards else "",
        "By paper": _table(_PAPER_HEADER, map(_paper_row, cards)),
        "Panels of matched claims": _table(
            ("Panels", "Claims"), ((_PANELS[key], counts[key]) for key in _PANELS if cards)
        ),
        "Role confusion": _confusion(pooled),
        "Where matchers disagree": _table(
            ("Paper", "Reference claim", "Matcher", "Its partner"), _disagreements(cards)
        ),
        "Missed claims": _table(
            ("Paper", "Slug", "Claim"),
            ((card.paper, c.slug, c.text) for card in cards for c in card.claims.missed),
        ),
        "Extra claims": _table(
            ("Paper", "Claim"), ((card.paper, c.text) for card in cards for c in card.claims.extra)
        ),
    }
    parts = ["# Claim scorecard", *_preamble(cards)]
    parts += [f"## {title}\n\n{body}" for title, body in sections.items() if body]
    return "\n\n".join(parts) + "\n"


def percent(share: float | None) -> str:
    return "n/a" if share is None else f"{share:.1%}"


def _preamble(cards: Sequence[Scorecard]) -> Iterator[str]:
    runs: dict[str, list[str]] = {}
    for card in cards:
        review = "with" if card.external_review else "without"
        run = f"Matcher: {card.matcher}. Extractor: {card.model} at {card.level}, {review} review."
        runs.setdefault(run, []).append(card.paper)
    for run, papers in runs.items():
        yield _escape(run if len(runs) == 1 else f"{run} Papers: {', '.join(papers)}.")
    if abstracts := sum(card.text_source.kind == "abstract" for card in cards):
        yield (
            f"**Abstract only** for {abstracts} of {len(cards)} papers. Their reference claims "
            "come from the full text, so a model could recover few of them."
        )


def _summary(cards: Sequence[Scorecard], pooled: Tally, thresholds: ClaimThresholds) -> str:
    rows = []
    for metric, title in _METRICS.items():
        values = [v for card in cards if (v := card.claims.metrics()[metric]) is not None]
        mean, middle = (round(fmean(values), 12), median(values)) if values else (None, None)
        least = thresholds.model_dump().get(metric)
        result = "" if least is None or mean is None else "pass" if mean >= least else "FAIL"
        figures = map(percent, (mean, middle, pooled.metrics()[metric]))
        rows.append((title, *figures, "" if least is None else percent(least), result))
    return _table(("Metric", "Mean", "Median", "Pooled", "Threshold", "Mean's result"), rows)


_COUNTS = {
    "reference_claims": "Claims",
    "exact_matches": "Exact",
    "partial_matches": "Partial",
    "missed_claims": "Missed",
    "extra_claims": "Extra",
    "reference_claims_with_no_figure": "No figure",
}
_PAPER_HEADER = ("Paper", "Text", "Status", *_COUNTS.values(), *_METRICS.values(), "Result")


def _paper_row(card: Scorecard) -> Sequence[object]:
    counts, metrics = card.claims.counts(), card.claims.metrics()
    return (
        card.paper,
        _TEXTS[card.text_source.kind],
        card.status,
        *(counts[key] for key in _COUNTS),
        *(percent(metrics[key]) for key in _METRICS),
        "pass" if card.passed else "FAIL",
    )


def _confusion(pooled: Tally) -> str:
    table = pooled.role_confusion()
    roles = sorted({role for row in table.values() for role in row})
    rows = ((ours, *(row.get(role, 0) for role in roles)) for ours, row in table.items())
    return _table(("Reference (rows), extracted (columns)", *roles), rows)


def _disagreements(cards: Sequence[Scorecard]) -> Iterator[Sequence[str]]:
    for card in cards:
        for found in card.disagreements:
            for matcher, partner in found.items():
                if matcher not in ("claim", "reference"):
                    yield card.paper, found["claim"], matcher, partner


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Empty when there is no row."""
    lines = [f"| {' | '.join(_escape(str(cell)) for cell in row)} |" for row in (header, *rows)]
    return "\n".join((lines[0], "|" + "---|" * len(header), *lines[1:])) if lines[1:] else ""


def _escape(text: str) -> str:
    """A claim stays text, whatever markup it holds."""
    entities = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}
    return _MARKUP.sub(lambda mark: entities.get(mark[0], "\\" + mark[0]), " ".join(text.split()))
