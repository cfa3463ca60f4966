"""Ollama, through llm-ollama. Left alone, Ollama cuts a long prompt and says nothing."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from schemalift.models.faults import HttpFailure
from schemalift.models.providers.base import (
    CONNECT_TIMEOUT,
    Answer,
    Attempt,
    Listing,
    Provider,
    current,
    finish_of,
)
from schemalift.models.records import Request, Usage
from schemalift.models.tokens import count_tokens, most_tokens

_LEAST_WINDOW = 4096

_building = threading.Lock()


class Ollama(Provider):
    plugin = "llm_ollama"
    prefixes = ("ollama/",)

    def list_models(self, plugin: Any, register: Callable[..., None]) -> None:
        with _impatient():
            plugin.register_models(register)

    def describe(self, model: Any) -> Listing:
        hosted = model.ollama_name.endswith("cloud") or "ollama.com" in self.endpoint(model)
        facts = {"local": not hosted, "key_name": "", "context_tokens": _trained_window(model)}
        return super().describe(model).model_copy(update=facts)

    def endpoint(self, model: Any) -> str:
        return os.environ.get("OLLAMA_HOST", "")

    def secrets(self, model: Any) -> list[str]:
        pairs = os.environ.get("OLLAMA_HEADERS", "").split(",")
        headers = [pair.partition("=")[2].removeprefix("Bearer ") for pair in pairs]
        return [model.get_key() or "", *headers]

    def send(self, attempt: Attempt) -> Answer:
        from llm_ollama.models import chat

        chat.get_client = _client
        window = _window(attempt.request)
        response = attempt.prompt(num_ctx=window)
        with attempt.as_current():
            text = response.text()
        said = response.response_json or {}
        reason = said.get("done_reason") or ("stop" if said.get("done") else "")
        finish = finish_of(reason)
        usage = Usage(input_tokens=response.input_tokens, output_tokens=response.output_tokens)
        if (usage.input_tokens or 0) >= window - 1:
            # A server too old to know `truncate` cuts the prompt to the window's size.
            return Answer("", "too_long", f"Ollama cut the prompt to {window} tokens", usage)
        return Answer(text, finish, reason, usage, said.get("model") or "")


@contextmanager
def _impatient() -> Iterator[None]:
    """The plugin would wait for ever on a server that accepts a connection and says nothing."""
    from llm_ollama import auth

    with _building:
        before, auth.DEFAULT_REQUEST_TIMEOUT = auth.DEFAULT_REQUEST_TIMEOUT, CONNECT_TIMEOUT
        try:
            yield
        finally:
            auth.DEFAULT_REQUEST_TIMEOUT = before


def _trained_window(model: Any) -> int | None:
    import httpx
    import ollama
    from llm_ollama.auth import get_client

    try:
        with _impatient():
            facts = get_client().show(model.ollama_name).modelinfo or {}
    except (ollama.ResponseError, ConnectionError, httpx.HTTPError):
        return None
    return facts.get(f"{facts.get('general.architecture')}.context_length")


def _window(request: Request) -> int:
    """Room for prompt and answer, in few sizes, since each new size loads the model again."""
    model = request.model
    if fixed := model.options.get("num_ctx"):
        return int(fixed)
    prompt = min(2 * count_tokens(model, request.prompt), most_tokens(request.prompt))
    window = max(1 << (prompt + model.max_output_tokens).bit_length(), _LEAST_WINDOW)
    return min(window, model.context_tokens or window)


def _client(key: str | None = None) -> Any:
    from llm_ollama.auth import get_client

    attempt = current.get()
    if attempt is None:
        return get_client(key)
    settings = tuple(os.environ.get(name) for name in ("OLLAMA_HOST", "OLLAMA_HEADERS"))
    with _building:
        client = _shared_client(key, attempt.timeout, settings)
    attempt.sent = True
    return client


@cache
def _shared_client(key: str | None, timeout: float, settings: object) -> Any:
    import httpx
    from llm_ollama.auth import get_client

    client = get_client(key)
    # The ollama package has no argument for a timeout, for the headers of an error, or for this.
    http, build = client._client, client._client.build_request

    def never_cut(*arguments: Any, **request: Any) -> Any:
        request["json"] |= {"truncate": False, "shift": False}
        return build(*arguments, **request)

    http.build_request = never_cut
    http.timeout = httpx.Timeout(timeout, connect=CONNECT_TIMEOUT)
    http.event_hooks["response"].append(_check_status)
    return client


def _check_status(response: Any) -> None:
    if response.status_code >= 400:
        response.read()
        raise HttpFailure(response.status_code, response.headers, response.text)
