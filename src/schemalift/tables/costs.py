"""Tokens, money and time. A total with an unknown part is unknown."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from schemalift.tables.records import Call, CellResult, Run
from schemalift.tables.rows import StepRow


class Totals(NamedTuple):
    input_tokens: int | None = None
    output_tokens: int | None = None
    cost_usd: float | None = None
    duration_ms: int | None = None
    tokens_per_second: float | None = None


def answered_calls(result: CellResult) -> list[Call]:
    """A cell's calls, less a prompt that was turned away as too long and used nothing."""
    if result.status != "too_long":
        return list(result.calls)
    return [call for call in result.calls if call.usage.input_tokens is not None]


def call_totals(calls: Sequence[Call]) -> Totals:
    output_tokens = _sum([call.usage.output_tokens for call in calls])
    duration_ms = _sum([call.duration_ms for call in calls])
    costs = [call.cost_usd for call in calls if call.cost_usd is not None]
    # A hosted model's time is mostly queue and network, so its speed would mislead.
    speed = None
    if output_tokens is not None and duration_ms and all(call.local for call in calls):
        speed = 1000 * output_tokens / duration_ms
    return Totals(
        input_tokens=_sum([call.usage.input_tokens for call in calls]),
        output_tokens=output_tokens,
        cost_usd=math.fsum(costs) if calls and len(costs) == len(calls) else None,
        duration_ms=duration_ms,
        tokens_per_second=speed,
    )


def cell_totals(run: Run, results: Sequence[CellResult]) -> Totals:
    """What some cells of one model used, shared replies included."""
    done = [result for result in results if result.status != "error"]
    if done and done[0].cell.model == run.baseline_model:
        return Totals(cost_usd=0.0)
    return call_totals([call for result in done for call in answered_calls(result)])


def spent(results: Iterable[CellResult]) -> float | None:
    """What the study paid for these cells: each reply once."""
    calls = _distinct(call for result in results for call in answered_calls(result))
    return call_totals(calls).cost_usd


def step_rows(results: Iterable[CellResult]) -> tuple[StepRow, ...]:
    """A reply that several steps share is charged to the first, so the rows add up to `spent`."""
    calls: dict[tuple[str, str], list[Call]] = defaultdict(list)
    for result in results:
        for call in answered_calls(result):
            calls[call.step, call.model].append(call)
    rows = []
    charged: set[str] = set()
    for (step, model), made in calls.items():
        new = _distinct(call for call in made if call.key not in charged)
        charged.update(call.key for call in new)
        totals = call_totals(new) if new else Totals(0, 0, 0.0, 0)
        rows.append(
            StepRow(step=step, model=model, calls=len(made), replies=len(new), **totals._asdict())
        )
    return tuple(rows)


def _distinct(calls: Iterable[Call]) -> list[Call]:
    return list({call.key: call for call in calls}.values())


def _sum(values: Sequence[int | None]) -> int | None:
    return None if not values or None in values else sum(value or 0 for value in values)
