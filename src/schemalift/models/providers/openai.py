"""OpenAI's Chat Completions and Responses, and the gateways that imitate them."""

import os
import re
import threading
from collections.abc import Iterator
from functools import partial
from operator import attrgetter
from types import SimpleNamespace
from typing import Any
from urllib.parse import urlsplit

from schemalift import files
from schemalift.models import library
from schemalift.models.adjustments import STRICT
from schemalift.models.faults import BrokenReply
from schemalift.models.keys import public_url
from schemalift.models.providers.base import (
    CONNECT_TIMEOUT,
    OUTPUT_LIMIT,
    REASONING_OUTPUT_LIMIT,
    Answer,
    Attempt,
    Listing,
    Provider,
    finish_of,
)
from schemalift.models.records import Usage

_TAKEN_NAMES = {"openai", "anthropic", "gemini", "ollama", "embedded"}

_building = threading.Lock()


class OpenAI(Provider):
    plugin = "llm.default_plugins.openai_models"

    def __init__(self) -> None:
        self._clients: dict[str, Any] = {}

    def describe(self, model: Any) -> Listing:
        reasons = "reasoning_effort" in model.Options.model_fields
        facts = {
            "provider": _gateway_name(model) if model.api_base else "openai",
            "served_as": model.model_name or "",
            "output_limit": REASONING_OUTPUT_LIMIT if reasons else OUTPUT_LIMIT,
        }
        if not model.api_base:
            facts["context_tokens"] = library.window("openai", model.model_name or model.model_id)
        return super().describe(model).model_copy(update=facts)

    def endpoint(self, model: Any) -> str:
        return str(model.api_base or os.environ.get("OPENAI_BASE_URL", ""))

    def secrets(self, model: Any) -> list[str]:
        return [str(value).removeprefix("Bearer ") for value in (model.headers or {}).values()]

    def send(self, attempt: Attempt) -> Answer:
        tap = _Tap(attempt, self._client(attempt))
        attempt.model.get_client = lambda *_, **__: tap
        if attempt.request.model.options.get("chat_completions"):
            # The plugin would hand over to a new model, with a client and retries of its own.
            from llm.default_plugins.openai_models import Chat

            attempt.model.__class__ = Chat
        return tap.answer(attempt.prompt().text())

    def _client(self, attempt: Attempt) -> Any:
        """One client per endpoint and key. The plugin builds one per call, at 40 ms each."""
        import httpx2

        model = attempt.model
        identity = files.digest([self.endpoint(model), attempt.key, model.headers, attempt.timeout])
        with _building:
            if identity not in self._clients:
                self._clients[identity] = model.get_client(attempt.key).with_options(
                    max_retries=0,
                    timeout=httpx2.Timeout(attempt.timeout, connect=CONNECT_TIMEOUT),
                )
            return self._clients[identity]


def _gateway_name(model: Any) -> str:
    """`cborg` for `cborg/claude-x`; failing that the name of its key, or its host."""
    prefix = model.model_id.partition("/")[0] if "/" in model.model_id else ""
    names = (prefix, model.needs_key, urlsplit(public_url(model.api_base)).netloc, "gateway")
    return re.sub(r"[^\w-]", "_", next(n for n in names if n and n not in _TAKEN_NAMES))


class _Tap:
    """Stands between the plugin and the SDK, and keeps what the plugin throws away.

    That is a refusal's text, and all of a Responses stream that ends as `response.incomplete`.
    """

    def __init__(self, attempt: Attempt, client: Any) -> None:
        self._attempt = attempt
        self._client = client
        self._reason = self._refusal = self._version = ""
        self._usage: dict[str, Any] = {}
        self.chat = SimpleNamespace(completions=SimpleNamespace(create=partial(self._chat, True)))
        self.completions = SimpleNamespace(create=partial(self._chat, False))
        self.responses = SimpleNamespace(create=self._responses)

    def answer(self, text: str) -> Answer:
        finish = finish_of(self._reason)
        if self._refusal:
            finish, text = "refused", text or self._refusal
        return Answer(text, finish, self._reason, _usage(self._usage), self._version)

    def _chat(self, is_chat: bool, **body: Any) -> Any:
        changes = self._attempt.adjustments
        if changes.renamed_limit and "max_tokens" in body:
            body["max_completion_tokens"] = body.pop("max_tokens")
        if "stream_options" in changes.dropped:
            body.pop("stream_options", None)
        self._make_strict(body.get("response_format", {}).get("json_schema"))
        return self._create("chat.completions" if is_chat else "completions", body, self._see_chunk)

    def _responses(self, **body: Any) -> Any:
        self._make_strict(body.get("text", {}).get("format"))
        return self._create("responses", body, self._see_event)

    def _make_strict(self, wanted: dict[str, Any] | None) -> None:
        """OpenAI holds a reply to a schema only in strict mode, which the plugin never asks for."""
        is_openai = self._attempt.request.model.provider == "openai"
        is_allowed = STRICT not in self._attempt.adjustments.dropped
        if wanted and "schema" in wanted and is_openai and is_allowed:
            wanted.update(schema=_strict(wanted["schema"]), strict=True)

    def _create(self, part: str, body: dict[str, Any], see: Any) -> Any:
        with _building:  # the SDK imports a part at first use, and threads can deadlock on that
            api = attrgetter(part)(self._client)
        self._attempt.sent = True
        result = api.create(**body)
        if body["stream"]:
            return _watched(result, see)
        see(result)
        if result.usage is None and hasattr(result, "choices"):
            from openai.types import CompletionUsage

            result.usage = CompletionUsage.construct()  # the plugin fails on None
        return result

    def _see_chunk(self, chunk: Any) -> None:
        self._version = chunk.model or self._version
        if chunk.usage:
            self._usage = chunk.usage.model_dump(warnings=False)
        chunk.choices = chunk.choices or []  # some gateways send null beside the usage
        for choice in chunk.choices[:1]:
            self._reason = choice.finish_reason or self._reason
            said = getattr(choice, "delta", None) or getattr(choice, "message", None)
            self._refusal += getattr(said, "refusal", None) or ""
            if said is None and hasattr(choice, "delta"):
                choice.delta = SimpleNamespace(role=None, content=None, tool_calls=None)

    def _see_event(self, event: Any) -> None:
        kind = getattr(event, "type", None)
        if kind == "error":
            raise BrokenReply(f"{event.code}: {event.message}")
        if kind not in (None, "response.completed", "response.incomplete", "response.failed"):
            return
        response = (event.response if kind else event).model_dump(warnings=False)
        if error := response.get("error"):
            raise BrokenReply(f"{error.get('code')}: {error.get('message')}")
        status = response.get("status") or (kind or "").removeprefix("response.")
        why = (response.get("incomplete_details") or {}).get("reason")
        self._reason = why or ("max_output_tokens" if status == "incomplete" else status)
        self._usage = response.get("usage") or {}
        self._version = response.get("model") or ""
        parts = [part for item in response["output"] or () for part in item.get("content") or ()]
        self._refusal = "".join(part.get("refusal") or "" for part in parts)


def _watched(stream: Any, see: Any) -> Iterator[Any]:
    with stream:
        for item in stream:
            see(item)
            yield item


def _usage(said: dict[str, Any]) -> Usage:
    into, out = ("prompt", "completion") if "prompt_tokens" in said else ("input", "output")
    read, written = said.get(f"{into}_tokens"), said.get(f"{out}_tokens")
    if not read and not written:
        return Usage()  # a gateway that counts nothing sends zeros
    cache = said.get(f"{into}_tokens_details") or {}
    reasoning = (said.get(f"{out}_tokens_details") or {}).get("reasoning_tokens")
    if read and written is not None:
        # Some gateways leave reasoning out of the output count, but not out of the total.
        written = max(written, (said.get("total_tokens") or 0) - read)
    return Usage(
        input_tokens=read,
        output_tokens=written,
        cached_tokens=cache.get("cached_tokens"),
        cache_write_tokens=cache.get("cache_write_tokens")
        or said.get("cache_creation_input_tokens"),
        reasoning_tokens=reasoning,
    )


def _strict(schema: dict[str, Any]) -> dict[str, Any]:
    """Strict mode wants closed objects with every key required, so optional keys take null."""
    strict = dict(schema)
    for name in schema.keys() & {"$defs", "properties"}:
        strict[name] = {key: _strict(each) for key, each in schema[name].items()}
    if "anyOf" in schema:
        strict["anyOf"] = [_strict(each) for each in schema["anyOf"]]
    if "items" in schema:
        strict["items"] = _strict(schema["items"])
    if properties := strict.get("properties"):
        for key in properties.keys() - set(schema.get("required", ())):
            properties[key] = {"anyOf": [properties[key], {"type": "null"}]}
        strict |= {"required": list(properties), "additionalProperties": False}
    return strict
