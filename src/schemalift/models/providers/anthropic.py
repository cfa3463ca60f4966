"""Anthropic's Messages API, through llm-anthropic."""

import os
import threading
from contextlib import suppress
from functools import cache, partial
from typing import Any

from schemalift.models import library
from schemalift.models.adjustments import STRICT
from schemalift.models.providers.base import (
    CONNECT_TIMEOUT,
    OUTPUT_LIMIT,
    REASONING_OUTPUT_LIMIT,
    Answer,
    Attempt,
    Listing,
    Provider,
    current,
    finish_of,
)
from schemalift.models.records import Usage

_building = threading.Lock()


class Anthropic(Provider):
    plugin = "llm_anthropic"
    prefixes = ("anthropic/", "claude")

    def describe(self, model: Any) -> Listing:
        wanted = REASONING_OUTPUT_LIMIT if model.thinks_by_default else OUTPUT_LIMIT
        facts = {
            # The plugin's default is the model's ceiling.
            "output_limit": min(wanted, model.default_max_tokens),
            "context_tokens": library.window("anthropic", model.claude_model_id),
        }
        return super().describe(model).model_copy(update=facts)

    def endpoint(self, model: Any) -> str:
        return str(model.base_url or os.environ.get("ANTHROPIC_BASE_URL", ""))

    def send(self, attempt: Attempt) -> Answer:
        import llm_anthropic

        llm_anthropic.Anthropic = _client
        model = attempt.model
        model.base_url = self.endpoint(model) or None
        model.build_kwargs = partial(_body, attempt, model.build_kwargs)
        model.set_usage = lambda response: None  # it would discard the counts of cached tokens
        if STRICT in attempt.adjustments.dropped:
            model.use_structured_outputs = False
        response = attempt.prompt()
        # Older models are held to a schema by making them call a tool.
        by_tool = attempt.request.prompt.response_schema and not model.use_structured_outputs
        pieces = []
        with attempt.as_current(), suppress(llm_anthropic.ClaudeRefusal):
            for event in response.stream_events():
                if event.type == ("tool_call_args" if by_tool else "text"):
                    pieces.append(event.chunk)
        message = response.response_json
        reason = message.get("stop_reason")
        usage = _usage(message.get("usage") or {})
        return Answer("".join(pieces), finish_of(reason), reason, usage, message.get("model") or "")


def _client(**settings: Any) -> Any:
    import anthropic

    attempt = current.get()
    if attempt is None:
        return anthropic.Anthropic(**settings)
    with _building:
        return _shared_client(attempt.timeout, **settings)


@cache
def _shared_client(timeout: float, **settings: Any) -> Any:
    import anthropic

    patience = anthropic.Timeout(timeout, connect=CONNECT_TIMEOUT)
    return anthropic.Anthropic(**settings, max_retries=0, timeout=patience)


def _body(attempt: Attempt, build: Any, *arguments: Any) -> dict[str, Any]:
    body: dict[str, Any] = build(*arguments)
    if "temperature" not in attempt.options:
        body.get("extra_body", {}).pop("temperature", None)  # the plugin would send 1.0
    # The plugin's `cache` option marks the end of the paper, which no other request shares.
    shared = len(attempt.request.prompt.shared)
    (block,) = body["messages"][0]["content"]
    start, rest = block["text"][:shared], block["text"][shared:]
    if start.strip() and rest.strip():
        body["messages"][0]["content"] = [
            {"type": "text", "text": start, "cache_control": {"type": "ephemeral"}},
            {**block, "text": rest},
        ]
    attempt.sent = True
    return body


def _usage(said: dict[str, Any]) -> Usage:
    fresh = said.get("input_tokens")
    read, written = said.get("cache_read_input_tokens"), said.get("cache_creation_input_tokens")
    return Usage(
        input_tokens=None if fresh is None else fresh + (read or 0) + (written or 0),
        output_tokens=said.get("output_tokens"),
        cached_tokens=read,
        cache_write_tokens=written,
        reasoning_tokens=(said.get("output_tokens_details") or {}).get("thinking_tokens"),
    )
