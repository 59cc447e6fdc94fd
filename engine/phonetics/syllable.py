"""The syllable and word types that every other part of Barsmith shares."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

Language = Literal["en", "zh"]


class Syllable(NamedTuple):
    """One sung syllable, and the code points `start:end` of the line that spell it.

    English sounds are ARPAbet without stress digits: "night" is ("N",), "AY", ("T",).
    Mandarin has its initial as the onset and its whole strict final as the vowel: 追 is ("zh",), "uei", ().
    """

    start: int
    end: int
    language: Language
    reading: str  # "N AY1 T", or pinyin with a tone digit: "lv4", "de5"
    onset: tuple[str, ...]
    vowel: str
    coda: tuple[str, ...]
    stress: int  # 1 primary, 2 secondary, 0 none. Mandarin: 0 for the neutral tone, else 1.


class Word(NamedTuple):
    """An English word or a Mandarin character, at the code points `start:end` of its line."""

    text: str
    start: int
    end: int
    syllables: tuple[Syllable, ...]
    adlib: bool = False  # in round brackets, or a filler that trails the line


def syllables_of(words: Iterable[Word]) -> list[Syllable]:
    return [syllable for word in words for syllable in word.syllables]
