"""Loads an embedded model once per process, and runs one generation at a time."""

import os
import threading
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from schemalift import files
from schemalift.errors import InputError
from schemalift.models.cache import user_cache
from schemalift.models.smollm.chat import tokenizer
from schemalift.models.smollm.source import model_file

_CONVERSION = 1
_MOST_THREADS = 8
# A prefix's attention state is kept for good, at about 80 kB a token in the larger model.
_MOST_KEPT_TOKENS = 4000
# Attention takes memory by the square of a prompt's length, so a long one is read in two parts.
# At this share both parts need the same, 38% of what the whole would.
_LONG_PROMPT = 2500
_FIRST_PART = 0.62

_one_at_a_time = threading.Lock()


@dataclass(frozen=True)
class Generated:
    text: str
    tokens: int
    finished: bool
    version: str


def generate(
    model_id: str, prefix: list[int], rest: list[int], max_tokens: int, temperature: float
) -> Generated:
    """Continue `prefix + rest`. The work done on `prefix` is reused by later prompts."""
    with _one_at_a_time:
        return _engine(model_id).generate(prefix, rest, max_tokens, temperature)


class _Engine:
    def __init__(self, model_id: str) -> None:
        # Without this, a third of the time on a long prompt goes to mapping fresh memory.
        os.environ.setdefault("CT2_CPU_ALLOCATOR_CACHE_MB", "512")
        import ctranslate2

        self._tokenizer = tokenizer(model_id)
        size = self._tokenizer.get_vocab_size()
        self._vocabulary = [self._tokenizer.id_to_token(token) for token in range(size)]
        folder = _converted(model_id, self._vocabulary)
        self._version = f"{folder.name}-int8"
        self._kept: set[tuple[int, ...]] = set()
        try:
            self._generator = ctranslate2.Generator(
                str(folder), device="cpu", compute_type="int8", intra_threads=_threads()
            )
        except RuntimeError as error:
            raise InputError(folder, f"cannot be loaded ({error})", "Delete the folder.") from None

    def generate(
        self, prefix: list[int], rest: list[int], max_tokens: int, temperature: float
    ) -> Generated:
        whole = prefix + rest
        first_part = int(len(whole) * _FIRST_PART)
        if len(whole) > _LONG_PROMPT and len(prefix) < first_part:
            prefix, rest = whole[:first_part], whole[first_part:]
        elif sum(map(len, self._kept)) + len(prefix) <= _MOST_KEPT_TOKENS:
            self._kept.add(tuple(prefix))
        (result,) = self._generator.generate_batch(
            [[self._vocabulary[token] for token in rest]],
            static_prompt=[self._vocabulary[token] for token in prefix] or None,
            cache_static_prompt=tuple(prefix) in self._kept,
            include_prompt_in_result=False,
            return_end_token=True,
            max_length=max_tokens,
            sampling_topk=0 if temperature else 1,
            sampling_temperature=temperature or 1,
        )
        tokens = result.sequences_ids[0]
        finished = bool(tokens) and self._vocabulary[tokens[-1]] == "<|im_end|>"
        return Generated(self._tokenizer.decode(tokens), len(tokens), finished, self._version)


_engine = cache(_Engine)


def _threads() -> int:
    asked = os.environ.get("SCHEMALIFT_THREADS", "")
    if asked.isdecimal() and int(asked):
        return int(asked)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_THREADS)


def _converted(model_id: str, vocabulary: list[str]) -> Path:
    from filelock import FileLock

    weights = model_file(model_id, "model.safetensors")
    folder = user_cache() / "models" / f"{model_id}-{_fingerprint(weights)}"
    if folder.is_dir():
        return folder
    from schemalift.models.smollm.convert import convert

    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")):
            if not folder.is_dir():
                convert(weights, model_file(model_id, "config.json"), vocabulary, folder)
    except OSError as error:
        fix = "Free 400 MB there, or set SCHEMALIFT_CACHE to another folder."
        raise InputError(folder, f"cannot be written ({error.strerror})", fix) from None
    except (KeyError, ValueError) as error:
        cause = f"these are not the weights of {model_id} ({error})"
        raise InputError(weights, cause, "Delete the file and fetch it again.") from None
    return folder


def _fingerprint(weights: Path) -> str:
    """Tells one set of weights from another by samples, as hashing them all takes a second."""
    size = weights.stat().st_size
    sample = f"{_CONVERSION} {size}".encode()
    with weights.open("rb") as file:
        for step in range(64):
            file.seek(size * step // 64)
            sample += file.read(1024)
    return files.digest(sample)[:12]
