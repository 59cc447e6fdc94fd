"""WordNet 3.0's database files: senses, how often each is meant, and the roots of inflected words."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..vocabulary import WordClass

_FILES: dict[WordClass, str] = {"noun": "noun", "verb": "verb", "adjective": "adj", "adverb": "adv"}
_SENSE_TYPES: dict[str, WordClass] = dict(zip("12345", [*_FILES, "adjective"], strict=True))
_PLURAL = "s: ses:s xes:x zes:z ches:ch shes:sh ies:y"
_SUFFIXES = {
    "noun": f"{_PLURAL} men:man",
    "verb": f"{_PLURAL} oes:o ed:e ed: ied:y ing:e ing:",
    "adjective": "er:e er: est:e est:",
    "adverb": "",
}
_POINTERS = {"&": 0.8, "^": 0.7, "$": 0.7, "@": 0.5, "~": 0.45}  # similar, see also, group, broader, narrower


class Lemma(NamedTuple):
    word: str
    word_class: WordClass


class Synset(NamedTuple):
    topic: int  # the lexicographer's file: 15 holds places and 28 times
    words: list[str]
    neighbours: list[tuple[str, float]]


class WordNet:
    def __init__(self, folder: Path) -> None:
        self._synsets: dict[tuple[WordClass, str], Synset] = {}
        self._senses: dict[Lemma, list[str]] = {}
        self._irregular: dict[Lemma, list[str]] = {}
        self._uses: dict[Lemma, Counter[int]] = defaultdict(Counter)  # by sense, in a tagged corpus
        for word_class, name in _FILES.items():
            for fields in _rows(folder / f"data.{name}"):
                self._synsets[word_class, fields[0]] = _synset(fields)
            for fields in _rows(folder / f"index.{name}"):
                self._senses[Lemma(fields[0], word_class)] = fields[-int(fields[2]) :]
            for form, *roots in _rows(folder / f"{name}.exc"):
                self._irregular[Lemma(form, word_class)] = roots
        for key, sense, count in _rows(folder / "cntlist.rev"):
            word, _, kind = key.partition("%")
            self._uses[Lemma(word, _SENSE_TYPES[kind[0]])][int(sense) - 1] = int(count)

    def lemmas(self, word: str) -> dict[Lemma, float]:
        """Each word that this may be a form of, with its share of the uses: "leaves" is leaf and leave."""
        uses = {}
        for word_class in _FILES:
            rules = (rule.split(":") for rule in _SUFFIXES[word_class].split())
            stems = [word.removesuffix(old) + new for old, new in rules if word.endswith(old)]
            regular = [stem for stem in stems if len(stem) > 1 and not word.endswith("ss")]
            roots = self._irregular.get(Lemma(word, word_class), regular)
            known = [root for root in roots if Lemma(root, word_class) in self._senses]
            # A suffix has one right reading: "hoped" is not of "hop". An inflection is rarer than its root.
            for root, share in [*((root, 0.25) for root in known[:1]), (word, 1)]:
                if (lemma := Lemma(root, word_class)) in self._senses:
                    uses[lemma] = share * (self._uses[lemma].total() + 0.5)
        return {lemma: count / sum(uses.values()) for lemma, count in uses.items()}

    def senses(self, lemma: Lemma) -> list[Synset]:
        return [self._synsets[lemma.word_class, offset] for offset in self._senses.get(lemma, ())]

    def kin(self, lemma: Lemma) -> dict[str, float]:
        """Words that share a sense or lie next to one, trusted as far as both usually have that sense."""
        found: dict[str, float] = defaultdict(float)
        for offset in self._senses[lemma]:
            usual = self._usualness(lemma, offset)
            for other, trust in [(offset, 1.0), *self._synsets[lemma.word_class, offset].neighbours]:
                for word in self._synsets[lemma.word_class, other].words:
                    if word.islower():
                        theirs = self._usualness(Lemma(word, lemma.word_class), other)
                        found[word] = max(found[word], trust * usual**0.4 * theirs**0.25)
        return found

    def _usualness(self, lemma: Lemma, offset: str) -> float:
        """1 for a word's chief sense, and less for the rarer ones."""
        sense, uses = self._senses[lemma].index(offset), self._uses[lemma]
        return min(1.0, (uses[sense] + 1 / (1 + sense)) / (uses[0] + 1))


def _rows(path: Path) -> Iterator[list[str]]:
    for line in path.read_text(encoding="utf-8").splitlines():
        if not line.startswith(" "):  # The licence is indented.
            yield line.partition("|")[0].split()


def _synset(fields: list[str]) -> Synset:
    end = 4 + 2 * int(fields[3], 16)
    starts = range(end + 1, end + 1 + 4 * int(fields[end]), 4)
    neighbours = [(fields[at + 1], _POINTERS[fields[at]]) for at in starts if fields[at] in _POINTERS]
    return Synset(int(fields[1]), [word.partition("(")[0] for word in fields[4:end:2]], neighbours)
