"""The rime, the part of an ending that rhymes: a stressed vowel and everything after it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ..phonetics.syllable import Syllable
from .sounds import CONSONANTS, FINAL_SOUNDS, REDUCED, Phones, vowel_before


class Rime(NamedTuple):
    """In English sounds, whichever the language. `consonants[i]` are those after `vowels[i]`."""

    name: str  # equal in perfect rhymes: "IH T IY"
    vowels: Phones
    consonants: tuple[Phones, ...]


def rhyme_tail(syllables: Sequence[Syllable]) -> Sequence[Syllable]:
    """The syllables from the last stress on, or the last syllable if none is stressed."""
    for index in range(len(syllables) - 1, -1, -1):
        if syllables[index].stress:
            return syllables[index:]
    return syllables[-1:]


def takes_a_beat(syllables: Sequence[Syllable]) -> bool:
    """Whether the last syllable is stressed, or far enough from a stress to be sung so, as in "memory"."""
    return bool(syllables[-1].stress) or len(syllables) == 1 or not syllables[-2].stress


def english_vowel(syllable: Syllable) -> str:
    """The ARPAbet vowel that a syllable of either language is heard as."""
    if syllable.language == "zh":
        return FINAL_SOUNDS[syllable.vowel][0]
    return vowel_before(syllable.vowel, syllable.coda)


def rime_of(syllables: Sequence[Syllable]) -> Rime:
    """The sounds from the first syllable's vowel on."""
    phones: Phones = ()
    for syllable in syllables:
        if syllable.language == "zh":
            phones += FINAL_SOUNDS[syllable.vowel]
        else:
            phones += (*(syllable.onset if phones else ()), syllable.vowel, *syllable.coda)
    return _parse(phones)


@lru_cache(maxsize=32768)
def _parse(phones: Phones) -> Rime:
    starts = [index for index, phone in enumerate(phones) if phone not in CONSONANTS]
    vowels, consonants = [], []
    name: Phones = ()
    for start, stop in zip(starts, [*starts[1:], len(phones)], strict=True):
        vowel, after = phones[start], phones[start + 1 : stop]
        vowels.append("AH" if start and vowel in REDUCED else vowel_before(vowel, after))
        consonants.append(after)
        name += (vowels[-1], *after)
    return Rime(" ".join(name), tuple(vowels), tuple(consonants))
