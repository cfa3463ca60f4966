"""In these tests the worst case of a call is $1: 1,000 output tokens at $1,000 a million."""

import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
from loopback import Cut, Say, Status

from schemalift.models.client import CallFailed
from schemalift.models.ledger import spent
from schemalift.models.prices import Prices
from schemalift.models.store import ReplyStore

PRICES = {"a": [0, 1000]}


@pytest.fixture
def papers(bench):
    return bench.requests(100, bench.model(options={"max_tokens": 1000}))


def costing(usd):
    return Say("a: 1", output_tokens=round(usd * 1000))


def spending(bench, prices=PRICES):
    return pytest.approx(spent(bench.replies, Prices(prices)))


def asker(bench, first, count, budget):
    script = Path(__file__).with_name("asker.py")
    arguments = [script, bench.replies, bench.run_dir / "1", first, count, budget]
    return subprocess.Popen(
        [sys.executable, *map(str, arguments)], stdout=subprocess.PIPE, text=True
    )


def test_with_48_in_flight_spending_never_passes_the_budget(bench, papers):
    all_in = threading.Event()

    def answer(seen):
        if bench.server.in_flight == 48:
            all_in.set()
        all_in.wait(30)
        return costing(1)

    bench.server.answer = answer
    client = bench.client(PRICES, budget_usd=60.5, max_in_flight={"lab": 48}, timeout=60)
    errors = [r for r in bench.ask_all(client, papers, threads=100) if isinstance(r, CallFailed)]
    assert (bench.server.most_in_flight, len(bench.server.requests)) == (48, 60)
    assert (len(errors), len(set(map(str, errors)))) == (40, 1)
    assert spending(bench) == 60


def test_a_call_that_will_fit_once_others_settle_waits(bench, papers):
    bench.script(costing(0.01))
    bench.server.delay = 0.02
    replies = bench.ask_all(bench.client(PRICES, budget_usd=2.5), papers[:16])
    assert [reply.text for reply in replies] == ["a: 1"] * 16
    assert bench.server.most_in_flight <= 2


def test_the_budget_covers_earlier_runs_at_todays_prices(bench, papers):
    bench.script(costing(1))
    bench.ask_all(bench.client(), papers[:3])
    bench.ask_all(bench.client(PRICES, run="2", budget_usd=5), papers[:9])
    assert len(bench.server.requests) == 5
    bench.ask_all(bench.client({"a": [0, 500]}, run="3", budget_usd=4), papers[:9])
    assert len(bench.server.requests) == 8
    assert spending(bench) == 8


def test_a_model_that_lost_its_price_counts_as_it_did(bench, papers):
    bench.script(costing(0.5))
    bench.client(PRICES).ask(papers[0])
    assert spending(bench, {}) == 0.5


def test_an_unknown_price_stops_a_budgeted_call(bench, papers):
    with pytest.raises(CallFailed, match="price is unknown"):
        bench.client(budget_usd=5).ask(papers[0])
    assert bench.server.requests == []


def test_unknown_usage_counts_as_the_worst_case_in_every_run(bench, papers):
    bench.script(Say("a: 1", usage=False))
    for run in "12":
        bench.ask_all(bench.client(PRICES, run=run, budget_usd=3), papers[:6])
        assert len(bench.server.requests) == 3


def test_a_broken_stream_may_have_been_billed_and_an_error_status_was_not(bench, papers):
    bench.script(Status(500), Cut(), costing(0.25))
    bench.client(PRICES, budget_usd=5).ask(papers[0])
    assert spending(bench) == 1.25


def test_a_local_model_runs_on_a_budget_of_nothing(bench):
    request = bench.request(bench.model("ollama/tiny"))
    assert bench.client(budget_usd=0).ask(request).charged_usd == 0


def test_the_store_is_added_up_once_a_run(bench, papers, monkeypatch):
    scans, scan = [], ReplyStore.__iter__
    monkeypatch.setattr(ReplyStore, "__iter__", lambda store: scans.append(1) or scan(store))
    for paper in papers[:4]:
        bench.client(PRICES, budget_usd=9).ask(paper)
    assert len(scans) == 1


def test_a_damaged_ledger_is_rebuilt_from_the_replies(bench, papers, caplog):
    bench.script(costing(1))
    client = bench.client(PRICES, budget_usd=2)
    client.ask(papers[0])
    (bench.replies / "ledger.state").write_text("{")
    bench.ask_all(client, papers[:5])
    assert len(bench.server.requests) == 2
    assert "ledger.state is damaged" in caplog.text


def test_processes_share_requests_and_the_budget(bench, papers):
    released = threading.Event()
    bench.server.answer = lambda seen: released.wait(60) and costing(1)
    other = asker(bench, 0, 4, budget=6)
    while bench.server.in_flight < 4 and other.poll() is None:
        time.sleep(0.02)
    threading.Timer(0.3, released.set).start()
    bench.ask_all(bench.client(PRICES, budget_usd=6), papers[:10])
    # It imported the one SDK that it used.
    assert set(other.communicate()[0].split()) == {"llm", "openai"}
    prompts = [seen.prompt for seen in bench.server.requests]
    assert len(prompts) == len(set(prompts)) == 6
    # With all its replies stored, it needs no `llm` at all.
    assert asker(bench, 0, 4, budget=6).communicate()[0].split() == []


def test_a_killed_process_frees_its_locks_and_its_calls_count_in_full(bench, papers):
    released = threading.Event()
    bench.server.answer = lambda seen: released.wait(60) and costing(0.5)
    with asker(bench, 0, 3, budget=9) as killed:
        while bench.server.in_flight < 3 and killed.poll() is None:
            time.sleep(0.02)
        killed.kill()
    released.set()
    assert spending(bench) == 3
    bench.ask_all(bench.client(PRICES, run="2", budget_usd=5), papers[:6], threads=1)
    assert len(list(bench.store)) == 3
    assert spending(bench) == 4.5
