"""Pinyin spelling, taken apart into the initial and the strict final that it hides."""

import re
import unicodedata
from functools import lru_cache

from .vowels import FINALS

_SYLLABLE = re.compile(r"([zcs]h|[bpmfdtnlgkhjqxrzcs]?)([a-z]+)([1-5])")
_ABBREVIATED = {"iu": "iou", "ui": "uei", "un": "uen"}
_GLIDES = (("yu", "v"), ("yi", "i"), ("y", "i"), ("wu", "u"), ("w", "u"))
_TONE_MARKS = "\u0304\u0301\u030c\u0300"  # combining, for tones 1 to 4


def numbered(syllable: str) -> str:
    """Pinyin as a writer may type it, in the form that readings take. No tone at all is the neutral one.

    >>> numbered("lǜ"), numbered("lu:4"), numbered("de")
    ('lv4', 'lv4', 'de5')
    """
    letters = unicodedata.normalize("NFD", syllable).replace("u\u0308", "v").replace("u:", "v")
    for tone, mark in enumerate(_TONE_MARKS, 1):
        if mark in letters:
            return letters.replace(mark, "") + str(tone)
    return letters if letters[-1:].isdigit() else letters + "5"


def marked(reading: str) -> str:
    """A reading as a dictionary prints it: "lv4" is "lǜ", and "de5" is "de"."""
    letters, tone = reading[:-1].replace("v", "ü"), int(reading[-1])
    vowel = re.search("[aeo]|[iuü](?![aeiouü])", letters)
    if tone == 5 or not vowel:
        return letters
    return unicodedata.normalize(
        "NFC", letters[: vowel.end()] + _TONE_MARKS[tone - 1] + letters[vowel.end() :]
    )


@lru_cache(maxsize=4096)
def parse(reading: str) -> tuple[tuple[str, ...], str, int] | None:
    """The onset, final and stress of a reading, or None if it is not pinyin with a tone digit.

    >>> parse("zhui1"), parse("yu3")
    ((('zh',), 'uei', 1), ((), 'v', 1))
    """
    match = _SYLLABLE.fullmatch(reading)
    if not match:
        return None
    initial, spelt, tone = match.groups()
    final = _final(initial, spelt)
    if final not in FINALS:
        return None
    return (initial,) if initial else (), final, int(tone != "5")


def _final(initial: str, spelt: str) -> str:
    if not initial:
        for letters, glide in _GLIDES:
            if spelt.startswith(letters):
                return "o" if spelt == "yo" else glide + spelt.removeprefix(letters)
    elif initial in ("j", "q", "x") and spelt.startswith("u"):
        return "v" + spelt[1:]
    elif spelt == "i" and initial in ("z", "c", "s"):
        return "ii"
    elif spelt == "i" and initial in ("zh", "ch", "sh", "r"):
        return "iii"
    elif spelt == "o" and initial in ("b", "p", "m", "f"):
        return "uo"
    return _ABBREVIATED.get(spelt, spelt)
