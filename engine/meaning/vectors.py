"""Word vectors. English and Mandarin share one space, so "rain" lies beside 雨.

Vectors have unit length, and closeness is their dot product: about 0 for strangers, over 0.5 for near kin.
"""

from collections import Counter
from functools import cache
from typing import get_args

import numpy as np

from .tables import Array, load_tables
from .vocabulary import FOLDER, Tongue, class_bits, vocabulary

LEVELS = 16  # Each number is stored in four bits.
_HALF_WEIGHT_ZIPF = 5.3  # A word this common says half as much about a text's subject as a rare one.


def unit(vectors: Array) -> Array:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)


@cache
def word_vectors(language: Tongue) -> Array:
    """A row for each word of the language's vocabulary."""
    return unpack(load_tables(FOLDER / f"{language}_vectors.npz")["packed"])


def unpack(packed: Array) -> Array:
    """Unit vectors from their stored form."""
    return unit(np.hstack([packed // LEVELS, packed % LEVELS]).astype(np.float32) - (LEVELS - 1) / 2)


def subject_of(text: str) -> Array | None:
    """The vector of a word, a line or a verse in either language; None if it has no known content word."""
    parts = []
    for language in get_args(Tongue):
        if language == "zh" and text.isascii():
            continue
        words = vocabulary(language)
        for word, count in Counter(words.split(text)).items():
            number = words.number(word)
            if number is not None and not words.class_bits[number] & class_bits("function"):
                weight = count**0.5 / (1 + 10 ** (words.zipf.item(number) - _HALF_WEIGHT_ZIPF))
                parts.append(weight * word_vectors(language)[number])
    return unit(np.sum(parts, axis=0)) if parts else None


def nearest(vector: Array, language: Tongue, count: int = 20) -> list[tuple[str, float]]:
    """The words closest to any vector, such as a subject or an analogy's sum, each with its closeness."""
    closeness = word_vectors(language) @ unit(vector)
    words = vocabulary(language).words
    return [(words[row], float(closeness[row])) for row in np.argsort(-closeness)[:count]]
