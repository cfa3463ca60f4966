import os
from concurrent.futures import ThreadPoolExecutor

import pytest
from loopback import Server

from schemalift.models.client import CallFailed, CallSettings, Client
from schemalift.models.prices import Prices
from schemalift.models.records import ModelSpec, Prompt, Request
from schemalift.models.resolve import resolve_models
from schemalift.models.store import ReplyStore


class Bench:
    """A study's replies, with every provider pointed at one loopback server."""

    def __init__(self, folder, server):
        self.server = server
        self.replies = folder / "replies"
        self.run_dir = folder / "run"
        self.store = ReplyStore(self.replies)
        self.llm_dir = os.environ["LLM_USER_PATH"]

    def model(self, name="lab/a", offline=False, **spec):
        return resolve_models([ModelSpec(name=name, **spec)], self.replies, offline=offline)[name]

    def request(self, model=None, body="Paper.", repeat=1, **prompt):
        return Request(
            model=model or self.model(), prompt=Prompt(body=body, **prompt), repeat=repeat
        )

    def requests(self, count, model=None):
        model = model or self.model()
        return [self.request(model, f"Paper {number:03}.") for number in range(count)]

    def client(self, prices=None, run="1", attempts=3, timeout=20, backoff=0.001, **settings):
        calls = CallSettings(attempts=attempts, timeout=timeout, backoff=backoff)
        prices = Prices(prices or {})
        return Client(self.replies, self.run_dir / run, prices, settings=calls, **settings)

    def script(self, *steps):
        """Answer with each step in turn, and with the last one from then on."""
        left = list(steps)
        self.server.answer = lambda seen: left.pop(0) if len(left) > 1 else left[0]

    @staticmethod
    def ask_all(client, requests, threads=48):
        """Each request's reply, or its CallFailed."""

        def ask(request):
            try:
                return client.ask(request)
            except CallFailed as error:
                return error

        with ThreadPoolExecutor(threads) as pool:
            return list(pool.map(ask, requests))


@pytest.fixture(scope="session")
def shared_server():
    """One address for all tests, so that the SDKs' clients are built once."""
    with Server() as server:
        yield server


@pytest.fixture
def bench(tmp_path, monkeypatch, shared_server, no_real_providers):
    server = shared_server
    server.answer, server.delay = lambda seen: "ok: yes", 0
    server.reset()
    for name, value in server.providers().items():
        monkeypatch.setenv(name, value)
    server.redirect_gemini(monkeypatch)
    server.gateway(os.environ["LLM_USER_PATH"], ["lab/a", "lab/b"])
    server.gateway(os.environ["LLM_USER_PATH"], ["lab/whole"], can_stream=False)
    monkeypatch.setenv("SCHEMALIFT_CACHE", str(tmp_path / "cache"))
    return Bench(tmp_path, server)
