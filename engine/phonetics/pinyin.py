"""Pinyin spelling, taken apart into the initial and the strict final that it hides."""

import re
from functools import lru_cache

from .vowels import FINALS

_SYLLABLE = re.compile(r"([zcs]h|[bpmfdtnlgkhjqxrzcs]?)([a-z]+)([1-5])")
_ABBREVIATED = {"iu": "iou", "ui": "uei", "un": "uen"}
_GLIDES = (("yu", "v"), ("yi", "i"), ("y", "i"), ("wu", "u"), ("w", "u"))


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
