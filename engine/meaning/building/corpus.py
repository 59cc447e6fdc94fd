"""Counts of how words are used in conversation, in verse and in lyrics."""

import json
import lzma
import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

from ....resources import RESOURCES
from ..vocabulary import Tongue

_SPEECH = {
    "en": ["text/en_sent_tatoeba", "text/en_sent_selfdialogue", "text/en_sent_commonvoice"],
    "zh": ["text/zh_sent_tatoeba", "text/zh_sent_commonvoice", "text-zh/zh_prose_children"],
}
_VERSE = {
    "en": ["text/en_verse_plain", "text/en_verse_unrhymed"],
    "zh": ["text/zh_verse_modern", "text-zh/zh_verse_modern_more"],
}
_PROSE = {"en": [], "zh": ["text-zh/zh_prose_pd_republican"]}
_PAUSE = re.compile(r"[.,;:!?()—\"，。；：！？、（）“”…]+")
_LONGEST_ENDING = 3


@dataclass
class Usage:
    """Counts over one kind of text. A clause counts once, however often it is repeated."""

    words: Counter[str] = field(default_factory=Counter)  # in lower case
    inside: Counter[str] = field(default_factory=Counter)  # as written, where they do not open a clause
    endings: Counter[tuple[str, ...]] = field(default_factory=Counter)  # the last words of clauses
    pairs: Counter[tuple[str, ...]] = field(default_factory=Counter)  # neighbours anywhere
    total: int = 0

    def add(self, clause: list[str]) -> None:
        self.total += len(clause)
        self.words.update(map(str.lower, clause))
        self.inside.update(clause[1:])
        written = (clause[0].lower(), *clause[1:])
        self.pairs.update(pairwise(written))
        for length in range(1, min(len(clause), _LONGEST_ENDING) + 1):
            self.endings[written[-length:]] += 1


@dataclass
class Corpus:
    speech: Usage
    literature: Usage
    lyrics: Usage

    def __iter__(self) -> Iterator[Usage]:
        return iter((self.speech, self.literature, self.lyrics))

    def sung_zipf(self, word: str, zipf: float) -> float:
        """The word's Zipf frequency in these texts, drawn towards `zipf` where they are too few to tell."""
        shares = zip(self, (0.4, 0.2, 0.35), strict=True)
        rate = sum(share * usage.words[word] / usage.total for usage, share in shares)
        return math.log10(rate * 1e9 + 0.05 * 10**zipf)

    def count_endings(self, *words: str) -> int:
        return sum(usage.endings[words] for usage in self)

    def count(self, word: str) -> int:
        return sum(usage.words[word] for usage in self)


def read_rows(path: Path) -> list[str]:
    with lzma.open(path, "rt", encoding="utf-8") as file:
        return file.read().splitlines()


def read_corpus(data: Path, language: Tongue, split: Callable[[str], Iterable[str]]) -> Corpus:
    def sentences(names: list[str]) -> list[str]:
        return [row for name in names for row in read_rows(data / f"{name}.txt.xz")]

    def count(lines: Iterable[str]) -> Usage:
        usage = Usage()
        for clause in dict.fromkeys(part.strip() for line in lines for part in _PAUSE.split(line)):
            if words := list(split(clause)):
                usage.add(words)
        return usage

    literature = [*_verse(data, language), *sentences(_PROSE[language])]
    return Corpus(count(sentences(_SPEECH[language])), count(literature), count(_lyrics(language)))


def _verse(data: Path, language: Tongue) -> Iterator[str]:
    for name in _VERSE[language]:
        for work in map(json.loads, read_rows(data / f"{name}.jsonl.xz")):
            if not work.get("has_slur") and (work["author_died"] or 0) <= 1955:
                yield from (line for stanza in work["stanzas"] for line in stanza)


def _lyrics(language: Tongue) -> Iterator[str]:
    for path in sorted((RESOURCES / "lyrics" / language).glob("*.txt")):
        yield from (line for line in path.read_text(encoding="utf-8").splitlines() if line[:1] not in "#[【")
