"""What genai-prices knows of a model, from the data installed with it. It makes no request."""

from datetime import UTC, datetime
from functools import cache
from typing import Any

from schemalift.models.spellings import without_prefix

_VENDORS = {"openai": "openai", "anthropic": "anthropic", "gemini": "google"}


@cache
def _entry(provider: str, name: str) -> Any:
    from genai_prices.data_snapshot import get_snapshot

    for spelling in without_prefix(name):
        try:
            return get_snapshot().find_provider_model(
                spelling.lower(), None, _VENDORS.get(provider), None
            )[1]
        except LookupError:
            continue
    return None


def window(provider: str, name: str) -> int | None:
    return getattr(_entry(provider, name), "context_window", None)


def rates(provider: str, name: str, input_tokens: int, service_tier: str = "") -> dict[str, float]:
    """USD per million tokens for a prompt this long: input, output, cache_read, cache_write."""
    listed = _listed(provider, name, service_tier)
    found = {}
    for kind in ("input", "output", "cache_read", "cache_write"):
        price = vars(listed).get(f"{kind}_mtok") if listed else None
        if price is not None:
            passed = [tier for tier in getattr(price, "tiers", ()) if input_tokens > tier.start]
            found[kind] = float(passed[-1].price if passed else getattr(price, "base", price))
    return found


@cache
def _listed(provider: str, name: str, service_tier: str) -> Any:
    entry = _entry(provider, name)
    # One hour for all, so that off-peak rates do not change a table from run to run.
    noon = datetime.now(UTC).replace(hour=12, minute=0, second=0, microsecond=0)
    return entry and entry.get_prices(
        noon, {"service_tier": service_tier} if service_tier else None
    )
