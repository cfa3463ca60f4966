"""Models, requests and replies."""

from typing import Any, Literal

from pydantic import PositiveInt

from schemalift import files
from schemalift.record import Record

Finish = Literal["stop", "length", "refused", "too_long"]


class ModelSpec(Record):
    """A model as models.yaml names it."""

    name: str
    options: dict[str, Any] = {}
    context_tokens: PositiveInt | None = None


class Model(Record):
    """A model after `llm` has said what the name means."""

    name: str
    model_id: str
    provider: str
    """What shares a limit on calls in flight: openai, anthropic, gemini, ollama, embedded, or a
    gateway's name."""
    endpoint: str = ""
    options: dict[str, Any] = {}
    """All that are asked for, with our defaults for temperature and the output limit."""
    context_tokens: int | None = None
    max_output_tokens: int
    local: bool = False
    supports_schema: bool = False


class Prompt(Record):
    system: str = ""
    shared: str = ""
    """The start of the prompt, the same for every paper, which a provider may cache."""
    body: str
    response_schema: dict[str, Any] | None = None

    @property
    def text(self) -> str:
        return self.shared + self.body


class Request(Record):
    model: Model
    prompt: Prompt
    repeat: int = 1

    @property
    def key(self) -> str:
        """The hash of all that shapes the answer. Changing it would orphan every stored reply."""
        return files.digest(
            {
                "model_id": self.model.model_id,
                "endpoint": self.model.endpoint,
                "options": self.model.options,
                "system": self.prompt.system,
                "prompt": self.prompt.text,
                "response_schema": self.prompt.response_schema,
                "repeat": self.repeat,
            }
        )


class Usage(Record):
    """Token counts. None is unknown, not zero."""

    input_tokens: int | None = None
    """All of the prompt, cached tokens included."""
    output_tokens: int | None = None
    """All that is billed as output, reasoning included."""
    cached_tokens: int | None = None
    cache_write_tokens: int | None = None
    reasoning_tokens: int | None = None


class Reply(Record):
    """What `replies/` keeps of one request. It holds neither the key nor the paper's text."""

    format: Literal[1] = 1
    key: str
    model_id: str
    text: str
    finish: Finish
    finish_reason: str = ""
    """In the provider's own words."""
    usage: Usage = Usage()
    duration_ms: int | None = None
    model_version: str = ""
    dropped_options: tuple[str, ...] = ()
    created: str = ""
