"""What tokens cost: by models.yaml, else by genai-prices, else unknown."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from schemalift import files
from schemalift.models import library
from schemalift.models.records import Model, Usage
from schemalift.models.spellings import plain, without_prefix

# Anthropic's charge for a five-minute cache write, as a multiple of the input price.
_CACHE_WRITE = 1.25


class _Rates(NamedTuple):
    """USD per million tokens."""

    input: float
    output: float
    cache_read: float
    cache_write: float


class Prices:
    def __init__(self, table: Mapping[str, Sequence[float]]) -> None:
        """`table` gives input and output prices by name, then optionally cache read and write."""
        self._table = {name: tuple(map(float, row)) for name, row in table.items()}
        self._plain = {plain(name): row for name, row in sorted(self._table.items())}

    @property
    def fingerprint(self) -> str:
        return files.digest(self._table)

    def per_million(self, model: Model) -> tuple[float, float] | None:
        rates = self._rates(model, 0, cached=False)
        return (rates.input, rates.output) if rates else None

    def cost(self, model: Model, usage: Usage) -> float | None:
        read, written = usage.cached_tokens or 0, usage.cache_write_tokens or 0
        rates = self._rates(model, usage.input_tokens or 0, cached=bool(read or written))
        if rates is None or (not usage.known and any(rates)):
            return None
        fresh = max((usage.input_tokens or 0) - read - written, 0)
        counts = (fresh, usage.output_tokens or 0, read, written)
        return sum(count * rate for count, rate in zip(counts, rates, strict=True)) / 1e6

    def worst_cost(self, model: Model, usage: Usage) -> float | None:
        """The cost if the whole prompt is charged at its dearest rate, that of a cache write."""
        as_written = usage.model_copy(update={"cache_write_tokens": usage.input_tokens})
        costs = [self.cost(model, usage), self.cost(model, as_written)]
        return max((cost for cost in costs if cost is not None), default=None)

    def _rates(self, model: Model, input_tokens: int, *, cached: bool) -> _Rates | None:
        row = self._row(model)
        if row is None and model.local:
            return _Rates(0, 0, 0, 0)
        known = {}
        if row is None or (cached and len(row) < len(_Rates._fields)):
            tier = str(model.options.get("service_tier", ""))
            name = model.served_as or model.model_id
            known = library.rates(model.provider, name, input_tokens, tier)
        if row is None:
            if "input" not in known or "output" not in known:
                return None
            row = (known["input"], known["output"])
        # Cache prices that are not given keep the library's proportion to the input price.
        shares = {"cache_read": 1.0, "cache_write": 1.0}
        if model.provider == "anthropic":
            shares["cache_write"] = _CACHE_WRITE
        if known.get("input"):
            shares |= {kind: known[kind] / known["input"] for kind in shares if kind in known}
        defaults = (*row[:2], *(row[0] * share for share in shares.values()))
        return _Rates(*row[:4], *defaults[len(row) :])

    def _row(self, model: Model) -> tuple[float, ...] | None:
        names = [model.name, model.model_id]
        names += [*without_prefix(model.name), *without_prefix(model.model_id), model.served_as]
        rows = [*map(self._table.get, names), *(self._plain.get(plain(name)) for name in names)]
        return next(filter(None, rows), None)
