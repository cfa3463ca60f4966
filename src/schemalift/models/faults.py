"""What a failed attempt means: try again, change the request, give up, or stop the provider."""

import json
import re
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from typing import Literal

from schemalift.errors import SchemaliftError


class CallFailed(SchemaliftError):
    """A request has no outcome yet. Nothing is stored, and the next run tries it again."""


class HttpFailure(Exception):
    """An error status, for the plugins that ignore it or lose its headers."""

    def __init__(self, status_code: int, headers: Mapping[str, str], text: str) -> None:
        super().__init__(text)
        self.status_code = status_code
        self.headers = headers
        self.text = text


class BrokenReply(Exception):
    """A reply that never said why it ended, and so may hold half the text."""


Kind = Literal[
    "passing",  # a server error, a timeout or a broken stream
    "limited",
    "unreachable",
    "key",
    "quota",
    "model",  # this model cannot be had, though others of its provider may
    "too_long",
    "refused",
    "rejected",  # the same request would fail in the same way
]


@dataclass(frozen=True)
class Fault:
    kind: Kind
    message: str
    billed: bool = False
    """Whether the provider may have charged for the attempt."""
    retry_after: float | None = None


def _words(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


_QUOTA = _words(
    "insufficient_quota",
    "billing_hard_limit",
    "credit balance",
    "insufficient (credit|balance|funds)",
    "budget.{0,12}exceeded|exceeded.?budget",
    "reached your specified API usage limits",
    "spending cap",
    'quotaId": "[^"]*PerDay',
    # Gemini uses OpenAI's sentence for its per-minute limits too, under a status of its own.
    r"(?s:\A(?!.*RESOURCE_EXHAUSTED).*exceeded your current quota)",
)
_BAD_KEY = _words("API_KEY_INVALID", "API key (not valid|expired)", "invalid_api_key")
_TOO_LONG = _words(
    "context.?(length|window|size|limit)",
    "(prompt|input) is too long",
    "input (token count|length).{0,30}exceeds",
    "request_too_large",
)
_FILTERED = _words("content_filter", "content_?policy", "invalid_prompt")
_OVER_MINUTE_LIMIT = _words("request too large for")
_NEVER_CONNECTED = {"ConnectError", "ConnectTimeout", "ConnectionRefusedError", "gaierror"}


def diagnose(error: Exception, *, sent: bool) -> Fault:
    """`sent` is false when the plugin failed before it had a request to send."""
    if any(type(link).__name__ in _NEVER_CONNECTED for link in _chain(error)):
        return Fault("unreachable", str(list(_chain(error))[-1]) or "no connection")
    status, headers, body = _http(error)
    if status is None or status < 400:
        # An error inside a stream has no status of its own.
        text = f"{body} {error}"
        kind = _by_words(text) or ("passing" if sent else "rejected")
        message = _sentence(body) or str(error) or type(error).__name__
        return Fault(kind, message, billed=sent and kind == "passing")
    message = f"HTTP {status}: {_sentence(body) or 'no explanation'}"
    return Fault(_by_status(status, body), message, retry_after=_retry_after(headers, body))


def _by_words(text: str) -> Kind | None:
    kinds: tuple[tuple[Kind, re.Pattern[str]], ...] = (
        ("quota", _QUOTA),
        ("key", _BAD_KEY),
        ("too_long", _TOO_LONG),
        ("refused", _FILTERED),
    )
    return next((kind for kind, pattern in kinds if pattern.search(text)), None)


def _by_status(status: int, body: str) -> Kind:
    said = _by_words(body)
    if said == "quota" or status == 402:
        return "quota"
    if status == 429:
        return "rejected" if _OVER_MINUTE_LIMIT.search(body) else "limited"
    if status >= 500 or status in (408, 409, 425, 499):
        return "passing"
    if status == 401:
        return "key"
    if said:
        return said
    if status == 403:
        return "model" if "model" in body.lower() else "key"
    return "model" if status == 404 else "rejected"


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = error.__cause__ or error.__context__


def _http(error: Exception) -> tuple[int | None, Mapping[str, str], str]:
    if isinstance(error, HttpFailure):
        return error.status_code, error.headers, error.text
    response = getattr(error, "response", None)
    status = getattr(error, "status_code", None) or getattr(response, "status_code", None)
    body = getattr(error, "body", None) or str(error)
    text = body if isinstance(body, str) else json.dumps(body, default=str)
    return status, getattr(response, "headers", {}), text


def _sentence(body: str) -> str:
    """The provider's own explanation, without the JSON or HTML around it."""
    try:
        found = json.loads(body)
    except ValueError:
        found = re.sub(r"</?[a-zA-Z!][^>]*>", " ", body) if body.lstrip()[:1] == "<" else body
    while found and isinstance(found, dict | list):
        if isinstance(found, list):
            found = found[0]
        else:
            found = found.get("error") or found.get("message") or found.get("detail") or body
    return " ".join(str(found or "").split())


def _retry_after(headers: Mapping[str, str], body: str) -> float | None:
    in_body = re.search(r'"retryDelay":\s*"([\d.]+)s"', body)  # Gemini
    asked = (
        (headers.get("retry-after-ms", ""), 1000),
        (headers.get("retry-after", ""), 1),
        (in_body[1] if in_body else "", 1),
    )
    for value, per_second in asked:
        if re.fullmatch(r"\d+(\.\d+)?", value.strip()):
            return float(value) / per_second
    try:
        date = parsedate_to_datetime(headers.get("retry-after", ""))
    except ValueError:
        return None
    return max(date.timestamp() - time.time(), 0)
