"""Our own models on llama.cpp. It runs the layers from a GGUF file, on input vectors that we sum."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import gguf
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from ...storage import cache, replacing
from ..card import Card
from ..sequence import Step
from ..vocabulary import Vocabulary
from ..weights import load_network
from .backend import LlamaBackend
from .runtime import Runtime


class _Held(nn.Module):
    """A layer's merged weights, waiting to be written."""

    def __init__(self, weight: Tensor) -> None:
        super().__init__()
        self.matrix = weight.half()


def converted_backend(path: Path, card: Card, vocabulary: Vocabulary) -> LlamaBackend:
    """The GGUF file is made on first use, and kept in the cache under the hash of its source."""
    target = cache() / "gguf" / f"{path.stem}-{hashlib.sha256(path.read_bytes()).hexdigest()[:16]}.gguf"
    if not target.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
        convert(path, card, vocabulary, target)
    inputs = load_network(path, replace(card, shape=replace(card.shape, layers=0)), _Held).inputs

    def encode(steps: Sequence[Step]) -> list[NDArray[Any]]:
        return list(inputs(torch.tensor(steps))[:, None].numpy())

    return LlamaBackend(Runtime(target), encode, range(len(vocabulary.outputs)), beats=True)


def convert(path: Path, card: Card, vocabulary: Vocabulary, target: Path) -> None:
    """Write the merged layers in 8 bits. The file's vocabulary is our trimmed output layer."""
    network, shape = load_network(path, card, _Held), card.shape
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
        query, key, value = layers.qkv.matrix.split([shape.width, *[shape.kv_heads * head_size] * 2])
        gate, signal = layers.expand.matrix.chunk(2)
        for name, tensor in {
            "attn_norm": layers.attention_norm.weight,
            "attn_q": paired(query),
            "attn_k": paired(key),
            "attn_v": value,
            "attn_output": layers.mix.matrix,
            "ffn_norm": layers.feed_norm.weight,
            "ffn_gate": gate,
            "ffn_up": signal,
            "ffn_down": layers.shrink.matrix,
        }.items():
            add(f"blk.{index}.{name}", tensor)
    with replacing(target) as draft:
        writer.write_header_to_file(draft)
        writer.write_kv_data_to_file()
        writer.write_tensors_to_file()
        writer.close()
