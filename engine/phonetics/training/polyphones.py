"""Builds the Mandarin dictionary and trains its polyphone model.

python -m barsmith.engine.phonetics.training.polyphones DATA
"""

import argparse
import gzip
import json
import lzma
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import torch

from ...storage import replacing
from ..mandarin import clauses
from ..mandarin.lexicon import Lexicon
from ..mandarin.polyphones import Place, features
from . import sources, words
from .teacher import Teacher

GOLD_WEIGHT, TEACHER_WEIGHT, WORD_WEIGHT = 4.0, 1.0, 0.25
MOST_TAUGHT = 400  # examples of one character
FEW, RARE = 30, 0.005
MOST_EXCERPTS = 100
PROSE = ("text/zh_sent_kdconv.txt.xz", "text/zh_sent_tatoeba.txt.xz", "text-zh/zh_prose_pd_republican.txt.xz")
PENALTY = 0.15
SCALE = 4  # Weights are stored as whole quarters, and most then round to nothing.
_CLAUSE = re.compile("[\u3400-\u9fff]+")


class Case(NamedTuple):
    features: list[str]
    reading: str
    weight: float


def open_places(lexicon: Lexicon, text: str) -> Iterator[tuple[int, Place]]:
    """The characters of a sentence whose reading no dictionary word settles, by their offsets."""
    for run in _CLAUSE.finditer(text):
        clause = lexicon.simplify(run[0])
        found, start = lexicon.segment(clause), 0
        for index, word in enumerate(found):
            if len(lexicon.entries.get(word, "")) <= 1:
                for at in range(start, start + len(word)):
                    yield run.start() + at, clauses.place(lexicon, clause, at, found, index)
            start += len(word)


def labelled_cases(lexicon: Lexicon, gold: Iterable[sources.Example]) -> Iterator[tuple[str, Case]]:
    for text, at, reading in gold:
        if place := dict(open_places(lexicon, text)).get(at):
            yield place.clause[place.at], Case(features(place), reading, GOLD_WEIGHT)


def taught_cases(lexicon: Lexicon, sentences: Sequence[str], *source: str) -> Iterator[tuple[str, Case]]:
    """`source` is a feature that soaks up the habits of text unlike CPP's, and is absent when we read."""
    counts: Counter[str] = Counter()
    for text, readings in Teacher().label(sentences):
        for at, place in open_places(lexicon, text):
            character, label = place.clause[place.at], readings[at]
            if label and counts[character] < MOST_TAUGHT:
                counts[character] += 1
                yield character, Case([*source, *features(place)], label, TEACHER_WEIGHT / (1 + len(source)))


def word_cases(lexicon: Lexicon) -> Iterator[tuple[str, Case]]:
    """A word that is too rare to keep still shows which neighbours go with which reading."""
    listed = {word: entry[1:].split() for word, entry in lexicon.entries.items() if entry[1:]}
    for word, readings in (words.rare_words() | listed).items():
        for at, (character, reading) in enumerate(zip(word, readings, strict=True)):
            if character in lexicon.readings:
                neighbours = features(Place(word, at, "", "?", ""))[1 : 3 if word in listed else 5]
                yield character, Case(["word", *(f for f in neighbours if len(f) > 1)], reading, WORD_WEIGHT)


def excerpts(data: Path, characters: Iterable[str]) -> list[str]:
    """Short passages of prose around each of some characters, most of which CPP has only a few times."""
    text = ""
    for name in PROSE:
        with lzma.open(data / name, "rt", encoding="utf-8") as file:
            text += file.read()
    found = defaultdict(list)
    for match in re.finditer(f"[{''.join(characters)}]", text):
        found[match[0]].append(match.start())
    spaced = (at for places in found.values() for at in places[:: len(places) // MOST_EXCERPTS + 1])
    return [text[max(0, at - 7) : at + 8].replace("\n", "。") for at in spaced]


def gather(lexicon: Lexicon, gold: Sequence[sources.Example], data: Path) -> dict[str, list[Case]]:
    """The cases of each character that CPP labels."""
    allowed: dict[str, set[str]] = defaultdict(set)
    for text, at, reading in gold:
        if text[at] in lexicon.usual:
            allowed[text[at]] |= {
                reading,
                lexicon.usual[text[at]],
                *lexicon.readings.get(text[at], "").split(),
            }
    cases = defaultdict(list)
    for character, case in chain(
        labelled_cases(lexicon, gold),
        taught_cases(lexicon, [example.text for example in gold]),
        taught_cases(lexicon, excerpts(data, allowed), "prose"),
        word_cases(lexicon),
    ):
        if case.reading in allowed.get(character, ()):
            cases[character].append(case)
    return cases


def is_in_doubt(cases: Sequence[Case], usual: str) -> bool:
    """Whether a character needs a model. Outside listed words, most have one reading in practice."""
    seen = [case for case in cases if not case.features[0]]
    judged = seen if len(seen) >= FEW else cases
    unusual = sum(case.weight for case in judged if case.reading != usual)
    return unusual > RARE * sum(case.weight for case in judged)


def fit(cases: Sequence[Case]) -> tuple[list[str], dict[str, list[int]]]:
    """Logistic regression for one character."""
    readings = [reading for reading, _ in Counter(case.reading for case in cases).most_common()]
    names = {
        name: row for row, name in enumerate(dict.fromkeys(["", *(f for c in cases for f in c.features)]))
    }
    rows = torch.tensor([names[feature] for case in cases for feature in case.features])
    owners = torch.tensor([index for index, case in enumerate(cases) for _ in case.features])
    targets = torch.tensor([readings.index(case.reading) for case in cases])
    importance = torch.tensor([case.weight for case in cases])
    # A character that is merely nearby is weak evidence, and the biases need no holding back.
    penalties = torch.tensor(
        [0.1 if n in ("", "word", "prose") else 1 if n[0].isascii() else 3 for n in names]
    )[:, None]
    weights = torch.zeros(len(names), len(readings), requires_grad=True)
    optimiser = torch.optim.LBFGS([weights], max_iter=25, history_size=5, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        scores = torch.zeros(len(cases), len(readings)).index_add(0, owners, weights.index_select(0, rows))
        errors = torch.nn.functional.cross_entropy(scores, targets, reduction="none")
        total = errors @ importance + PENALTY * (penalties * weights**2).sum()
        total.backward()
        return total

    optimiser.step(loss)
    rounded = (SCALE * (weights - weights[:, :1])).round().int().tolist()
    return readings, {name: row for name, row in zip(names, rounded, strict=True) if any(row) or not name}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    torch.set_num_threads(1)
    gold, _ = sources.cpp(data)
    tables = words.tables(gold)
    lexicon = Lexicon(tables)
    cases = gather(lexicon, gold, data)
    tables["model"] = {
        character: json.dumps(fit(found), ensure_ascii=False, separators=(",", ":"))
        for character, found in sorted(cases.items())
        if is_in_doubt(found, lexicon.usual[character])
    }
    packed = json.dumps(tables, ensure_ascii=False, separators=(",", ":")).encode()
    with replacing(clauses.PATH) as draft:
        draft.write_bytes(gzip.compress(packed, mtime=0))


if __name__ == "__main__":
    main()
