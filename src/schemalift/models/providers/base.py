"""What all providers have in common, which is all that is assumed of a plugin not known here."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

from schemalift.models.adjustments import Adjustments
from schemalift.models.faults import BrokenReply
from schemalift.models.records import Finish, Request, Usage
from schemalift.record import Record

OUTPUT_LIMIT = 16_384
"""A 30 KB extraction is about 10,000 tokens."""
REASONING_OUTPUT_LIMIT = 32_768
"""Reasoning counts against the same limit."""
CONNECT_TIMEOUT = 10.0


class Listing(Record):
    """What `llm` says that a name means, before any option of the study's."""

    model_id: str
    provider: str
    plugin: str
    endpoint: str = ""
    served_as: str = ""
    key_name: str = ""
    key_variable: str = ""
    local: bool = False
    supports_schema: bool = False
    context_tokens: int | None = None
    output_limit: int = OUTPUT_LIMIT
    limit_option: str = ""
    """The option that limits the output; empty when the plugin has none."""
    takes_temperature: bool = False


@dataclass(frozen=True)
class Answer:
    text: str
    finish: Finish
    finish_reason: str = ""
    usage: Usage = field(default_factory=Usage)
    model_version: str = ""


@dataclass
class Attempt:
    """One try at a request."""

    request: Request
    model: Any
    """The plugin's model: a copy for this attempt alone, so its methods may be replaced."""
    key: str | None = field(repr=False)
    timeout: float
    adjustments: Adjustments
    sent: bool = False

    @property
    def options(self) -> dict[str, Any]:
        asked, changes = self.request.model.options, self.adjustments
        options = {name: value for name, value in asked.items() if name not in changes.dropped}
        if changes.output_limit:
            options[limit_option(self.model)] = changes.output_limit
        return options

    def prompt(self, *, schema: bool = True, **options: Any) -> Any:
        """The plugin's response, which is sent for when it is first read."""
        prompt = self.request.prompt
        return self.model.prompt(
            prompt.text.encode("utf-8", "replace").decode(),
            system=prompt.system or None,
            schema=prompt.response_schema if schema else None,
            stream=self.model.can_stream and "stream" not in self.adjustments.dropped,
            options=self.options | options,
            # OpenAI gives reasoning summaries to verified organisations only.
            hide_reasoning=True,
            key=self.key,
        )

    @contextmanager
    def as_current(self) -> Iterator[None]:
        token = current.set(self)
        try:
            yield
        finally:
            current.reset(token)


current: ContextVar[Attempt | None] = ContextVar("attempt", default=None)
"""Some plugins build their HTTP client from a module global. What replaces that global acts only
within an attempt, so other users of `llm` in the process see no change."""


class Provider:
    plugin = ""
    prefixes: tuple[str, ...] = ("",)
    """How the ids and aliases of the plugin's models start."""

    def list_models(self, plugin: Any, register: Callable[..., None]) -> None:
        plugin.register_models(register)

    def describe(self, model: Any) -> Listing:
        module = type(model).__module__.partition(".")[0]
        return Listing(
            model_id=model.model_id,
            provider=module.removeprefix("llm_"),
            plugin=self.plugin,
            key_name=model.needs_key or "",
            key_variable=model.key_env_var or "",
            supports_schema=bool(model.supports_schema),
            limit_option=limit_option(model),
            takes_temperature="temperature" in model.Options.model_fields,
        )

    def endpoint(self, model: Any) -> str:
        """Where calls go, credentials and all; empty for the provider's own address."""
        return ""

    def secrets(self, model: Any) -> list[str]:
        """What must stay out of files and logs, besides the key and the endpoint's credentials."""
        return []

    def send(self, attempt: Attempt) -> Answer:
        response = attempt.prompt()
        attempt.sent = True
        text = response.text()
        said = response.response_json if isinstance(response.response_json, dict) else {}
        reason = str(said.get("finish_reason") or said.get("stop_reason") or "")
        usage = Usage(input_tokens=response.input_tokens, output_tokens=response.output_tokens)
        at_limit = (usage.output_tokens or 0) >= attempt.request.model.max_output_tokens
        finish = finish_of(reason or ("length" if at_limit else "stop"))
        return Answer(text, finish, reason, usage, response.resolved_model or "")


def limit_option(model: Any) -> str:
    names = ("max_tokens", "max_output_tokens", "num_predict")
    return next((name for name in names if name in model.Options.model_fields), "")


# Gateways pass on the words of the provider behind them, so one table serves all.
_CUT_SHORT = {"length", "max_tokens", "max_output_tokens", "model_context_window_exceeded"}
_REFUSED = {"refusal", "content_filter", "safety", "recitation", "blocklist"}
_REFUSED |= {"prohibited_content", "spii", "language"}
_FAILED = {"error", "failed", "abort", "cancelled", "in_progress", "finish_reason_unspecified"}


def finish_of(reason: str | None) -> Finish:
    word = (reason or "").lower()
    if not word or word in _FAILED:
        raise BrokenReply(f"the reply broke off ({reason or 'no finish reason'})")
    return "length" if word in _CUT_SHORT else "refused" if word in _REFUSED else "stop"
