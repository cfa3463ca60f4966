"""What the server saw, and what a test can tell it to do."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Seen:
    api: str
    """chat, responses, anthropic, gemini or ollama."""
    model: str
    system: str
    prompt: str
    body: dict
    headers: dict
    key: str
    time: float


@dataclass(frozen=True)
class Say:
    """A whole reply. Plain text is short for this. Counts default to a token per four letters."""

    text: str
    finish: str = "stop"
    """stop, length or refused; for Gemini also blocked."""
    usage: bool = True
    input_tokens: int | None = None
    output_tokens: int | None = None
    """Reasoning included."""
    cached_tokens: int = 0
    cache_write_tokens: int = 0
    reasoning_tokens: int = 0


@dataclass(frozen=True)
class Status:
    """An HTTP error in the provider's own shape, or with `raw` as its whole body."""

    status: int
    message: str = "scripted failure"
    code: str | None = None
    headers: dict = field(default_factory=dict)
    raw: str | None = None


@dataclass(frozen=True)
class Cut:
    """A stream that ends after half of the text: tidily, or by breaking the connection."""

    text: str = "only half of this arrives"
    tidy: bool = True


@dataclass(frozen=True)
class StreamError:
    """An error event inside a stream whose status was 200."""

    message: str = "Overloaded"


@dataclass(frozen=True)
class Drop:
    """Close the connection without a word."""


@dataclass(frozen=True)
class Hang:
    """Say nothing for so long, or until the server closes, and then drop the connection."""

    seconds: float = 3600
