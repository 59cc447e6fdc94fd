"""BERT's forward pass, straight from a safetensors file, in 8-bit integers where the processor has them."""

import json
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional

from ..model.network import Frozen
from ..model.torch_backend import ByteProjection, has_fast_bytes

_BATCH_TOKENS = 768  # keeps a layer's activations in the processor's cache


class Bert:
    def __init__(self, config: Path, weights: Path) -> None:
        shape = json.loads(config.read_bytes())
        self._depth, self._heads = shape["num_hidden_layers"], shape["num_attention_heads"]
        self._epsilon = shape["layer_norm_eps"]
        # The file is mapped, so only the rows of the tokens that are met are ever read.
        self.weights = {name.removeprefix("bert."): tensor for name, tensor in load_file(weights).items()}
        project = ByteProjection if has_fast_bytes() else Frozen
        self._projections = {
            name.removesuffix(".weight"): project(tensor)
            for name, tensor in self.weights.items()
            if name.startswith("encoder.") and tensor.ndim == 2
        }

    @torch.inference_mode()
    def pooled(self, sequences: Sequence[Sequence[int]], pool: Callable[[Tensor], Tensor]) -> Tensor:
        """A row for each sequence. Those of one length go through together, so none is padded."""
        by_length = defaultdict(list)
        for place, tokens in enumerate(sequences):
            by_length[len(tokens)].append(place)
        rows: dict[int, Tensor] = {}
        for length, places in by_length.items():
            step = max(1, _BATCH_TOKENS // length)
            for start in range(0, len(places), step):
                batch = places[start : start + step]
                states = self._states(torch.tensor([sequences[place] for place in batch]))
                rows.update(zip(batch, pool(states), strict=True))
        return torch.stack([rows[place] for place in range(len(sequences))])

    def _states(self, tokens: Tensor) -> Tensor:
        """(batch, length) -> (batch, length, width)"""
        batch, length = tokens.shape
        words, places, kinds = (
            self.weights[f"embeddings.{name}_embeddings.weight"]
            for name in ("word", "position", "token_type")
        )
        x = self._norm("embeddings", words[tokens] + places[:length] + kinds[0]).flatten(0, 1)
        for number in range(self._depth):
            layer = f"encoder.layer.{number}"
            query, key, value = (
                self._linear(f"{layer}.attention.self.{part}", x)
                .view(batch, length, self._heads, -1)
                .transpose(1, 2)
                for part in ("query", "key", "value")
            )
            mixed = functional.scaled_dot_product_attention(query, key, value).transpose(1, 2).reshape_as(x)
            x = self._output(f"{layer}.attention.output", mixed, x)
            x = self._output(
                f"{layer}.output", functional.gelu(self._linear(f"{layer}.intermediate.dense", x)), x
            )
        return x.view(batch, length, -1)

    def _output(self, name: str, x: Tensor, residual: Tensor) -> Tensor:
        return self._norm(name, self._linear(f"{name}.dense", x).add_(residual))

    def _linear(self, name: str, x: Tensor) -> Tensor:
        return self._projections[name](x).add_(self.weights[f"{name}.bias"])

    def _norm(self, name: str, x: Tensor) -> Tensor:
        weight, bias = (self.weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return functional.layer_norm(x, x.shape[-1:], weight, bias, self._epsilon)
