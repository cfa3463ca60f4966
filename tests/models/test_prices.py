from datetime import UTC, datetime

import genai_prices
import pytest
from loopback import Say

from schemalift.models.estimate import estimate
from schemalift.models.prices import Prices
from schemalift.models.records import Model, Usage

named = Model.unresolved


@pytest.mark.parametrize(
    "name",
    ["claude-x-4-5", "cborg/claude-x-4-5", "claude-x-4.5", "anthropic/claude-x-4-5-20251001"],
)
def test_a_listed_price_is_found_under_each_spelling(name):
    assert Prices({"claude-x-4-5": [1, 2]}).per_million(named(name)) == (1, 2)


def test_the_price_with_the_prefix_wins_even_when_it_is_zero():
    prices = Prices({"gpt-4o": [1, 2], "lab/gpt-4o": [0, 0]})
    assert prices.per_million(named("lab/gpt-4o")) == (0, 0)
    assert prices.per_million(named("other/gpt-4o")) == (1, 2)


@pytest.mark.parametrize("tokens", [5000, 300_000])
@pytest.mark.parametrize("name", ["gpt-4o", "claude-haiku-4-5", "gemini-3.1-pro-preview"])
def test_other_costs_are_those_of_genai_prices(name, tokens):
    counts = {"input_tokens": tokens, "output_tokens": 700, "cache_write_tokens": 500}
    theirs = genai_prices.calc_price(
        genai_prices.Usage(cache_read_tokens=2000, **counts),
        name,
        genai_request_timestamp=datetime.now(UTC).replace(hour=12),
    )
    ours = Prices({}).cost(named(f"lab/{name}"), Usage(cached_tokens=2000, **counts))
    assert ours == pytest.approx(float(theirs.total_price))


def test_unknown_is_not_zero_and_local_is():
    usage = Usage(input_tokens=1, output_tokens=1)
    assert Prices({}).cost(named("lab/a"), usage) is None
    assert Prices({"a": [1, 1]}).cost(named("lab/a"), Usage()) is None
    assert Prices({}).cost(named("gpt-4o").model_copy(update={"local": True}), Usage()) == 0


def test_an_estimate_goes_by_the_studys_own_replies(bench):
    table, requests = {"a": [1, 10]}, bench.requests(5)
    (guess,) = estimate(requests * 2, bench.store, Prices({}))
    assert (guess.stored, guess.to_make, guess.cost_usd) == (0, 5, None)
    assert "guess" in guess.basis

    bench.script(Say("a: 1", input_tokens=40, output_tokens=700))
    bench.ask_all(bench.client(table), requests[:2])
    (known,) = estimate(requests, bench.store, Prices(table))
    assert (known.stored, known.to_make, known.basis) == (2, 3, "2 stored replies")
    assert (known.input_tokens, known.output_tokens) == (120, 2100)
    assert known.cost_usd == pytest.approx((120 + 21_000) / 1e6)

    (edited,) = estimate([bench.request(body="New.")], bench.store, Prices(table))
    assert edited.output_tokens == 700
    assert len(bench.server.requests) == 2
