"""How much two line ends that do not rhyme outright suggest a rhyme: by ear, by tradition or by eye."""

import math
import re
from functools import cached_property, lru_cache

from ...resources import RESOURCES
from .line import HeardLine
from .rime import takes_a_beat
from .score import Ear, Weights

TRADITION = RESOURCES / "rhyme" / "tradition.tsv"

# The likeness of two rimes that poets pair as often as chance would, and what each tenfold adds.
_AT_CHANCE, _PER_TENFOLD = 0.5, 0.2
_EYE_RHYME = 0.45  # warp / sharp
_SAME_LAST_SYLLABLE = 0.5  # dinner / her
_SAME_LAST_CONSONANTS = 0.3  # moral / all
_SPELT_RIME = re.compile(r"[aeiouy]+[^aeiouy]*(?:e[sd]?)?$")


class Endings:
    def __init__(self, ear: Ear) -> None:
        self.ear = ear
        self.likeness = lru_cache(4096)(self._likeness)

    def _likeness(self, first: HeardLine, second: HeardLine) -> float:
        """From 0 to 1."""
        rhyme = self.ear.compare(first.ending, second.ending)
        heard = rhyme.strength if rhyme else 0.0
        if first.sounds[first.last].mandarin or second.sounds[second.last].mandarin:
            return heard
        # A writer who turns consonance down has no use for rhymes that only look, or once sounded, right.
        taste = min(1, self.ear.weights.consonance / Weights.consonance)
        return max(heard, taste * self._by_custom(first, second))

    def _by_custom(self, first: HeardLine, second: HeardLine) -> float:
        a, b = first.sounds[first.last], second.sounds[second.last]
        x, y = first.ending[-1], second.ending[-1]
        hints = [self._tradition.get((min(a.beat_rime, b.beat_rime), max(a.beat_rime, b.beat_rime)), 0.0)]
        if x.coda == y.coda and (takes_a_beat(first.ending) or takes_a_beat(second.ending)):
            hints.append(
                _SAME_LAST_SYLLABLE if self.ear.same_vowel(x, y) else _SAME_LAST_CONSONANTS * bool(x.coda)
            )
        if a.text[-1:] == b.text[-1:] and _spelt_rime(a.text) == _spelt_rime(b.text):
            hints.append(_EYE_RHYME)
        return max(hints)

    @cached_property
    def _tradition(self) -> dict[tuple[str, str], float]:
        rows = (row.split("\t") for row in TRADITION.read_text(encoding="utf-8").splitlines())
        return {(a, b): min(0.9, _AT_CHANCE + _PER_TENFOLD * math.log10(float(lift))) for a, b, lift in rows}


def _spelt_rime(word: str) -> str:
    return match[0] if (match := _SPELT_RIME.search(word[-12:])) else word
