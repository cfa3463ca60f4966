"""Running the benchmark."""

from schemalift.record import Record
from schemalift.references.selfcheck import claims, gold, labels
from schemalift.references.selfcheck.case import Case

_GROUPS = {"gold": gold.cases, "labels": labels.cases, "claims": claims.cases}


class CaseResult(Record):
    group: str
    name: str
    expected: dict[str, int]
    found: dict[str, int]
    error: str = ""

    @property
    def passed(self) -> bool:
        return self.found == self.expected


class SelfCheck(Record):
    cases: tuple[CaseResult, ...]

    @property
    def failed(self) -> tuple[CaseResult, ...]:
        return tuple(case for case in self.cases if not case.passed)

    @property
    def passed(self) -> bool:
        return not self.failed


def selfcheck() -> SelfCheck:
    """Score synthetic extractions whose counts are known. It uses no model, file or chance."""
    results = (_run(group, case) for group, cases in _GROUPS.items() for case in cases())
    return SelfCheck(cases=tuple(results))


def _run(group: str, case: Case) -> CaseResult:
    result = CaseResult(group=group, name=case.name, expected=dict(case.expected), found={})
    try:
        measured = case.measure()
        return result.model_copy(update={"found": {key: measured[key] for key in case.expected}})
    except Exception as error:  # a rule that crashes has failed its case, and the rest still run
        return result.model_copy(update={"error": f"{type(error).__name__}: {error}"})
