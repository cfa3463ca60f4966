"""Keys and money, checked before any call."""

import logging
import threading
from collections.abc import Iterable, Iterator, Sequence

from schemalift import files
from schemalift.errors import SchemaliftError
from schemalift.models.estimate import Estimate, estimate
from schemalift.models.keys import missing_key
from schemalift.models.ledger import spent
from schemalift.models.store import ReplyStore
from schemalift.report.figures import warm_up
from schemalift.steps.failures import explained, say_once
from schemalift.steps.requests import foresee
from schemalift.steps.text import readable_documents, unread_pages, unreadable_papers
from schemalift.study import paths
from schemalift.study.cell import Cell
from schemalift.study.rows import PASTED
from schemalift.study.study import Study
from schemalift.tables.wording import dollars

_MANY_CALLS = 100
_FIRST_CALLS_OUT_S = 3

_log = logging.getLogger("schemalift")


@explained
def check_before_calls(study: Study, *, cells: Sequence[Cell] | None = None) -> None:
    cells = study.cells if cells is None else cells
    for problem in unreadable_papers(study, {cell.paper for cell in cells}):
        say_once(problem)
    for paper, document in readable_documents(study).items():
        for note in unread_pages(paper, document):
            _log.warning(note)
    if not study.config.offline:
        estimates = estimate_cells(study, cells)
        if found := list(obstacles(study, estimates)):
            raise SchemaliftError(f"{' '.join(found)} No call was made.")
        if calls := sum(each.to_make for each in estimates):
            _log.info(
                "Calls to make: %d, expected cost %s.",
                calls,
                dollars(total_cost(estimates)) or "unknown",
            )
        if calls >= _MANY_CALLS:
            # The report's libraries load while the calls are out, and not after the last.
            threading.Timer(_FIRST_CALLS_OUT_S, warm_up).start()
    files.write_text(study.paths.of(paths.PREFLIGHT), "")


def estimate_cells(study: Study, cells: Iterable[Cell]) -> tuple[Estimate, ...]:
    requests = (each.request for each in foresee(study, cells))
    called = (request for request in requests if request.model.provider != PASTED)
    return estimate(called, ReplyStore(study.paths.replies), study.prices)


def obstacles(study: Study, estimates: Sequence[Estimate]) -> Iterator[str]:
    """What stands in the way of these calls. A model whose replies are all stored needs no key."""
    pending = [each for each in estimates if each.to_make]
    names = [each.model for each in pending]
    if pending and study.reference and study.reference.judge:
        names.append(study.reference.judge)
    yield from filter(None, dict.fromkeys(missing_key(study.models[name]) for name in names))
    if study.config.budget_usd is not None:
        yield from _over_budget(study, study.config.budget_usd, pending)


def _over_budget(study: Study, budget: float, pending: Sequence[Estimate]) -> Iterator[str]:
    cost = total_cost(pending)
    if cost is None:
        unpriced = ", ".join(each.model for each in pending if each.cost_usd is None)
        yield (
            f"The price of {unpriced} is unknown, so budget_usd cannot be kept. "
            "Add it under `pricing:` in models.yaml."
        )
    elif cost:
        used = spent(study.paths.replies, study.prices)
        state = f"budget_usd is {dollars(budget)}, of which {dollars(used)} is spent"
        dearest = max(pending, key=lambda each: each.worst_call_usd or 0)
        if used + cost > budget:
            yield f"This run would cost about {dollars(cost)}, but {state}. Raise it, or run less."
        elif used + (dearest.worst_call_usd or 0) > budget:
            yield (
                f"One call to {dearest.model} could cost {dollars(dearest.worst_call_usd)}, but "
                f"{state}. Raise it, or lower the model's `max_tokens`."
            )


def total_cost(estimates: Iterable[Estimate]) -> float | None:
    costs = [each.cost_usd for each in estimates]
    return None if None in costs else sum(filter(None, costs))
