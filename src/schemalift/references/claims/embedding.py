"""Sentence embeddings from a small ONNX model, on the CPU."""

import functools
import threading
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from schemalift.errors import InputError

_MAX_TOKENS = 256  # the length that all-MiniLM-L6-v2 is published with
_WEIGHTS = ("onnx/model.onnx", "model.onnx")
_TOKENIZER = "tokenizer.json"
_FIX = (
    "Set `claims.embedding_model` to a folder with model.onnx and tokenizer.json, "
    "or use the `lexical` matcher, which needs no download."
)
_loading = threading.Lock()


def cosines(model: str, rows: Sequence[str], columns: Sequence[str]) -> NDArray[np.float64]:
    with _loading:
        encoder = _load(model)
    left, right = (np.array([encoder.embed(text) for text in side]) for side in (rows, columns))
    # Rounded, so that the last bits of one processor's arithmetic decide no match.
    return np.asarray(np.round(left @ right.T, 4), dtype=np.float64)


def model_files(model: str) -> tuple[Path, Path]:
    """The weights and the tokenizer: from a folder, the hub's cache, or else the hub."""
    folder = Path(model)
    if folder.is_absolute():
        weights = next((folder / name for name in _WEIGHTS if (folder / name).is_file()), None)
        if not weights or not (folder / _TOKENIZER).is_file():
            raise InputError(folder, "it holds no embedding model", _FIX)
        return weights, folder / _TOKENIZER
    return _download(model, _WEIGHTS[0]), _download(model, _TOKENIZER)


def _download(model: str, name: str) -> Path:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    try:
        cached = try_to_load_from_cache(model, name)
        return Path(cached if isinstance(cached, str) else hf_hub_download(model, name))
    except Exception as error:  # the hub's client and its HTTP library share no base class
        cause = f"{name} could not be fetched from the model hub ({type(error).__name__})"
        raise InputError(model, cause, _FIX) from None


class _Encoder:
    def __init__(self, weights: Path, vocabulary: Path) -> None:
        import onnxruntime
        import tokenizers

        tokenizer = tokenizers.Tokenizer.from_file(str(vocabulary))
        tokenizer.padding = None
        tokenizer.truncation = tokenizers.Truncation(_MAX_TOKENS)
        self.tokenizer = tokenizer.compile()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # cells are scored in threads already
        self.session = onnxruntime.InferenceSession(
            str(weights), options, providers=["CPUExecutionProvider"]
        )
        self.embed = functools.lru_cache(maxsize=8192)(self._embed)

    def _embed(self, text: str) -> NDArray[np.float64]:
        """The mean of the token vectors, at unit length."""
        ids = np.array([self.tokenizer.encode(text).ids], dtype=np.int64)
        known = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        feed = {given.name: known[given.name] for given in self.session.get_inputs()}
        mean = self.session.run(None, feed)[0][0].mean(axis=0, dtype=np.float64)
        return np.asarray(mean / np.linalg.norm(mean))


@functools.cache
def _load(model: str) -> _Encoder:
    paths = model_files(model)
    try:
        return _Encoder(*paths)
    except Exception as error:  # both libraries raise bare exceptions from native code
        raise InputError(model, f"the model cannot be loaded ({error})", _FIX) from None
