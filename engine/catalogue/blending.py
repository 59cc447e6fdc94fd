"""A line's vector is its meaning joined to its very words, since a borrowed line keeps some of each.

The sentence model alone puts "come cowboys and listen to my song" far from "come old timers and listen to
my song". So the cosine of two vectors is 0.7 times that of their meanings plus 0.3 times that of their words.
"""

import re
import zlib
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from ..meaning.tables import Array
from ..meaning.vectors import unit
from ..meaning.vocabulary import vocabulary
from ..phonetics.tokens import HAN, HAN_CHARACTER

_WORDS_SHARE, _WORDS_WIDTH = 0.3, 128
_PAIR_WEIGHT, _RAREST_WEIGHT = 2.0, 4.0
_WORD = re.compile(rf"[{HAN}]|[^\s{HAN}]+")

ACROSS_LANGUAGES = 1 + _WORDS_SHARE / 2 / (1 - _WORDS_SHARE)
"""A translation can share no words, so it is credited with those that a paraphrase would."""


def blended(meanings: Array, wordings: Sequence[str]) -> Array:
    """In 8-bit integers. Words and pairs of words are hashed to a place and a sign."""
    words = np.zeros((len(wordings), _WORDS_WIDTH), np.float32)
    for row, wording in zip(words, wordings, strict=True):
        roots = list(map(_root, _WORD.findall(wording)))
        pairs = {f"{a} {b}": _PAIR_WEIGHT for (a, _), (b, _) in pairwise(roots)}
        for feature, weight in (dict(roots) | pairs).items():
            code = zlib.crc32(feature.encode(errors="replace"))
            row[code % _WORDS_WIDTH] += weight if code >> 31 else -weight
    return quantised(np.hstack([meanings * (1 - _WORDS_SHARE) ** 0.5, unit(words) * _WORDS_SHARE**0.5]))


def quantised(vectors: Array) -> Array:
    return np.round(vectors * 127 / np.abs(vectors).max(1, keepdims=True).clip(1e-9)).astype(np.int8)


@lru_cache(50_000)
def _root(word: str) -> tuple[str, float]:
    """With a weight that grows as the word gets rarer."""
    known = vocabulary("zh" if HAN_CHARACTER.match(word) else "en")
    if (number := known.number(word)) is None:
        return known.fold(word), _RAREST_WEIGHT
    return known.root(word), min(8 - known.zipf.item(number), _RAREST_WEIGHT)
