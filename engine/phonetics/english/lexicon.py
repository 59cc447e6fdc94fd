"""The English dictionary, already split into syllables so that reading a word is one search.

The file is sorted lines of tab-separated fields: the word, ten times its Zipf frequency, then each
pronunciation. In `R AH1-N IH0 NG:3`, dashes part the syllables and the second starts at letter 3.
"""

import gzip
import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import cache

from ....resources import RESOURCES
from .syllables import Pronunciation, on_letters, phones_of, syllable

PATH = RESOURCES / "phonetics" / "english.tsv.gz"
_PAGE = 1024  # characters


@cache
def _load() -> tuple[str, list[int], list[str]]:
    """The text, with the offset and opening of a line every so often. Splitting it all is far slower."""
    text = "\n" + gzip.decompress(PATH.read_bytes()).decode() + "\n"
    offsets = [text.rindex("\n", 0, at + 1) for at in range(0, len(text) - 1, _PAGE)]
    return text, [*offsets, len(text)], [text[at : text.index("\t", at) + 1] for at in offsets]


def _fields(word: str) -> list[str]:
    text, offsets, openings = _load()
    key = f"\n{word}\t"
    page = max(1, bisect_right(openings, key))
    at = text.find(key, offsets[page - 1], offsets[page])
    return text[at + 1 : text.index("\n", at + 1)].split("\t") if at >= 0 else []


def words() -> list[str]:
    return re.findall(r"\n([^\t]+)\t", _load()[0])


def pronunciations(word: str) -> tuple[Pronunciation, ...]:
    """Those of a lower-case word, likeliest first; none if the dictionary lacks it."""
    return tuple([_decode(word, field) for field in _fields(word)[2:]])


def phones(word: str) -> list[list[str]]:
    return [phones_of(pronunciation) for pronunciation in pronunciations(word)]


def commonness(word: str) -> float:
    """The word's Zipf frequency ("the" is 7.7, "rhyme" 3.6), or -1 if the dictionary lacks it."""
    fields = _fields(word)
    return int(fields[1]) / 10 if fields else -1


def encode(word: str, zipf: float, pronunciations: Sequence[Pronunciation]) -> str:
    fields = [
        ":".join(["-".join(s.reading for s in syllables), *(str(s.start) for s in syllables[1:])])
        for syllables in pronunciations
    ]
    return "\t".join([word, str(round(10 * zipf)), *fields])


def _decode(word: str, field: str) -> Pronunciation:
    if ":" not in field:
        return (syllable(field, 0, len(word)),)
    sounds, *cuts = field.split(":")
    return on_letters(sounds.split("-"), [0, *map(int, cuts), len(word)])
