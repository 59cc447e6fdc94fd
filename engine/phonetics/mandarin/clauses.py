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
                if clause[at] in chooser.characters:
                    readings[at] = (
                        chooser.choose(place(lexicon, clause, at, words, index), spoken) or readings[at]
                    )
        start += len(word)
    if clause != text:
        return [lexicon.traditional.get(typed, found) for typed, found in zip(text, readings, strict=True)]
    return readings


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
    if character in lexicon.traditional:
        return [lexicon.traditional[character]]
    simple = lexicon.simplify(character)
    return (
        lexicon.readings.get(character) or lexicon.readings.get(simple) or lexicon.usual.get(simple, "")
    ).split()
