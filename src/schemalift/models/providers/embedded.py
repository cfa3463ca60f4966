"""The models that run inside this process."""

from typing import Any

from schemalift.models.providers.base import Answer, Attempt, Listing, Provider, finish_of
from schemalift.models.records import Usage
from schemalift.models.smollm.source import DEFAULT_MAX_TOKENS, WINDOW

NAME = "embedded"


class Embedded(Provider):
    plugin = "schemalift.models.embedded"
    prefixes = ("smollm2-",)

    def describe(self, model: Any) -> Listing:
        facts = {
            "provider": NAME,
            "local": True,
            "context_tokens": WINDOW,
            "output_limit": DEFAULT_MAX_TOKENS,
        }
        return super().describe(model).model_copy(update=facts)

    def send(self, attempt: Attempt) -> Answer:
        response = attempt.prompt(shared_chars=len(attempt.request.prompt.shared))
        text = response.text()
        reason = response.response_json["finish_reason"]
        usage = Usage(input_tokens=response.input_tokens, output_tokens=response.output_tokens)
        return Answer(text, finish_of(reason), reason, usage, response.resolved_model)
