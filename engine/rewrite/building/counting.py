"""Counts words on each shelf, pairs of neighbours, and the company that each word keeps."""

import re
from collections import defaultdict
from itertools import repeat

import numpy as np
import torch

from ...meaning.building.embedding import pack
from ...meaning.tables import Array, pack_texts
from ...meaning.vectors import unit, word_vectors
from ...meaning.vocabulary import HAN, Vocabulary, class_bits
from ..usage import STEPS, Shelf
from .sources import Source

_ENGLISH_TOKEN = re.compile(r"[a-z]+(?:'[a-z]+)*|[.,;:!?\n]")
_FEWEST_USES = 2  # on a shelf, since one may be a typo
_FEWEST_PAIRS = 2.0  # weighted
_FEWEST_PASSAGES = 6  # weighted, for a word's company to be worth its bytes
_DOUBT = 12  # passages' worth of belief that a word keeps no company in particular


class Counts:
    def __init__(self, words: Vocabulary) -> None:
        self._words, self._size = words, len(words.words)
        self._pause, self._unknown = self._size, self._size + 1
        self._numbers = {word.lower(): number for number, word in enumerate(words.words)}
        self._numbers |= dict.fromkeys(".,;:!?\n", self._pause)
        self._shelves: dict[Shelf, Array] = defaultdict(lambda: np.zeros(self._size))
        self._pairs: list[tuple[Array, Array]] = []
        self._vectors = word_vectors(words.language)
        self._company, self._passages = np.zeros_like(self._vectors), np.zeros(self._size)
        content = words.class_bits & class_bits("function") == 0
        self._telling = content / (1 + 10 ** (words.zipf - 5.0))  # A common word says little of a subject.

    def add(self, source: Source) -> None:
        passages = list(map(self._tokens, source.passages))
        tokens = np.array([token for passage in passages for token in passage], np.int64)
        self._shelves[source.shelf] += np.bincount(tokens, minlength=self._unknown + 1)[: self._size]
        if source.weight:
            known = (tokens[:-1] != self._unknown) & (tokens[1:] != self._unknown)
            keys, counts = np.unique(tokens[:-1][known] << 16 | tokens[1:][known], return_counts=True)
            self._pairs.append((keys, counts * source.weight))
            owners = np.repeat(np.arange(len(passages)), list(map(len, passages)))
            self._add_company(tokens[tokens < self._size], owners[tokens < self._size], source.weight)

    def tables(self) -> dict[str, Array]:
        uses = np.array(list(self._shelves.values()))
        zipf = np.log10(1 + 1e9 * uses / uses.sum(axis=1, keepdims=True)) * (uses >= _FEWEST_USES)
        return {
            "writings": pack_texts(shelf.writing for shelf in self._shelves),
            "years": np.array([shelf[1:] for shelf in self._shelves], np.int16),
            "zipf": np.round(STEPS * zipf).astype(np.uint8),
            **self._pair_tables(),
            **self._company_tables(),
        }

    def _tokens(self, passage: str) -> list[int]:
        if self._words.language == "en":
            found = _ENGLISH_TOKEN.findall(passage.lower())
        else:
            found = [word for run in HAN.findall(passage) for word in (*self._words.split(run), "\n")][:-1]
        return [*map(self._numbers.get, found, repeat(self._unknown)), self._pause]

    def _add_company(self, tokens: Array, owners: Array, weight: float) -> None:
        """Give each root the mean vector of the other words in its passages, less the whole source's."""
        telling = self._telling[tokens] > 0
        keys = np.unique(owners[telling] << 16 | self._words.roots[tokens[telling]])
        passages, roots = torch.from_numpy(keys >> 16), torch.from_numpy(keys & 0xFFFF)
        weights = torch.from_numpy(self._telling).float()[roots, None]
        vectors = torch.from_numpy(self._vectors)[roots] * weights
        vectors -= weights * vectors.sum(0) / weights.sum()

        def of_the_others(values: torch.Tensor) -> torch.Tensor:
            sums = torch.zeros(int(passages[-1]) + 1, values.shape[1]).index_add_(0, passages, values)
            return sums[passages] - values

        company = of_the_others(vectors) / (of_the_others(weights) + 1).sqrt()
        torch.from_numpy(self._company).index_add_(0, roots, company, alpha=weight)
        self._passages += weight * np.bincount(roots.numpy(), minlength=self._size)

    def _pair_tables(self) -> dict[str, Array]:
        every, weights = map(np.concatenate, zip(*self._pairs, strict=True))
        keys, places = np.unique(every, return_inverse=True)
        counts = np.bincount(places, weights)
        keys, counts = keys[counts >= _FEWEST_PAIRS], counts[counts >= _FEWEST_PAIRS]
        gaps = np.diff(keys & 0xFFFF, prepend=0).astype(np.uint16)  # They wrap round, and pack smaller.
        return {
            "pair_starts": np.bincount(keys >> 16, minlength=self._size + 1).astype(np.uint16),
            "pair_gaps": np.array([gaps >> 8, gaps & 0xFF], np.uint8),
            "pair_doublings": np.round(np.log2(counts)).astype(np.uint8),
        }

    def _company_tables(self) -> dict[str, Array]:
        roots = np.flatnonzero(self._passages >= _FEWEST_PASSAGES)
        means = self._company[roots] / (self._passages[roots, None] + _DOUBT)
        lengths = np.linalg.norm(means, axis=1)
        return {
            "company_roots": np.packbits(self._passages >= _FEWEST_PASSAGES),
            "company": pack(unit(means)),
            "company_strength": np.round(15 * np.minimum(lengths / np.median(lengths), 1)).astype(np.uint8),
        }
