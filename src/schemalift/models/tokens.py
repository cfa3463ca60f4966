"""How long a prompt is, and whether it fits a model."""

import json
import math
import string

from schemalift.models.records import Model, Prompt, Request, Usage
from schemalift.models.smollm import chat
from schemalift.models.smollm.source import REPOSITORIES

_PROSE = (string.ascii_letters + " ").encode()
# What a chat format adds around a prompt, with room to spare.
_MOST_FRAMING = 128
# Anthropic adds a system prompt of several hundred tokens for tools and response schemas.
_MOST_SCHEMA_FRAMING = 1024


def estimate_tokens(text: str) -> int:
    """Roughly what a tokenizer gives: words are cheap, digits and symbols are not."""
    raw = _bytes(text)
    others = len(raw.translate(None, _PROSE))
    return math.ceil((len(raw) - others) / 5 + others * 0.7)


def count_tokens(model: Model, prompt: Prompt) -> int:
    """Exact for the embedded models, whose tokenizer is at hand; else an estimate."""
    if model.model_id in REPOSITORIES:
        return len(chat.prompt_tokens(model.model_id, prompt.system, prompt.text))
    return estimate_tokens(_all_sent(prompt))


def fits(model: Model, prompt: Prompt) -> bool:
    """Whether the prompt leaves room for the longest answer. True when the window is unknown."""
    if model.context_tokens is None:
        return True
    room = model.context_tokens - model.max_output_tokens
    return most_tokens(prompt) <= room or count_tokens(model, prompt) <= room


def most_tokens(prompt: Prompt) -> int:
    """A bound that holds for any tokenizer, since no token is shorter than a byte."""
    framing = _MOST_SCHEMA_FRAMING if prompt.response_schema else _MOST_FRAMING
    return len(_bytes(_all_sent(prompt))) + framing


def worst_usage(request: Request) -> Usage:
    return Usage(
        input_tokens=most_tokens(request.prompt), output_tokens=request.model.max_output_tokens
    )


def _all_sent(prompt: Prompt) -> str:
    schema = json.dumps(prompt.response_schema) if prompt.response_schema else ""
    return prompt.system + prompt.text + schema


def _bytes(text: str) -> bytes:
    return text.encode("utf-8", "replace")
