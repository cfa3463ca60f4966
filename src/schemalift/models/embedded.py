"""The `llm` plugin that runs small models on the CPU."""

from collections.abc import Callable, Iterator

import llm
from llm.parts import TextPart
from pydantic import Field

from schemalift.models.smollm import chat, engine
from schemalift.models.smollm.source import DEFAULT_MAX_TOKENS, REPOSITORIES, WINDOW


@llm.hookimpl
def register_models(register: Callable[..., None]) -> None:
    for model_id in REPOSITORIES:
        register(SmolLM2(model_id))


class PromptTooLong(llm.ModelError):
    """The prompt and the room for its answer do not fit the window. Nothing is ever cut."""


class SmolLM2(llm.Model):
    class Options(llm.Options):
        max_tokens: int = Field(
            default=DEFAULT_MAX_TOKENS, ge=1, lt=WINDOW, description="The most tokens to write."
        )
        temperature: float = Field(
            default=0, ge=0, description="At 0, the likeliest token is always taken."
        )
        shared_chars: int = Field(
            default=0,
            ge=0,
            description="How many characters at the start of the prompt other prompts share.",
        )

    def __init__(self, model_id: str) -> None:
        self.model_id = model_id

    def execute(
        self,
        prompt: llm.Prompt,
        stream: bool,
        response: llm.Response,
        conversation: llm.Conversation | None,
    ) -> Iterator[str]:
        options = self.Options(**dict(prompt.options))
        turns = [
            (message.role, "".join(p.text for p in message.parts if isinstance(p, TextPart)))
            for message in prompt.messages
        ]
        tokens = chat.chat_tokens(self.model_id, turns)
        if len(tokens) + options.max_tokens > WINDOW:
            raise PromptTooLong(
                f"The prompt is too long: its {len(tokens):,} tokens and {options.max_tokens:,} "
                f"for the answer do not fit the window of {WINDOW:,}."
            )
        shared = self._shared_tokens(turns, options.shared_chars, tokens)
        answer = engine.generate(
            self.model_id, tokens[:shared], tokens[shared:], options.max_tokens, options.temperature
        )
        response.set_usage(input=len(tokens), output=answer.tokens)
        response.set_resolved_model(answer.version)
        response.response_json = {"finish_reason": "stop" if answer.finished else "length"}
        yield answer.text

    def _shared_tokens(self, turns: list[tuple[str, str]], chars: int, tokens: list[int]) -> int:
        """How many tokens lie wholly within the shared characters of the last turn."""
        if not chars:
            return 0
        role, text = turns[-1]
        start = chat.chat_tokens(self.model_id, [*turns[:-1], (role, text[:chars])])
        # The last token is left over for the generator to start from.
        pairs = enumerate(zip(start, tokens[:-1], strict=False))
        return next((at for at, (ours, theirs) in pairs if ours != theirs), 0)
