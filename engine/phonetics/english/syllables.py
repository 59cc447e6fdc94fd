"""From a word's phones to its syllables, each on its own letters."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from ..syllable import Syllable
from ..vowels import ENGLISH_VOWELS
from . import spelling

Pronunciation = tuple[Syllable, ...]  # with spans counted from the word's first letter
_LONGEST_ALIGNED = 48  # Aligning is quadratic, and nothing longer is a word.


def syllable(reading: str, start: int, end: int) -> Syllable:
    """On at least one letter, which it shares if a word has more syllables than letters, as "w" has."""
    phones = tuple(reading.split())
    at = 0
    while phones[at] in spelling.CONSONANTS:
        at += 1
    vowel, end = phones[at], end if end > start else start + 1
    return Syllable(start, end, "en", reading, phones[:at], vowel[:2], phones[at + 1 :], int(vowel[2]))


def on_letters(readings: Sequence[str], cuts: Sequence[int]) -> Pronunciation:
    """Syllables that run from each cut to the next."""
    return tuple(map(syllable, readings, cuts, cuts[1:]))


def spread(phones: Iterable[Sequence[str]], start: int, end: int) -> Pronunciation:
    """The syllables of some spoken words, laid evenly over `start:end`. In "7" both share one character."""
    readings = [reading for word in phones for reading in _readings(word, spelling.syllable_starts(word))]
    cuts = [start + (end - start) * index // len(readings) for index in range(len(readings) + 1)]
    return on_letters(readings, cuts)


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
    return " ".join(s.reading for s in pronunciation).split()


def parse(reading: str) -> list[str] | None:
    """The phones of an ARPAbet reading, or None if it is not one. A bare vowel counts as stressed."""
    phones = [phone + "1" if phone in ENGLISH_VOWELS else phone for phone in reading.upper().split()]
    vowels = [phone for phone in phones if phone not in spelling.CONSONANTS]
    if vowels and all(vowel[:2] in ENGLISH_VOWELS and vowel[2:] in ("0", "1", "2") for vowel in vowels):
        return phones
    return None


def unstressed(strong: Syllable) -> Syllable:
    return syllable(strong.reading.replace(str(strong.stress), "0"), strong.start, strong.end)
