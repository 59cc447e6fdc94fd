"""How much two line ends that do not rhyme outright suggest a rhyme: by ear, by tradition or by eye."""

import math
import re
from functools import cached_property, lru_cache

from ...resources import RESOURCES
from .line import HeardLine
from .score import Ear, Weights
from .words import Sound

TRADITION = RESOURCES / "rhyme" / "tradition.tsv"

_AT_CHANCE, _PER_TENFOLD = 0.5, 0.2  # what poets' use of a pair of rimes is worth
_EYE_RHYME = 0.4
_LAST_SYLLABLES = 0.35
_SPELT_RIME = re.compile(r"[aeiouy]+[^aeiouy]*(?:e[sd]?)?$")


class Endings:
    def __init__(self, ear: Ear) -> None:
        self.ear = ear
        self.likeness = lru_cache(50_000)(self._likeness)

    def _likeness(self, first: HeardLine, second: HeardLine) -> float:
        """From 0 to 1."""
        rhyme = self.ear.compare(first.ending, second.ending)
        heard = rhyme.strength if rhyme else 0.0
        a, b = first.sounds[first.last], second.sounds[second.last]
        if a.mandarin or b.mandarin:
            return heard
        # A writer who turns consonance down has no use for rhymes that only looked or once sounded right.
        return max(heard, self._by_custom(a, b) * min(1, self.ear.weights.consonance / Weights.consonance))

    def _by_custom(self, a: Sound, b: Sound) -> float:
        x, y = sorted((a.beat_rime, b.beat_rime))
        spelt = _SPELT_RIME.search(a.text), _SPELT_RIME.search(b.text)
        alike = spelt[0] and spelt[1] and spelt[0][0] == spelt[1][0]
        return max(self._tradition.get((x, y), 0.0), _EYE_RHYME if alike else 0.0)

    @cached_property
    def _tradition(self) -> dict[tuple[str, str], float]:
        rows = (row.split("\t") for row in TRADITION.read_text(encoding="utf-8").splitlines())
        return {(a, b): min(0.9, _AT_CHANCE + _PER_TENFOLD * math.log10(float(lift))) for a, b, lift in rows}
