"""Which finished lines to offer, and in what order."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from .backend import Backend, log_probabilities
from .sequence import Frequency, Script
from .vocabulary import Entry


class Evidence(NamedTuple):
    """What is known of a line. Log-probabilities are in nats for each syllable."""

    written: float  # as the search wrote it, ending first
    forward: float  # in reading order, after the verse
    alone: float  # in reading order, with no verse
    rhyme: float  # strength
    echo: float  # the share of its pairs of words that the verse has
    repeats: float  # words that it uses twice
    miscount: float  # syllables over or under

    @property
    def score(self) -> float:
        return float(np.dot(self, _WEIGHTS))


_WEIGHTS = Evidence(written=0.5, forward=1.0, alone=-0.5, rhyme=1.0, echo=-2.0, repeats=-0.3, miscount=-0.1)


def forward_logp(
    backend: Backend, context: Script, lines: Sequence[Sequence[Entry]], frequency: Frequency
) -> list[float]:
    """Each line's log-probability in reading order after `context`, all in one pass."""
    scripts = []
    for words in lines:
        scripts.append(script := Script(context.vocabulary))
        script.lines = context.lines
        script.line(words, 0, frequency=frequency)
    backend.start(context.steps)
    scores = iter(log_probabilities(backend.advance([0] * len(lines), [s.steps[:-1] for s in scripts])))
    columns = context.vocabulary.columns
    return [
        sum(
            float(row[columns[step.token]])
            for step, free, row in zip(script.steps[1:], script.free[1:], scores, strict=False)
            if free and step.token in columns
        )
        for script in scripts
    ]


def echo(words: Sequence[Entry], verse: Sequence[Sequence[Entry]]) -> float:
    pairs = _pairs(words)
    return max((len(pairs & _pairs(line)) for line in verse), default=0) / max(1, len(pairs))


def repeats(words: Sequence[Entry]) -> int:
    texts = [word.text for word in words if word.syllables]
    return len(texts) - len(set(texts))


def _pairs(words: Sequence[Entry]) -> set[tuple[str, str]]:
    return set(pairwise(word.text for word in words if word.syllables))
