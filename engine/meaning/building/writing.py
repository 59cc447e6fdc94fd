"""Ranks each word's synonyms and writes the vocabularies and their vectors."""

import numpy as np

from ..tables import Array, pack_texts, save_tables
from ..vocabulary import FOLDER, Tongue, class_bits
from .embedding import embed, pack
from .entry import Entry

_MOST_SYNONYMS = 24
_WEAKEST_SYNONYM = 0.78


def write_vocabularies(english: list[Entry], mandarin: list[Entry], variants: tuple[str, str]) -> None:
    english, mandarin = (
        sorted(each, key=lambda e: (-round(20 * e.zipf), e.word)) for each in (english, mandarin)
    )
    vectors = embed([entry.word for entry in english], [entry.word for entry in mandarin])
    _write("en", english, vectors[0], ("’", "'"))
    _write("zh", mandarin, vectors[1], variants)


def _write(language: Tongue, entries: list[Entry], vectors: Array, variants: tuple[str, str]) -> None:
    numbers = {entry.word: number for number, entry in enumerate(entries)}
    synonyms = [_synonyms(number, entries, numbers, vectors) for number in range(len(entries))]
    save_tables(FOLDER / f"{language}_vectors.npz", packed=pack(vectors))
    save_tables(
        FOLDER / f"{language}.npz",
        words=pack_texts(numbers),
        zipf=np.array([round(20 * entry.zipf) for entry in entries], np.uint8),
        sung_zipf=np.array([max(0, round(20 * entry.sung_zipf)) for entry in entries], np.uint8),
        classes=np.array([class_bits(*entry.classes) for entry in entries], np.uint8),
        roots=np.array([numbers.get(entry.root, numbers[entry.word]) for entry in entries], np.uint16),
        synonyms=np.array([number for row in synonyms for number in row], np.uint16),
        synonym_counts=np.array([len(row) for row in synonyms], np.uint8),
        variants=pack_texts(variants),
    )


def _synonyms(number: int, entries: list[Entry], numbers: dict[str, int], vectors: Array) -> list[int]:
    """A thesaurus lists far-fetched senses and vectors confuse opposites, so both must agree."""
    scores = {}
    for word, trust in entries[number].kin.items():
        if (other := numbers.get(word, number)) != number:
            familiar = min(entries[other].sung_zipf, 4.5) / 4.5
            scores[other] = 0.55 * trust + 0.7 * float(vectors[number] @ vectors[other]) + 0.4 * familiar
            if word.isascii() and word.startswith(entries[number].root):  # dark, darkened
                scores[other] -= 0.5
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)[:_MOST_SYNONYMS]
    return [other for other in ranked if scores[other] >= _WEAKEST_SYNONYM]
