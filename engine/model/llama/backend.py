"""Rows as llama.cpp sequences. Sequence 0 keeps the prompt, and rows share its cells without copying them."""

from collections.abc import Callable, Sequence
from itertools import accumulate, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..backend import Scores, shared_length
from ..sequence import Step
from .runtime import SEQUENCES, Runtime

Encoder = Callable[[Sequence[Step]], Sequence[NDArray[Any]]]
"""For each step, what llama.cpp reads: some tokens, or one vector."""


class LlamaBackend:
    def __init__(self, runtime: Runtime, encode: Encoder, columns: Sequence[int], *, beats: bool) -> None:
        self._runtime, self._encode, self._columns, self._beats = runtime, encode, np.array(columns), beats
        self._prompt: list[Step] = []
        self._ends = [0]  # the position after each number of the prompt's steps
        self._rows: list[tuple[int, int]] = []  # sequence and length

    def start(self, prompt: Sequence[Step]) -> None:
        self._drop(keep=set())
        kept = shared_length(self._prompt, prompt)
        if kept < len(prompt):
            self._prompt, self._ends = self._prompt[:kept], self._ends[: kept + 1]
            self._runtime.cut(0, start := self._ends[-1])
            inputs = self._encode(prompt[kept:])
            ends = list(accumulate(map(len, inputs), initial=start))
            places = [(0, position, False) for position in range(start, ends[-1])]
            self._runtime.decode(np.concatenate(inputs), places, self._columns)
            self._prompt, self._ends = list(prompt), self._ends + ends[1:]
        self._runtime.copy(0, 1, self._ends[len(prompt)])
        self._rows = [(1, self._ends[len(prompt)])]

    def advance(self, parents: Sequence[int], runs: Sequence[Sequence[Step]]) -> Scores:
        branches = self._branch(parents)
        inputs = self._encode([step for run in runs for step in run])
        sizes, places, self._rows = map(len, inputs), [], []
        for (sequence, length), run in zip(branches, runs, strict=True):
            for size in islice(sizes, len(run)):
                places += [(sequence, length + i, i == size - 1) for i in range(size)]
                length += size
            self._rows.append((sequence, length))
        logits = self._runtime.decode(np.concatenate(inputs), places, self._columns)
        if not self._beats:
            logits[:, 0] = -np.inf
        return logits

    def _branch(self, parents: Sequence[int]) -> list[tuple[int, int]]:
        """A parent's first child takes over its sequence, and the others get copies."""
        heirless = {self._rows[parent][0] for parent in parents}
        self._drop(keep=heirless)
        free = iter(set(range(1, SEQUENCES)) - heirless)
        branches = []
        for sequence, length in (self._rows[parent] for parent in parents):
            if sequence in heirless:
                heirless.remove(sequence)
            else:
                self._runtime.copy(sequence, sequence := next(free), length)
            branches.append((sequence, length))
        return branches

    def _drop(self, keep: set[int]) -> None:
        for sequence, _ in self._rows:
            if sequence not in keep:
                self._runtime.cut(sequence)
