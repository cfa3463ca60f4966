"""What a set of requests will take and cost, with no call."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from statistics import fmean

from schemalift.models.prices import Prices
from schemalift.models.records import Model, Request, Usage
from schemalift.models.store import ReplyStore
from schemalift.models.tokens import count_tokens, worst_usage
from schemalift.models.verdict import known_outcome
from schemalift.record import Record

# With no reply to go by, an extraction is taken to be this share of its prompt's own part.
_OUTPUT_SHARE = 0.25
_LEAST_OUTPUT = 200


class Estimate(Record):
    """One model's requests. Tokens and costs are those of the calls still to make."""

    model: str
    stored: int
    to_make: int
    too_long: int
    """Not stored, and known not to fit: they need no call."""
    input_tokens: int
    output_tokens: int
    cost_usd: float | None
    """Expected; None when the price is unknown."""
    worst_call_usd: float | None
    """The largest reservation that one call will need under a budget."""
    basis: str
    """Where the expected output comes from, in words."""


@dataclass
class _Tally:
    model: Model
    keys: set[str] = field(default_factory=set)
    stored: int = 0
    too_long: int = 0
    worst_input: int = 0
    planned: list[tuple[int, float]] = field(default_factory=list)
    """For each call to make, its counted input tokens and its guessed output tokens."""
    seen: list[Usage] = field(default_factory=list)
    seen_counted: int = 0
    """Our own count of the prompts behind `seen`, to compare with the provider's."""


def estimate(
    requests: Iterable[Request], store: ReplyStore, prices: Prices
) -> tuple[Estimate, ...]:
    """Per model, in order of first appearance. Requests with one key count once."""
    tallies: dict[str, _Tally] = {}
    for request in requests:
        _add(tallies.setdefault(request.model.name, _Tally(request.model)), request, store)
    others = _outputs_in_store(store, {t.model.model_id for t in tallies.values() if not t.seen})
    return tuple(_sum_up(t, others.get(t.model.model_id, []), prices) for t in tallies.values())


def _add(tally: _Tally, request: Request, store: ReplyStore) -> None:
    key, prompt = request.key, request.prompt
    if key in tally.keys:
        return
    tally.keys.add(key)
    stored = store.get(key)
    outcome = known_outcome(request, key, stored)
    if outcome is None:
        tokens = count_tokens(request.model, prompt)
        own = tokens * len(prompt.body) / max(len(prompt.system) + len(prompt.text), 1)
        tally.planned.append((tokens, max(own * _OUTPUT_SHARE, _LEAST_OUTPUT)))
        tally.worst_input = max(tally.worst_input, worst_usage(request).input_tokens or 0)
    elif outcome is not stored:
        tally.too_long += 1
    else:
        tally.stored += 1
        if outcome.usage.known and outcome.usage.input_tokens:
            tally.seen.append(outcome.usage)
            # An embedded model's count is exact, and needs a tokenizer that may not be at hand.
            is_exact = request.model.provider == "embedded"
            tally.seen_counted += (
                outcome.usage.input_tokens if is_exact else count_tokens(request.model, prompt)
            )


def _outputs_in_store(store: ReplyStore, model_ids: set[str]) -> dict[str, list[int]]:
    """The output tokens of these models' replies to other prompts, as after a prompt edit."""
    outputs: dict[str, list[int]] = {}
    for reply in store if model_ids else ():
        if reply.model_id in model_ids and reply.usage.output_tokens:
            outputs.setdefault(reply.model_id, []).append(reply.usage.output_tokens)
    return outputs


def _sum_up(tally: _Tally, other_outputs: list[int], prices: Prices) -> Estimate:
    model = tally.model
    outputs = [usage.output_tokens or 0 for usage in tally.seen] or other_outputs
    mean = fmean(outputs) if outputs else None
    reported = sum(usage.input_tokens or 0 for usage in tally.seen)
    scale = reported / tally.seen_counted if tally.seen_counted else 1
    usages = [
        Usage(
            input_tokens=round(tokens * scale),
            output_tokens=round(min(guess if mean is None else mean, model.max_output_tokens)),
        )
        for tokens, guess in tally.planned
    ]
    is_priced = not usages or prices.per_million(model) is not None
    worst = Usage(input_tokens=tally.worst_input, output_tokens=model.max_output_tokens)
    replies = "1 stored reply" if len(outputs) == 1 else f"{len(outputs):,} stored replies"
    return Estimate(
        model=model.name,
        stored=tally.stored,
        to_make=len(usages),
        too_long=tally.too_long,
        input_tokens=sum(usage.input_tokens or 0 for usage in usages),
        output_tokens=sum(usage.output_tokens or 0 for usage in usages),
        cost_usd=sum(prices.cost(model, usage) or 0 for usage in usages) if is_priced else None,
        worst_call_usd=prices.worst_cost(model, worst) if usages else 0,
        basis=replies if outputs else "a guess from the prompts' length",
    )
