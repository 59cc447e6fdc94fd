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
MOST_TAUGHT = 600  # examples of one character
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


def gather(
    lexicon: Lexicon, gold: Sequence[sources.Example], sentences: Iterable[str]
) -> dict[str, list[Case]]:
    """Each character's cases: from labelled sentences, from the teacher's labels, and from dictionary words."""
    cases = defaultdict(list)
    allowed = defaultdict(
        set, {character: set(found.split()) for character, found in lexicon.readings.items()}
    )
    for text, at, reading in gold:
        allowed[text[at]].update((reading, lexicon.usual[text[at]]))
        if place := dict(open_places(lexicon, text)).get(at):
            cases[place.clause[place.at]].append(Case(features(place), reading, GOLD_WEIGHT))
    taught = {text[at] for text, at, _ in gold}
    for text, readings in Teacher().label([*(example.text for example in gold), *sentences]):
        for at, place in open_places(lexicon, text):
            character, label = text[at], readings[at]
            if (
                character in taught
                and label
                and label in allowed[character]
                and len(cases[character]) < MOST_TAUGHT
            ):
                cases[character].append(Case(features(place), label, TEACHER_WEIGHT))
    for word, entry in lexicon.entries.items():
        for at, reading in enumerate(entry[1:].split()):
            if word[at] in taught and reading in allowed[word[at]]:
                neighbours = features(Place(word, at, "", "?", ""))[1:5]
                cases[word[at]].append(
                    Case(["word", *(f for f in neighbours if len(f) > 1)], reading, WORD_WEIGHT)
                )
    return cases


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
    penalties = torch.tensor([0.1 if n in ("", "word") else 1 if n[0].isascii() else 3 for n in names])[
        :, None
    ]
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
    with lzma.open(data / "text" / "zh_sent_kdconv.txt.xz", "rt", encoding="utf-8") as file:
        cases = gather(Lexicon(tables), gold, file.read().split())
    tables["model"] = {character: fit(found) for character, found in sorted(cases.items()) if found}
    packed = json.dumps(tables, ensure_ascii=False, separators=(",", ":")).encode()
    with replacing(clauses.PATH) as draft:
        draft.write_bytes(gzip.compress(packed, mtime=0))


if __name__ == "__main__":
    main()
