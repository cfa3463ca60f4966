"""Changes to a request that a model has rejected as it stood."""

import re
from dataclasses import dataclass, replace

from schemalift.models.faults import Fault
from schemalift.models.records import Request

# Only what leaves the question the same. A rejected reasoning effort is the user's to mend.
_SAMPLING = ("temperature", "top_p", "top_k", "seed", "frequency_penalty", "presence_penalty")
_TRANSPORT = ("stream_options", "stream")
_OUTPUT_LIMIT = re.compile(r"max_?(output_?|completion_?)?tokens", re.IGNORECASE)
_SCHEMA = re.compile(r"HTTP 400.*(schema|grammar)", re.IGNORECASE)
_LEAST_LIMIT = 1024

STRICT = "strict_schema"
"""OpenAI and Anthropic enforce only schemas up to a size. A larger one can still be a guide."""


@dataclass(frozen=True)
class Adjustments:
    dropped: frozenset[str] = frozenset()
    output_limit: int | None = None
    renamed_limit: bool = False
    """OpenAI's reasoning models want `max_completion_tokens` in place of `max_tokens`."""

    @property
    def recorded(self) -> tuple[str, ...]:
        """The options that were not sent as asked."""
        lowered = [f"output_above_{self.output_limit}"] if self.output_limit else []
        return (*sorted(self.dropped.difference(_TRANSPORT)), *lowered)

    def after(self, fault: Fault, request: Request) -> "Adjustments | None":
        """What to try next, or None when the fault is not about an option."""
        model = request.model
        limit = self.output_limit or model.max_output_tokens
        numbers = [int(number) for number in re.findall(r"\d+", fault.message.replace(",", ""))]
        if fault.kind == "too_long":
            # The room asked for the answer, not the prompt, may be what overflows.
            blamed = limit in numbers and re.search("completion|max_tokens", fault.message)
            is_lowerable = blamed and limit // 2 >= _LEAST_LIMIT
            return replace(self, output_limit=limit // 2) if is_lowerable else None
        if fault.kind != "rejected":
            return None
        for option in (*filter(model.options.__contains__, _SAMPLING), *_TRANSPORT):
            if option not in self.dropped and re.search(rf"\b{option}\b", fault.message, re.I):
                return replace(self, dropped=self.dropped | {option})
        is_strict = request.prompt.response_schema and model.provider in ("openai", "anthropic")
        if is_strict and STRICT not in self.dropped and _SCHEMA.search(fault.message):
            return replace(self, dropped=self.dropped | {STRICT})
        if not _OUTPUT_LIMIT.search(fault.message):
            return None
        if allowed := [number for number in numbers if _LEAST_LIMIT <= number < limit]:
            # Gemini names the first value that is too large.
            return replace(self, output_limit=max(allowed) - ("exclusive" in fault.message))
        if "max_completion_tokens" in fault.message and not self.renamed_limit:
            return replace(self, renamed_limit=True)
        return None
