"""Which finished lines to offer, and in what order."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..phonetics.syllable import Language
from .request import Suggestion
from .vocabulary import Entry


class Evidence(NamedTuple):
    """What is known of a line. Log-probabilities are in nats, and those of a whole line for each syllable."""

    written: float = 0  # as the search wrote it
    forward: float = 0  # in reading order, after the verse
    backward: float = 0
    alone: float = 0  # in reading order, with no verse
    landing: float = 0  # of its last word, in reading order
    stop: float = 0  # of its ending there
    worst: float = 0  # of its least likely word
    subject: float = 0  # how close its words are to the verse's
    rhyme: float = 0  # strength
    echo: float = 0  # the share of its pairs of words that the verse has
    repeats: float = 0  # words that it uses twice
    miscount: float = 0  # syllables over or under
    mended: float = 0
    commonness: float = 0


_START = Evidence(0.3, 1.0, 0, -0.4, 0.08, 0.1, 0, 0.5, 1.0, -2.0, -0.3, -0.1)
_LIKENESS = 1.0
WEIGHTS: dict[Language, Evidence] = {"en": _START, "zh": _START}


class Candidate(NamedTuple):
    words: tuple[Entry, ...]  # what the model wrote, and any ending that it was given
    beats: tuple[bool, ...]
    suggestion: Suggestion
    evidence: Evidence

    def score(self, language: Language) -> float:
        return float(np.dot(self.evidence, WEIGHTS[language]))


def best(
    candidates: Sequence[Candidate], language: Language, count: int, *, varied: bool = False, each: int = 1
) -> list[Candidate]:
    """No ending is used more than `each` times until the others have run out.

    When `varied`, a line also pays for the pairs of words that it shares with a line above it.
    """
    left = {index: candidate.score(language) for index, candidate in enumerate(candidates)}
    likeness = dict.fromkeys(left, 0.0)
    used: Counter[str] = Counter()

    def order(index: int) -> tuple[int, int, float]:
        words, _, suggestion, _ = candidates[index]
        return (
            len(suggestion.gave_way),
            used[words[-1].text] // each,
            _LIKENESS * likeness[index] - left[index],
        )

    chosen: list[Candidate] = []
    while left and len(chosen) < count:
        del left[first := min(left, key=order)]
        chosen.append(candidates[first])
        used[chosen[-1].words[-1].text] += 1
        for index in left if varied else ():
            likeness[index] = max(likeness[index], echo(candidates[index].words, [chosen[-1].words]) ** 2)
    return chosen


def echo(words: Sequence[Entry], verse: Sequence[Sequence[Entry]]) -> float:
    pairs = _pairs(words)
    return max((len(pairs & _pairs(line)) for line in verse), default=0) / max(1, len(pairs))


def repeats(words: Sequence[Entry]) -> int:
    texts = [word.text for word in words if word.syllables]
    return len(texts) - len(set(texts))


def _pairs(words: Sequence[Entry]) -> set[tuple[str, str]]:
    return set(pairwise(word.text for word in words if word.syllables))
