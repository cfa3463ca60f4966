"""The outcome of a request, where it is known without a call."""

from schemalift.models.records import Reply, Request, Usage
from schemalift.models.tokens import count_tokens, fits


def known_outcome(request: Request, key: str, stored: Reply | None) -> Reply | None:
    """The stored reply, or `too_long`. A changed window reopens the question of length."""
    model = request.model
    if stored and stored.context_tokens == model.context_tokens:
        return stored
    if fits(model, request.prompt):
        return stored if stored and stored.finish != "too_long" else None
    reason = (
        f"about {count_tokens(model, request.prompt):,} tokens of prompt and "
        f"{model.max_output_tokens:,} for the answer do not fit {model.context_tokens:,}"
    )
    return Reply(
        key=key,
        model_id=model.model_id,
        text="",
        finish="too_long",
        finish_reason=reason,
        usage=Usage(input_tokens=0, output_tokens=0),
        context_tokens=model.context_tokens,
    )
