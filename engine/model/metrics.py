"""DeepRapper's measures of a written verse (its section 5.2). A verse is a list of lines of entries."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ..phonetics.syllable import Syllable
from ..rhyme.score import Ear
from .vocabulary import Entry

Verse = Sequence[Sequence[Entry]]

_LOOK_BACK = 15  # words, as Malmi et al. (2016) have it
_LONGEST_INTERVAL = 8  # words between beats


def rhyme_density(verse: Verse, ear: Ear) -> float:
    """For the average word, the longest run of vowels that ends both on it and on a word just before."""
    words = [word for line in verse for word in line if word.syllables]
    heard: list[Syllable] = []
    ends: list[list[Syllable]] = []
    for word in words:
        heard += word.syllables
        ends.append(heard[-_LOOK_BACK:])
    longest = [
        max(
            (
                ear.depth(ends[i], ends[j])
                for j in range(max(0, i - _LOOK_BACK), i)
                if words[j].text != word.text
            ),
            default=0,
        )
        for i, word in enumerate(words)
    ]
    return sum(longest) / max(1, len(longest))


def combo(verse: Verse, ear: Ear, depth: int) -> int:
    """Combo-N: the most lines in a row whose last `depth` vowels match."""
    best = run = min(1, len(verse))
    for a, b in pairwise([s for word in line for s in word.syllables] for line in verse):
        run = run + 1 if ear.depth(a, b) >= depth else 1
        best = max(best, run)
    return best


def repeated_endings(verse: Verse) -> float:
    """The share of lines after the first that end on a word that an earlier line ended on."""
    endings = [line[-1].text for line in verse]
    return (len(endings) - len(set(endings))) / max(1, len(endings) - 1)


def beat_distances(ours: Iterable[Sequence[bool]], theirs: Iterable[Sequence[bool]]) -> tuple[float, float]:
    """FOD and SOD, from 0 to 1. Each verse is given as whether each of its words is on a beat.

    They are Wasserstein distances: between the numbers of words from beat to beat, and between their changes.
    """
    first = [
        [np.diff(np.flatnonzero(verse)).clip(max=_LONGEST_INTERVAL) for verse in side]
        for side in (ours, theirs)
    ]
    second = [[np.diff(intervals) for intervals in side] for side in first]
    return (
        _wasserstein(*map(np.concatenate, first), low=1, high=_LONGEST_INTERVAL),
        _wasserstein(*map(np.concatenate, second), low=1 - _LONGEST_INTERVAL, high=_LONGEST_INTERVAL - 1),
    )


def _wasserstein(*samples: NDArray[np.int_], low: int, high: int) -> float:
    a, b = (np.searchsorted(np.sort(s), np.arange(low, high), "right") / max(1, len(s)) for s in samples)
    return float(np.abs(a - b).mean())
