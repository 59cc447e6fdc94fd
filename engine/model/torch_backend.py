"""Decoding on torch. Every step of every row is stored once, and a mask says which steps each row sees."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from .backend import Scores, shared_length
from .card import Card
from .network import Memory
from .sequence import Step
from .vocabulary import Vocabulary
from .weights import load_network, to_bytes

_FIRST_CAPACITY = 1024


class Projection(nn.Module):
    def __init__(self, weight: Tensor) -> None:
        super().__init__()
        self.matrix = weight.float().T

    def forward(self, x: Tensor) -> Tensor:
        return x @ self.matrix


class ByteProjection(nn.Module):
    """A linear layer in 8-bit integers, with a scale for each output and for each row of input."""

    def __init__(self, weight: Tensor) -> None:
        super().__init__()
        values, scale = to_bytes(weight.float())
        self.matrix, self.scale = values.T, scale.T

    def forward(self, x: Tensor) -> Tensor:
        values, scale = to_bytes(x[0])
        return (torch._int_mm(values, self.matrix) * self.scale).mul_(scale)[None]


def has_fast_bytes() -> bool:
    """Without AVX-512 VNNI, torch multiplies 8-bit matrices in a plain loop that is slower than floats."""
    return bool(torch.cpu.get_capabilities().get("avx512_vnni"))


class TorchBackend:
    def __init__(self, path: Path, card: Card, vocabulary: Vocabulary, *, exact: bool = False) -> None:
        project = ByteProjection if has_fast_bytes() and not exact else Projection
        self._network = load_network(path, card, project)
        self._head = Projection(self._network.output_rows(vocabulary.outputs))
        shape = card.shape
        self._store = torch.empty(
            shape.layers, 2, shape.kv_heads, _FIRST_CAPACITY, shape.width // shape.heads
        )
        self._prompt: list[Step] = []  # what the first slots hold
        self._rows = np.ones((1, 0), bool)  # (rows, slots in use): the slots that make up each row

    def start(self, prompt: Sequence[Step]) -> None:
        kept = shared_length(self._prompt, prompt)
        if kept == len(prompt):
            self._rows = np.arange(len(self._prompt))[None] < kept
            return
        self._prompt, self._rows = self._prompt[:kept], np.ones((1, kept), bool)
        self._extend([0], [prompt[kept:]])
        self._prompt = list(prompt)

    def advance(self, parents: Sequence[int], runs: Sequence[Sequence[Step]]) -> Scores:
        return self._head(self._extend(parents, runs))[0].numpy()

    @torch.inference_mode()
    def _extend(self, parents: Sequence[int], runs: Sequence[Sequence[Step]]) -> Tensor:
        lengths = [len(run) for run in runs]
        owner = np.repeat(np.arange(len(runs)), lengths)
        visible = np.hstack([self._rows[parents][owner], np.tril(owner[:, None] == owner)])
        slots = slice(self._rows.shape[1], visible.shape[1])
        self._rows = visible[np.cumsum(lengths) - 1]
        if slots.stop > self._store.shape[3]:
            self._store = nn.functional.pad(self._store, (0, 0, 0, slots.stop + 256 - self._store.shape[3]))
        seen = np.flatnonzero(visible.any(0))
        bias = torch.from_numpy(np.where(visible[:, seen], np.float32(0), np.float32("-inf")))
        memories = [Memory(store, slots, torch.from_numpy(seen), bias) for store in self._store]
        steps = torch.tensor([[step for run in runs for step in run]])
        return self._network(steps, torch.from_numpy(visible.sum(1) - 1), memories)
