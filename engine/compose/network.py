"""The Transformer that both the melody and the piano use: the line model's blocks, one step a note.

Shapes: B sequences, T steps, F features, W the width.
"""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn import functional as F

from ..model.card import Shape
from ..model.network import Block, Memory
from ..storage import replacing
from .features import GAPS, KEYS, MELODY_SIZES, PIANO_SIZES, PITCHES, Ints

CONTEXT = 64  # notes in a training sequence


class NoteNetwork(nn.Module):
    def __init__(self, sizes: Mapping[str, int], pitches: int, dropout: float) -> None:
        super().__init__()
        self.dropout = dropout
        self.shape = shape = Shape(pitches, 128, layers=3, heads=4, kv_heads=4, hidden=320, rope_theta=1000)
        self.starts = torch.tensor([0, *accumulate(sizes.values())][:-1])  # of each feature's rows
        self.table = nn.Parameter(0.1 * torch.randn(sum(sizes.values()), shape.width))
        self.blocks = nn.ModuleList(
            Block(shape, lambda _, ins, outs: nn.Linear(ins, outs, bias=False), "")
            for _ in range(shape.layers)
        )
        self.norm = nn.RMSNorm(shape.width, shape.norm_eps)
        self.pitches = nn.Parameter(torch.zeros(pitches, shape.width))
        half = shape.width // shape.heads // 2
        angles = torch.outer(torch.arange(8.0 * CONTEXT), shape.rope_theta ** -(torch.arange(half) / half))
        self.cos, self.sin = angles.cos().tile(2), torch.hstack([-angles.sin(), angles.sin()])

    def forward(self, steps: Tensor, places: slice | None = None, memories: Sequence[Memory] = ()) -> Tensor:
        """(B, T, F) rows to (B, T, W) states. `places` are their distances from the start."""
        places = places or slice(steps.shape[1])
        bags = (steps + self.starts).flatten(0, 1)
        x = F.embedding_bag(bags, self.table, mode="sum").unflatten(0, steps.shape[:2])
        x = F.dropout(x, self.dropout, self.training)
        for index, block in enumerate(self.blocks):
            x = block(x, self.cos[places], self.sin[places], memories[index] if memories else None)
        return self.norm(x)

    def pitch_logits(self, states: Tensor) -> Tensor:
        return F.linear(states, self.pitches).float()


class MelodyNetwork(NoteNetwork):
    """Reads a note's template and the pitches before it, and gives its pitch."""

    def __init__(self) -> None:
        super().__init__(MELODY_SIZES, PITCHES, dropout=0.3)  # Without it, tunes are learnt by heart.


class PianoNetwork(NoteNetwork):
    """Gives a note's key and then, knowing the key, the time until the next note."""

    def __init__(self) -> None:
        super().__init__(PIANO_SIZES, KEYS, dropout=0.2)
        width = self.shape.width
        self.struck = nn.Parameter(0.3 * torch.randn(KEYS, width))
        self.timing = nn.Linear(width, width)
        self.gaps = nn.Parameter(torch.zeros(GAPS, width))

    def gap_logits(self, states: Tensor, keys: Tensor) -> Tensor:
        return F.linear(F.silu(self.timing(states) + F.embedding(keys, self.struck)), self.gaps).float()


class Branches:
    """`count` continuations of one context, decoded side by side. Each attends to the context and itself."""

    def __init__(self, network: NoteNetwork, context: Ints, count: int, room: int) -> None:
        shape, known = network.shape, len(context)
        self.network, self.place, self.used = network, known, 0
        slots = known + count * room
        self.stores = torch.zeros(shape.layers, 2, shape.kv_heads, slots, shape.width // shape.heads)
        own = torch.eye(count).repeat(1, room).log()
        self.bias = torch.cat([torch.zeros(count, known), own], 1)
        if known:
            self._read(context, slice(known), torch.ones(known, known).tril().log())

    def step(self, rows: Ints) -> Tensor:
        """(count, F) rows, one for each branch, to (count, W) states."""
        self.place += 1
        return self._read(rows, slice(self.place - 1, self.place), self.bias[:, : self.used + len(rows)])

    def _read(self, rows: Ints, places: slice, bias: Tensor) -> Tensor:
        slots = slice(self.used, self.used + len(rows))
        self.used, seen = slots.stop, torch.arange(slots.stop)
        memories = [Memory(store, slots, seen, bias) for store in self.stores]
        return self.network(torch.from_numpy(rows)[None], places, memories)[0]


def save_network(path: Path, network: NoteNetwork, extras: Mapping[str, np.ndarray]) -> None:
    tensors = {name: parameter.detach().half() for name, parameter in network.named_parameters()}
    with replacing(path) as draft:
        save_file(tensors | {name: torch.from_numpy(array) for name, array in extras.items()}, draft)


def load_weights(path: Path, network: NoteNetwork) -> dict[str, np.ndarray]:
    """Fill `network` for decoding, and return the file's other tensors."""
    tensors = load_file(path)
    network.eval().requires_grad_(False).load_state_dict(
        {name: tensors.pop(name) for name in network.state_dict()}
    )
    return {name: tensor.numpy() for name, tensor in tensors.items()}


def sample(odds: np.ndarray, random: np.random.Generator) -> Ints:
    """A column for each row of log odds."""
    return np.asarray((odds + random.gumbel(size=odds.shape)).argmax(-1))
