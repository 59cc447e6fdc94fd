"""Speech as it comes from a speaker, before it has been fitted to anything."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from ...phonetics.syllable import Language, Word

Mono = NDArray[np.float32]


class Spoken(NamedTuple):
    samples: Mono
    rate: int
    marks: NDArray[np.float64]
    """A row of seconds for each syllable: where its onset, vowel and coda start, and where it ends."""


def language_of(words: Sequence[Word]) -> Language:
    """Which speaker says a line. Only the Mandarin one can say both languages."""
    return "zh" if any(syllable.language == "zh" for word in words for syllable in word.syllables) else "en"


class Speaker(Protocol):
    def speak(self, words: Sequence[Word]) -> Spoken: ...
