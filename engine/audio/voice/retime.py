"""Plans how natural speech moves onto a rhythm. Each vowel starts on its onset, and consonants lead it in."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

_MOST_CONSONANT = 0.72  # of the time between two onsets
_SHORTEST_REST_S = 0.09  # anything less is a stammer, so the vowel fills it
_SHORTEST_UNWRITTEN_REST_S = 0.25  # where the rhythm has no rest, a break is heard as the end of a phrase
_MARGIN_S = 0.04  # of sound kept around a phrase, for the breath of its first and last consonants
_FINAL_MARGIN_S = 0.08


class Phrase(NamedTuple):
    """Unbroken speech: what was said at each of `spoken_s` is to be heard at `due_s`."""

    spoken_s: tuple[float, ...]
    due_s: tuple[float, ...]


def retime(
    marks: NDArray[np.float64], onsets_s: Sequence[float], lengths_s: Sequence[float], *, hold: float = 0.55
) -> list[Phrase]:
    """`marks` are those of a `Spoken`, with an onset and a length for each of its rows.

    A syllable is drawn out to fill at least `hold` of its length. Singing wants nearly 1.
    """
    rows, phrases = marks.tolist(), []
    start, vowel, _, _ = rows[0]
    points = [(start - _MARGIN_S, onsets_s[0] - (vowel - start) - _MARGIN_S)]
    for index, ((_, vowel, coda, end), onset, length) in enumerate(
        zip(rows, onsets_s, lengths_s, strict=True)
    ):
        points.append((vowel, onset))
        natural = coda - vowel
        held = max(natural, hold * length - (end - coda))
        if index + 1 == len(rows):
            sounds = end - vowel
            squeeze = min(1, max(length, 0.7 * sounds) / sounds)
            points.append((coda, onset + held * squeeze))
            points.append((end + _FINAL_MARGIN_S, points[-1][1] + (end + _FINAL_MARGIN_S - coda) * squeeze))
            break
        next_start, next_vowel = rows[index + 1][:2]
        gap, consonants = onsets_s[index + 1] - onset, next_vowel - coda
        shortest_rest = _SHORTEST_REST_S if length < 0.9 * gap else _SHORTEST_UNWRITTEN_REST_S
        if gap - held - consonants < shortest_rest:
            squeeze = min(1, gap / (natural + consonants))
            points.append((coda, onset + gap - min(consonants * squeeze, _MOST_CONSONANT * gap)))
        else:
            cut = (end + next_start) / 2
            points += [(coda, onset + held), (cut, onset + held + cut - coda)]
            phrases.append(_phrase(points))
            points = [(cut, onset + gap - (next_vowel - cut))]
    return [*phrases, _phrase(points)]


def _phrase(points: Sequence[tuple[float, float]]) -> Phrase:
    return Phrase(*zip(*points, strict=True))
