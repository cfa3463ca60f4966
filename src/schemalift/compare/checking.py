"""The pass or fail of a run, for continuous integration."""

from typing import Literal

from schemalift.compare.records import Comparison
from schemalift.compare.scorecard import Mark, scorecard
from schemalift.compare.thresholds import Thresholds
from schemalift.record import Record
from schemalift.tables.records import Run
from schemalift.tables.wording import counted, listed


class Check(Record):
    format: Literal[1] = 1
    passed: bool
    verdict: str
    measure: Literal["accuracy", "agreement"]
    scorecard: tuple[Mark, ...]
    comparison: Comparison | None = None


def check_run(run: Run, thresholds: Thresholds, comparison: Comparison | None = None) -> Check:
    marks = scorecard(run, thresholds)
    faults = []
    if errors := sum(result.status == "error" for result in run.cells):
        faults.append(f"the run is incomplete ({counted(errors, 'cell')} with no outcome)")
    if missed := list(dict.fromkeys(mark.metric for mark in marks if not mark.passed)):
        faults.append(f"the threshold on {listed(missed)} is not met")
    if comparison and comparison.regression:
        faults.append(f"there is a significant regression against {comparison.before}")
    if comparison and not comparison.gated:
        faults.append(f"no score can be compared with {comparison.before}")
    findings = ["the run is complete", "every threshold is met" if marks else "no threshold is set"]
    if comparison:
        findings.append(f"no regression against {comparison.before} is significant")
    return Check(
        passed=not faults,
        verdict=f"FAIL: {'; '.join(faults)}." if faults else f"PASS: {'; '.join(findings)}.",
        measure="agreement" if run.reference_model else "accuracy",
        scorecard=marks,
        comparison=comparison,
    )
