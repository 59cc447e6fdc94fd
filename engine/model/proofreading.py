"""Finished lines, read again. Reading order shows a wrenched ending, and what should have ended the line."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from .backend import Backend, Scores, log_probabilities
from .sequence import Frequency, Script
from .vocabulary import Entry


class Reading(NamedTuple):
    """Log-probabilities, in nats."""

    words: Scores  # of each word, in the order read
    stop: float  # of the line's ending there
    last: Scores  # of every token, in place of the last word read

    @property
    def total(self) -> float:
        return float(self.words.sum()) + self.stop


def proofread(
    backend: Backend,
    context: Script,
    lines: Sequence[Sequence[Entry]],
    frequency: Frequency,
    *,
    backward: bool = False,
) -> list[Reading]:
    """Read each line after `context`, all in one pass."""
    if not lines:
        return []
    scripts = []
    for words in lines:
        scripts.append(script := Script(context.vocabulary))
        script.lines = context.lines
        script.line(words, None if backward else 0, frequency=frequency)
    backend.start(context.steps)
    runs = [script.steps[:-1] for script in scripts]
    scores = log_probabilities(backend.advance([0] * len(runs), runs))
    parts = np.split(scores, list(accumulate(map(len, runs)))[:-1])
    return [
        _reading(script, words[::-1] if backward else words, part)
        for script, words, part in zip(scripts, lines, parts, strict=True)
    ]


def _reading(script: Script, words: Sequence[Entry], scores: Scores) -> Reading:
    columns, first = script.vocabulary.columns, script.free.index(True)
    # A token that the model cannot write is the writer's own, and costs nothing.
    tokens = [
        row[columns[step.token]] if step.token in columns else 0.0
        for step, row in zip(script.steps[first:], scores[first - 1 :], strict=True)
    ]
    starts = list(accumulate((len(word.tokens) for word in words), initial=0))
    *each, stop = np.add.reduceat(tokens, starts)
    return Reading(np.array(each, np.float32), float(stop), scores[first - 1 + starts[-2]].copy())
