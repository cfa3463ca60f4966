"""Models, requests and replies."""

from typing import Any, Literal, Self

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
    plugin: str = ""
    """The module of the `llm` plugin that offers it."""
    served_as: str = ""
    """The name sent to a gateway, which may differ from the id."""
    key_name: str = ""
    """The name of its key in `llm`'s key store; empty when it needs none."""
    key_variable: str = ""

    @classmethod
    def unresolved(cls, name: str) -> Self:
        """A model known only by its name, which is enough to look for its price."""
        return cls(name=name, model_id=name, provider="", max_output_tokens=0)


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
                **({"served_as": self.model.served_as} if self.model.served_as else {}),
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

    @property
    def known(self) -> bool:
        return self.input_tokens is not None and self.output_tokens is not None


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
    context_tokens: int | None = None
    """The model's window as it was known then. A `too_long` holds only for that window."""
    worst_usage: Usage | None = None
    """What a budget counts in place of a usage that the provider did not report."""
    charged_usd: float | None = None
    """What a budget counted then, and counts again if the model no longer has a price."""
