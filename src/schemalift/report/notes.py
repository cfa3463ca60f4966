"""What a reader must know before trusting the scores."""

from collections.abc import Iterator, Sequence

from schemalift.report.table import number
from schemalift.report.tally import Tally
from schemalift.tables.records import Run
from schemalift.tables.rows import Analysis
from schemalift.tables.wording import counted, listed, metric_label

_MOST_NAMED = 5


def notes(run: Run, analysis: Analysis, tally: Tally) -> list[str]:
    found = (*_cautions(run, tally), *analysis.notes, *run.notes)
    return list(dict.fromkeys(found))


def _cautions(run: Run, tally: Tally) -> Iterator[str]:
    if labelled := [name for name, paper in run.papers.items() if paper.model_labelled]:
        yield (
            f"Gold is model-labelled for {_papers(labelled)}, and no person has marked it "
            "reviewed. Scores against it carry that model's mistakes."
        )
    floor = run.wrong_paper_floor.get(run.primary_metric)
    if floor is not None:
        yield (
            f"The wrong-paper floor is {number(floor)} {metric_label(run.primary_metric)}: "
            "what another paper's gold scores, without reading this one."
        )
    if tally.matchers:
        yield f"Matcher: {listed(sorted(tally.matchers))}."
    if split := sum(result.parts > 1 for result in run.cells):
        yield f"In {counted(split, 'cell')} the paper was split to fit the model, then merged."


def _papers(names: Sequence[str]) -> str:
    return counted(len(names), "paper") if len(names) > _MOST_NAMED else listed(names)
