"""Words that are said letter by letter."""

import re

from .endings import with_s
from .syllables import Pronunciation, spread

_NAMES = (
    "EY1, B IY1, S IY1, D IY1, IY1, EH1 F, JH IY1, EY1 CH, AY1, JH EY1, K EY1, EH1 L, EH1 M, EH1 N, OW1, "
    "P IY1, K Y UW1, AA1 R, EH1 S, T IY1, Y UW1, V IY1, D AH1 B AH0 L Y UW0, EH1 K S, W AY1, Z IY1"
)
LETTER_NAMES = {chr(ord("a") + index): name.split() for index, name in enumerate(_NAMES.split(", "))}
# In capitals these are initials, though the dictionary has a word spelt the same.
_ALSO_WORDS = frozenset({
    "ac", "ad", "am", "ap", "ar", "atl", "ceo", "eu", "id", "la", "mia", "ny", "od", "og", "pa", "ufo",
    "uk", "un", "us", "ak", "er", "ig", "ep", "lp", "io", "iq", "oj",
})  # fmt: skip
_CAPITALS = re.compile(r"([A-Z]{2,6})('?s)?")
_SAYABLE = re.compile(
    r"(?:s?[^aeiou]?[hlrw]?[aeiouy]{1,2})(?:[^aeiou]{1,3}[aeiouy]{1,2})*(?:[^aeiou]{0,2}s?)"
)


def is_initialism(text: str, *, known: bool) -> bool:
    """Whether text in capitals, such as "NYPD" or "OGs", is spelt out. "LOVE" and "YOLO" are not."""
    match = _CAPITALS.fullmatch(text)
    if not match or re.search(r"(.)\1\1", match[1]):
        return False
    letters = match[1].lower()
    if known:
        return letters in _ALSO_WORDS
    return len(letters) <= 3 or not _SAYABLE.fullmatch(letters)


def spelt_out(letters: str, *, plural: bool = False, at: int = 0) -> Pronunciation:
    """Each letter's name on that letter. Stops, and whatever else is no letter, join the one before."""
    places = [index for index, letter in enumerate(letters) if letter in LETTER_NAMES]
    if plural:
        places.pop()
    names = [LETTER_NAMES[letters[place]] for place in places]
    if plural:
        names[-1] = with_s(names[-1])
    cuts = [0, *places[1:], len(letters)]
    return tuple(
        syllable
        for index, name in enumerate(names)
        for syllable in spread([name], at + cuts[index], at + cuts[index + 1])
    )
