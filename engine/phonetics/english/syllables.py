"""From a word's phones to its syllables, each on its own letters."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from ..syllable import Syllable
from ..vowels import ENGLISH_VOWELS
from . import spelling

Pronunciation = tuple[Syllable, ...]  # with spans counted from the word's first letter
_LONGEST_ALIGNED = 48  # Aligning is quadratic, and nothing longer is a word.


@lru_cache(maxsize=32768)
def _sounds(reading: str) -> tuple[tuple[str, ...], str, tuple[str, ...], int]:
    phones = tuple(reading.split())
    at = 0
    while phones[at] in spelling.CONSONANTS:
        at += 1
    return phones[:at], phones[at][:2], phones[at + 1 :], int(phones[at][2])


def on_letters(readings: Sequence[str], cuts: Sequence[int]) -> Pronunciation:
    """Syllables that run from each cut to the next."""
    return tuple([
        Syllable(cuts[index], cuts[index + 1], "en", reading, *_sounds(reading))
        for index, reading in enumerate(readings)
    ])  # fmt: skip


def spread(phones: Iterable[Sequence[str]], start: int, end: int) -> Pronunciation:
    """The syllables of some spoken words, laid evenly over `start:end`. In "7" both share one character."""
    readings = [reading for word in phones for reading in _readings(word, spelling.syllable_starts(word))]
    cuts = [start + (end - start) * index // len(readings) for index in range(len(readings) + 1)]
    return tuple(s._replace(end=max(s.end, s.start + 1)) for s in on_letters(readings, cuts))


def syllabify(word: str, phones: Sequence[str]) -> Pronunciation:
    """
    >>> [(s.start, s.end, s.reading) for s in syllabify("running", "R AH1 N IH0 NG".split())]
    [(0, 3, 'R AH1'), (3, 7, 'N IH0 NG')]
    """
    starts = spelling.syllable_starts(phones)
    if len(starts) == 1:
        return on_letters([" ".join(phones)], (0, len(word)))
    sounds = spelling.align(word, phones) if len(starts) < len(word) <= _LONGEST_ALIGNED else None
    if sounds is None:
        return spread([phones], 0, len(word))
    return on_letters(_readings(phones, starts), [*spelling.letter_starts(word, sounds, starts), len(word)])


def _readings(phones: Sequence[str], starts: Sequence[int]) -> list[str]:
    return [" ".join(phones[start:stop]) for start, stop in pairwise([*starts, len(phones)])]


def phones_of(pronunciation: Pronunciation) -> list[str]:
    return " ".join(syllable.reading for syllable in pronunciation).split()


def parse(reading: str) -> list[str] | None:
    """The phones of an ARPAbet reading, or None if it is not one. A vowel with no digit counts as stressed."""
    phones = [phone + "1" if phone in ENGLISH_VOWELS else phone for phone in reading.upper().split()]
    vowels = [phone for phone in phones if phone not in spelling.CONSONANTS]
    if vowels and all(vowel[:2] in ENGLISH_VOWELS and vowel[2:] in ("0", "1", "2") for vowel in vowels):
        return phones
    return None


def unstressed(syllable: Syllable) -> Syllable:
    start, end, language, reading, onset, vowel, coda, stress = syllable
    return Syllable(start, end, language, reading.replace(str(stress), "0"), onset, vowel, coda, 0)
