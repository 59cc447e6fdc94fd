"""The English dictionary, already split into syllables so that reading a word is one search.

The file is sorted lines of tab-separated fields: the word, ten times its Zipf frequency, then each
pronunciation. In `R AH1-N IH0 NG:3`, dashes part the syllables and the second starts at letter 3.
"""

import gzip
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache

from ....resources import RESOURCES
from .syllables import Pronunciation, on_letters, phones_of

PATH = RESOURCES / "phonetics" / "english.tsv.gz"


@cache
def _rows() -> list[str]:
    return gzip.decompress(PATH.read_bytes()).decode().splitlines()


def _fields(word: str) -> list[str]:
    rows, key = _rows(), word + "\t"
    at = bisect_left(rows, key)
    return rows[at].split("\t") if at < len(rows) and rows[at].startswith(key) else []


def words() -> Iterator[str]:
    return (row[: row.index("\t")] for row in _rows())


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
    sounds, *cuts = field.split(":")
    syllables = on_letters(sounds.split("-"), [0, *map(int, cuts), len(word)])
    if cuts and any(syllable.start == syllable.end for syllable in syllables):
        return tuple(s._replace(end=max(s.end, s.start + 1)) for s in syllables)  # "w" is three syllables.
    return syllables
