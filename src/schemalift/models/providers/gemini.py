"""Google's Gemini API, through llm-gemini. It caches shared starts of prompts by itself."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from types import SimpleNamespace
from typing import Any

from schemalift.models import library
from schemalift.models.faults import BrokenReply, HttpFailure
from schemalift.models.providers.base import (
    CONNECT_TIMEOUT,
    REASONING_OUTPUT_LIMIT,
    Answer,
    Attempt,
    Listing,
    Provider,
    current,
    finish_of,
)
from schemalift.models.records import Usage


class Gemini(Provider):
    plugin = "llm_gemini"
    prefixes = ("gemini", "gemma")

    def describe(self, model: Any) -> Listing:
        facts = {
            "output_limit": REASONING_OUTPUT_LIMIT,
            "context_tokens": library.window("gemini", model.gemini_model_id),
        }
        return super().describe(model).model_copy(update=facts)

    def send(self, attempt: Attempt) -> Answer:
        import llm_gemini

        llm_gemini.httpx = _HTTPX
        response = attempt.prompt(schema=False)
        with attempt.as_current():
            text = response.text()
        said = response.response_json
        usage, version = _usage(said.get("usage") or {}), said["modelVersion"]
        if blocked := said.get("blockReason"):
            return Answer(text, "refused", blocked, usage, version)
        reason = said.get("finishReason")
        return Answer(text, finish_of(reason), reason, usage, version)


class _Httpx:
    """httpx as the plugin sees it."""

    def __getattr__(self, name: str) -> Any:
        import httpx

        return _stream if name == "stream" and current.get() else getattr(httpx, name)


_HTTPX = _Httpx()


@contextmanager
def _stream(method: str, url: str, **request: Any) -> Iterator[Any]:
    """Adds what the plugin lacks: a timeout, a look at the status, and any JSON Schema."""
    import httpx

    attempt = current.get()
    assert attempt is not None
    if schema := attempt.request.prompt.response_schema:
        # The plugin's `response_schema` is a subset with no recursion and no closed objects.
        wanted = {"responseMimeType": "application/json", "responseJsonSchema": schema}
        request["json"].setdefault("generationConfig", {}).update(wanted)
    patience = request["timeout"] or attempt.timeout
    request["timeout"] = httpx.Timeout(patience, connect=CONNECT_TIMEOUT)
    attempt.sent = True
    with httpx.stream(method, url, verify=_certificates(), **request) as response:
        body = response.read()
    if response.status_code >= 400:
        raise HttpFailure(response.status_code, response.headers, response.text)
    yield SimpleNamespace(iter_bytes=lambda: [json.dumps(_with_summary(body)).encode()])


@cache
def _certificates() -> Any:
    import httpx

    return httpx.create_ssl_context()  # loading them is most of the cost of a client


def _with_summary(body: bytes) -> list[dict[str, Any]]:
    """The events, and a last one with what they said in all: the plugin keeps only the last."""
    try:
        events: list[dict[str, Any]] = json.loads(body)
    except ValueError:
        raise BrokenReply("the reply broke off") from None
    summary: dict[str, Any] = {"modelVersion": ""}
    for event in events:
        if error := event.get("error"):
            raise BrokenReply(json.dumps(error))
        said = {
            "modelVersion": event.get("modelVersion"),
            "usage": event.get("usageMetadata"),
            "blockReason": event.get("promptFeedback", {}).get("blockReason"),
            "finishReason": (event.get("candidates") or [{}])[0].get("finishReason"),
        }
        summary |= {name: value for name, value in said.items() if value}
    return [*(event for event in events if event.get("candidates")), summary]


def _usage(said: dict[str, Any]) -> Usage:
    if "promptTokenCount" not in said:
        return Usage()
    return Usage(
        input_tokens=said["promptTokenCount"],
        # Gemini leaves out a count that is zero.
        output_tokens=said.get("candidatesTokenCount", 0) + said.get("thoughtsTokenCount", 0),
        cached_tokens=said.get("cachedContentTokenCount"),
        reasoning_tokens=said.get("thoughtsTokenCount"),
    )
