"""Our own models on llama.cpp. It runs the layers from a GGUF file, on input vectors that we sum."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import gguf
import torch
from numpy.typing import NDArray
from torch import Tensor

from ...storage import cache, replacing
from ..card import Card
from ..network import Adapted, Frozen, Inputs, LineNetwork
from ..sequence import Step
from ..vocabulary import Vocabulary
from ..weights import load_networks
from .backend import LlamaBackend
from .runtime import Runtime


def converted_backends(
    path: Path, card: Card, vocabulary: Vocabulary
) -> tuple[LlamaBackend, LlamaBackend | None]:
    """For the model, and for its base. The files are made on first use, and cached by their source's hash."""
    stem = f"{path.stem}-{hashlib.sha256(path.read_bytes()).hexdigest()[:16]}"
    files = [cache() / "gguf" / f"{stem}{part}.gguf" for part in ("", "-base")][: 1 + bool(card.base)]
    converted = all(file.exists() for file in files)
    needed = replace(card, shape=replace(card.shape, layers=0)) if converted else card
    network, base = load_networks(path, needed, partial(Frozen, dtype=torch.float16))

    def backend(network: LineNetwork, file: Path) -> LlamaBackend:
        if not converted:
            file.parent.mkdir(parents=True, exist_ok=True)
            convert(network, vocabulary, file)
        return LlamaBackend(
            Runtime(file), partial(_vectors, network.inputs), range(len(vocabulary.outputs)), beats=True
        )

    return backend(network, files[0]), backend(base, files[1]) if base else None


def _vectors(inputs: Inputs, steps: Sequence[Step]) -> list[NDArray[Any]]:
    return list(inputs(torch.tensor(steps))[:, None].numpy())


def _merged(layer: Any) -> Tensor:
    return _merged(layer.layer) + layer.up @ layer.down if isinstance(layer, Adapted) else layer.matrix


def convert(network: LineNetwork, vocabulary: Vocabulary, target: Path) -> None:
    """Write the merged layers in 8 bits. The file's vocabulary is our trimmed output layer."""
    shape = network.shape
    head_size = shape.width // shape.heads
    writer = gguf.GGUFWriter(None, "llama")
    writer.add_context_length(4096)
    writer.add_embedding_length(shape.width)
    writer.add_block_count(shape.layers)
    writer.add_feed_forward_length(shape.hidden)
    writer.add_head_count(shape.heads)
    writer.add_head_count_kv(shape.kv_heads)
    writer.add_rope_freq_base(shape.rope_theta)
    writer.add_layer_norm_rms_eps(shape.norm_eps)
    writer.add_vocab_size(len(vocabulary.outputs))
    writer.add_tokenizer_model("none")

    def add(name: str, tensor: Tensor) -> None:
        kind = gguf.GGMLQuantizationType.Q8_0 if tensor.dim() == 2 else gguf.GGMLQuantizationType.F32
        writer.add_tensor(f"{name}.weight", gguf.quantize(tensor.float().numpy(), kind), raw_dtype=kind)

    def paired(rows: Tensor) -> Tensor:
        """llama.cpp rotates neighbouring dimensions together, where we pair a head's two halves."""
        return rows.unflatten(0, (-1, 2, head_size // 2)).transpose(1, 2).flatten(0, 2)

    add("token_embd", network.output_rows(vocabulary.outputs))
    add("output_norm", network.norm.weight)
    for index, block in enumerate(network.blocks):
        layers: Any = block
        query, key, value = _merged(layers.qkv).split([shape.width, *[shape.kv_heads * head_size] * 2])
        gate, signal = _merged(layers.expand).chunk(2)
        for name, tensor in {
            "attn_norm": layers.attention_norm.weight,
            "attn_q": paired(query),
            "attn_k": paired(key),
            "attn_v": value,
            "attn_output": _merged(layers.mix),
            "ffn_norm": layers.feed_norm.weight,
            "ffn_gate": gate,
            "ffn_up": signal,
            "ffn_down": _merged(layers.shrink),
        }.items():
            add(f"blk.{index}.{name}", tensor)
    with replacing(target) as draft:
        writer.write_header_to_file(draft)
        writer.write_kv_data_to_file()
        writer.write_tensors_to_file()
        writer.close()
