"""The store, locks, limits and stops, as `Client.ask` shows them."""

import errno
import os
import socket
import threading
import time
from pathlib import Path
from random import Random

import pytest
from loopback import Cut, Drop, Server, Status, StreamError

from schemalift import files
from schemalift.errors import InputError
from schemalift.models.client import CallFailed
from schemalift.models.store import ReplyStore


def test_many_askers_of_one_request_make_one_call(bench):
    bench.server.delay = 0.1
    replies = bench.ask_all(bench.client(), [bench.request()] * 8)
    assert len(bench.server.requests) == 1
    assert replies == [bench.store.get(bench.request().key)] * 8
    assert list((bench.replies / ".pending").iterdir()) == []


def test_a_sixth_repeat_makes_one_request(bench):
    for repeats in (5, 6):
        bench.ask_all(bench.client(), [bench.request(repeat=n + 1) for n in range(repeats)])
        assert len(bench.server.requests) == len(list(bench.store)) == repeats


def test_calls_in_flight_reach_the_limit_and_never_pass_it(bench):
    together = threading.Barrier(5, timeout=20)
    bench.server.answer = lambda seen: str(together.wait())
    bench.server.delay = 0.02
    bench.ask_all(bench.client(max_in_flight={"lab": 5}), bench.requests(20))
    assert (bench.server.most_in_flight, len(list(bench.store))) == (5, 20)


def test_a_provider_that_takes_two_at_once_still_answers_all(bench):
    places = threading.Semaphore(2)

    def answer(seen):
        if not places.acquire(blocking=False):
            return Status(429)
        time.sleep(0.01)
        places.release()
        return "a: 1"

    bench.server.answer = answer
    client = bench.client(max_in_flight={"lab": 24}, attempts=1)
    assert {reply.text for reply in bench.ask_all(client, bench.requests(40))} == {"a: 1"}


def test_endless_429_ends(bench):
    bench.script(Status(429))
    with pytest.raises(CallFailed, match="HTTP 429"):
        bench.client().ask(bench.request())


def test_mixed_faults_in_three_requests_of_ten_change_no_reply(bench):
    faults = [Status(429), Status(500), Status(529), Cut(), Cut(tidy=False), Drop(), StreamError()]

    def answer(seen):
        tries = sum(other.prompt == seen.prompt for other in bench.server.requests)
        dice = Random(f"{seen.prompt}{tries}")
        return dice.choice(faults) if dice.random() < 0.3 else f"of: {seen.prompt}"

    bench.server.answer = answer
    requests = bench.requests(60)
    replies = bench.ask_all(bench.client(attempts=8), requests)
    assert [reply.text for reply in replies] == [f"of: {r.prompt.text}" for r in requests]
    assert len(bench.server.requests) > 70


def test_a_provider_that_hangs_does_not_stop_a_fast_one(bench):
    released = threading.Event()
    with Server(answer=lambda seen: str(released.wait(60))) as slow:
        slow.gateway(bench.llm_dir, ["slow/a"])
        client, stuck = bench.client(timeout=60), bench.requests(16, bench.model("slow/a"))
        waiting = threading.Thread(target=bench.ask_all, args=(client, stuck))
        waiting.start()
        while slow.in_flight < 8:
            time.sleep(0.01)
        bench.ask_all(client, bench.requests(16))
        assert [reply.model_id for reply in bench.store] == ["lab/a"] * 16
        released.set()
        waiting.join()


def test_a_bad_key_stops_its_provider_for_this_run_only(bench):
    bench.server.answer = lambda seen: Status(401, seen.prompt) if seen.api == "chat" else "a: 1"
    errors = bench.ask_all(bench.client(), bench.requests(30))
    assert len(bench.server.requests) <= 8
    other_process = bench.client()
    errors += bench.ask_all(other_process, bench.requests(3, bench.model("lab/b")))
    assert len(set(map(str, errors))) == 1
    assert other_process.ask(bench.request(bench.model("claude-haiku-4.5"))).text == "a: 1"
    bench.script("b: 2")
    assert bench.client(run="2").ask(bench.request()).text == "b: 2"


def test_a_rejected_request_stops_no_other(bench):
    bench.script(Status(400, "Malformed"), "a: 1")
    first, second = bench.ask_all(bench.client(), bench.requests(2), threads=1)
    assert (str(first), second.text) == ("lab/a rejected a request (HTTP 400: Malformed).", "a: 1")


def test_an_unreachable_provider_is_stopped_and_costs_nothing(bench, monkeypatch):
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{held.getsockname()[1]}")
        requests = bench.requests(4, bench.model("gpt-4o"))
        # The budget holds one worst case, so a charge for a refused connection would show.
        errors = bench.ask_all(bench.client({"gpt-4o": [0, 100]}, budget_usd=2), requests)
    (message,) = set(map(str, errors))
    assert message.startswith("openai cannot be reached")


def test_stop_fails_waiting_calls_and_keeps_the_reply_in_flight(bench):
    client = bench.client(max_in_flight={"lab": 1})

    def answer(seen):
        if len(bench.server.requests) == 1:
            return Status(503, headers={"Retry-After": 500})
        client.stop()
        return "a: 1"

    bench.server.answer = answer
    results = bench.ask_all(client, bench.requests(5))
    assert sum("interrupted" in str(result) for result in results) == 4
    assert [reply.text for reply in bench.store] == ["a: 1"]


def test_offline_gives_what_is_stored_and_names_what_is_not(bench):
    stored, absent = bench.requests(2)
    reply = bench.client().ask(stored)
    for path in Path(bench.llm_dir).glob("*.*"):
        path.unlink()
    assert bench.client(offline=True).ask(stored) == reply
    with pytest.raises(CallFailed, match=f"lab/a: offline.*{absent.key}"):
        bench.client(offline=True).ask(absent)
    assert len(bench.server.requests) == 1


def test_a_missing_key_is_asked_for_only_when_a_call_is_needed(bench, monkeypatch):
    stored, absent = bench.requests(2, bench.model("gpt-4o"))
    bench.client().ask(stored)
    monkeypatch.delenv("OPENAI_API_KEY")
    assert bench.client().ask(stored).finish == "stop"
    with pytest.raises(CallFailed, match="llm keys set openai`, or set OPENAI_API_KEY"):
        bench.client().ask(absent)


def test_a_gateway_may_have_no_key(bench):
    bench.server.gateway(bench.llm_dir, ["open"], key=None)
    assert bench.client().ask(bench.request(bench.model("open"))).finish == "stop"


def test_too_long_makes_no_call_and_lasts_only_as_long_as_the_window(bench):
    def ask(window, **settings):
        model = bench.model(context_tokens=window, options={"max_tokens": 100})
        return bench.client(**settings).ask(bench.request(model, "word " * 1000)).finish

    assert [ask(500, offline=True), ask(500), ask(600)] == ["too_long"] * 3
    assert bench.server.requests == []
    assert [ask(5000), ask(500), ask(9000)] == ["stop", "too_long", "stop"]
    assert len(bench.server.requests) == 1


@pytest.mark.parametrize("damage", [b"", b'{"format": 1, "key', b"\x00\xff" * 9, b"[]", b"{}"])
def test_a_damaged_reply_is_set_aside_named_and_asked_for_again(bench, caplog, damage):
    request = bench.request()
    bench.client().ask(request)
    bench.store.path(request.key).write_bytes(damage)
    assert bench.client().ask(request).text == "ok: yes"
    assert f"{bench.store.path(request.key)} is damaged" in caplog.text
    assert [path.read_bytes() for path in (bench.replies / "damaged").iterdir()] == [damage]


def test_a_reply_under_another_requests_name_is_damaged(bench):
    first, second = bench.requests(2)
    bench.client().ask(first)
    bench.store.path(first.key).rename(bench.store.path(second.key))
    assert bench.store.get(second.key) is None


def test_a_reply_from_a_newer_version_is_left_alone(bench):
    path = bench.store.path(bench.request().key)
    path.write_text('{"format": 2}')
    with pytest.raises(InputError, match="Upgrade"):
        bench.client().ask(bench.request())
    assert path.exists()


def full(*_, **__):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def test_nothing_is_paid_for_on_a_full_disk(bench, monkeypatch):
    request = bench.request()
    monkeypatch.setattr(Path, "write_bytes", full)
    with pytest.raises(CallFailed, match="No space left"):
        bench.client().ask(request)
    assert bench.server.requests == []


def test_a_disk_that_fills_during_a_call_still_takes_the_reply(bench, monkeypatch):
    request = bench.request()
    bench.server.answer = lambda seen: monkeypatch.setattr(files, "write_bytes", full) or "a: 1"
    bench.client({"a": [1, 1]}, budget_usd=1).ask(request)
    assert bench.store.get(request.key).text == "a: 1"


def test_a_paid_reply_that_the_disk_refuses_is_recovered_by_the_next_run(bench):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ReplyStore, "put_in_room", full)
        patch.setattr(ReplyStore, "put", full)
        with pytest.raises(CallFailed, match="will not be paid for twice"):
            bench.client().ask(bench.request())
    assert bench.client(run="2").ask(bench.request()) == bench.store.get(bench.request().key)
    assert len(bench.server.requests) == 1


def test_half_a_surrogate_pair_does_not_lose_a_reply(bench):
    bench.script("a: \ud83d")
    assert bench.client().ask(bench.request(body="\ud83d")).text == "a: \ufffd"
