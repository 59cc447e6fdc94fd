"""Reads a run of Chinese characters into pinyin."""

import gzip
import json
from collections.abc import Sequence
from functools import cache

from ....resources import RESOURCES
from .lexicon import Lexicon
from .polyphones import Chooser, Place

PATH = RESOURCES / "phonetics" / "mandarin.json.gz"


@cache
def _load() -> tuple[Lexicon, Chooser]:
    tables = json.loads(gzip.decompress(PATH.read_bytes()))
    return Lexicon(tables), Chooser(tables["model"])


def read(text: str, spoken: bool) -> list[str | None]:
    """The reading of each character, or None for the few that no dictionary has."""
    lexicon, chooser = _load()
    clause = lexicon.simplify(text)
    readings = list(map(lexicon.usual.get, clause))
    words = lexicon.segment(clause)
    start = 0
    for index, word in enumerate(words):
        if len(word) > 1 and (settled := lexicon.entries[word][1:]):
            readings[start : start + len(word)] = settled.split()
        elif not chooser.characters.isdisjoint(word):
            for at in range(start, start + len(word)):
                if spoken and clause[at] in chooser.always_spoken:
                    readings[at] = chooser.always_spoken[clause[at]]
                elif clause[at] in chooser.characters:
                    where = place(lexicon, clause, at, words, index)
                    readings[at] = chooser.choose(where, spoken) or readings[at]
        start += len(word)
    if clause != text:
        for at, typed in enumerate(text):
            if typed != clause[at]:
                readings[at] = lexicon.traditional.get(typed, readings[at])
    return readings


def word_lengths(text: str) -> list[int]:
    """How many characters each word of a run of Chinese has."""
    lexicon, _ = _load()
    return list(map(len, lexicon.segment(lexicon.simplify(text))))


def place(lexicon: Lexicon, clause: str, at: int, words: Sequence[str], index: int) -> Place:
    """Describe `clause[at]`, which lies in `words[index]`."""
    entry = lexicon.entries.get
    word = words[index]
    before = words[index - 1] if index else ""
    after = words[index + 1] if index + 1 < len(words) else ""
    return Place(
        clause, at, entry(before, "x")[0] + before, entry(word, "x")[0] + word, entry(after, "x")[0] + after
    )


def readings_of(character: str) -> list[str]:
    """A character's readings in today's Mandarin, commonest first."""
    lexicon, _ = _load()
    simple = lexicon.simplify(character)
    own = lexicon.readings.get(character) or lexicon.traditional.get(character)
    return (own or lexicon.readings.get(simple) or lexicon.usual.get(simple, "")).split()
