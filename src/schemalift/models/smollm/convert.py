"""Converts the published Llama weights to CTranslate2's int8 format, once, with no torch."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import common_spec, transformer_spec
from numpy.typing import NDArray


def convert(weights: Path, config: Path, vocabulary: list[str], target: Path) -> None:
    """Write the converted model as the folder `target`, which is never seen half made."""
    shape = json.loads(config.read_text(encoding="utf-8"))
    spec = transformer_spec.TransformerDecoderModelSpec.from_config(
        shape["num_hidden_layers"],
        shape["num_attention_heads"],
        num_heads_kv=shape["num_key_value_heads"],
        activation=common_spec.Activation.SWISH,
        ffn_glu=True,
        rms_norm=True,
        rotary_dim=0,
        rotary_interleave=False,
        rotary_base=shape["rope_theta"],
    )
    _fill(spec.decoder, _Tensors(weights))
    spec.register_vocabulary(vocabulary)
    spec.config.bos_token = vocabulary[shape["bos_token_id"]]
    spec.config.eos_token = vocabulary[shape["eos_token_id"]]
    spec.config.unk_token = vocabulary[0]
    spec.config.layer_norm_epsilon = shape["rms_norm_eps"]
    spec.validate()
    partial = target.with_suffix(".partial")
    partial.mkdir(parents=True, exist_ok=True)
    try:
        spec.save(str(partial))
        partial.rename(target)
    finally:
        shutil.rmtree(partial, ignore_errors=True)


class _Tensors:
    """Reads a safetensors file a tensor at a time.

    The safetensors package can give bfloat16 to NumPy only by holding the whole file twice.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        with path.open("rb") as file:
            length = int.from_bytes(file.read(8), "little")
            if length > path.stat().st_size:
                raise ValueError("it has no safetensors header")
            self._header = json.loads(file.read(length))
        self._start = 8 + length

    def take(self, name: str) -> NDArray[np.float32]:
        tensor = self._header[f"model.{name}.weight"]
        if tensor["dtype"] != "BF16":
            raise ValueError(f"{name} is {tensor['dtype']}, not BF16 as published")
        first, end = tensor["data_offsets"]
        halves = np.fromfile(self._path, "<u2", (end - first) // 2, offset=self._start + first)
        wide = halves.astype(np.uint32)
        wide <<= 16  # a bfloat16 is the upper half of a float32
        return wide.view(np.float32).reshape(tensor["shape"])


def _fill(decoder: Any, tensors: _Tensors) -> None:
    decoder.scale_embeddings = False
    decoder.layer_norm.gamma = tensors.take("norm")
    _set_int8(decoder.embeddings, tensors.take("embed_tokens"))
    # SmolLM2 ties its output layer to its embeddings.
    decoder.projection.weight = decoder.embeddings.weight
    decoder.projection.weight_scale = decoder.embeddings.weight_scale
    for number, layer in enumerate(decoder.layer):
        at = f"layers.{number}"
        attention, ffn = layer.self_attention, layer.ffn
        attention.layer_norm.gamma = tensors.take(f"{at}.input_layernorm")
        fused = np.concatenate([tensors.take(f"{at}.self_attn.{part}_proj") for part in "qkv"])
        _set_int8(attention.linear[0], fused)
        _set_int8(attention.linear[1], tensors.take(f"{at}.self_attn.o_proj"))
        ffn.layer_norm.gamma = tensors.take(f"{at}.post_attention_layernorm")
        _set_int8(ffn.linear_0, tensors.take(f"{at}.mlp.gate_proj"))
        _set_int8(ffn.linear_0_noact, tensors.take(f"{at}.mlp.up_proj"))
        _set_int8(ffn.linear_1, tensors.take(f"{at}.mlp.down_proj"))


def _set_int8(layer: Any, weight: NDArray[np.float32]) -> None:
    """One scale per row, as CTranslate2 expects. Its own `optimize` needs every layer at once."""
    largest = np.abs(weight).max(axis=1)
    scale = (127 / np.where(largest == 0, 127, largest)).astype(np.float32)
    weight *= scale[:, None]
    layer.weight = np.rint(weight, out=weight).astype(np.int8)
    layer.weight_scale = scale
