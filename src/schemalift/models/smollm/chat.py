"""SmolLM2's chat format, as tokens."""

import threading
from collections.abc import Sequence
from functools import cache
from typing import Any

from schemalift.errors import InputError
from schemalift.models.smollm.source import model_file

# The roles, marks and default system text are those of the model's published chat template.
_START, _END = "<|im_start|>", "<|im_end|>"
_DEFAULT_SYSTEM = "You are a helpful AI assistant named SmolLM, trained by Hugging Face"

_loading = threading.Lock()


def tokenizer(model_id: str) -> Any:
    with _loading:
        return _tokenizer(model_id)


@cache
def _tokenizer(model_id: str) -> Any:
    from tokenizers import Tokenizer

    path = model_file(model_id, "tokenizer.json")
    try:
        return Tokenizer.from_file(str(path)).compile()
    except Exception:
        raise InputError(path, "it is damaged", "Delete it and fetch it again.") from None


def chat_tokens(model_id: str, turns: Sequence[tuple[str, str]]) -> list[int]:
    """The tokens of (role, text) turns, up to where the model's answer starts."""
    coder = tokenizer(model_id)
    start, end = coder.token_to_id(_START), coder.token_to_id(_END)

    def encode(text: str) -> list[int]:
        whole = text.encode("utf-8", "replace").decode()
        # Marks are spelt out, so that a paper which quotes one does not end the turn.
        return list(coder.encode(whole, add_special_tokens=False, encode_special_tokens=True).ids)

    if not turns or turns[0][0] != "system":
        turns = [("system", _DEFAULT_SYSTEM), *turns]
    tokens = []
    for role, text in turns:
        tokens += [start, *encode(f"{role}\n{text}"), end, *encode("\n")]
    return [*tokens, start, *encode("assistant\n")]


def prompt_tokens(model_id: str, system: str, text: str) -> list[int]:
    return chat_tokens(model_id, [*([("system", system)] if system else []), ("user", text)])
