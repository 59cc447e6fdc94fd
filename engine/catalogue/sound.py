"""Matching by sound: lines are close if they end on the same run of vowels, as in a multisyllabic rhyme.

The run counts for more if the lines before or after them match too, which is what a borrowed pattern is.
A line's tail is its last eight vowels, a byte each, the last in the highest byte. So sorting tails brings
the deepest rhymes together.
"""

from collections.abc import Iterable

import numpy as np

from ..meaning.tables import Array
from ..phonetics.vowels import ENGLISH_VOWELS, vowel_classes
from ..rhyme.line import HeardLine
from .links import NEIGHBOURS, Links, best_links

DEPTH = 8
_ENGLISH = [*ENGLISH_VOWELS, *(f"{vowel}/R" for vowel in ENGLISH_VOWELS)]
_CODES = {name: code for code, name in enumerate([*_ENGLISH, *(one.name for one in vowel_classes("zh"))], 2)}
_BYTES = np.uint64(1) << np.arange(0, 64, 8, dtype=np.uint64)
_HALFWAY = 5.0  # the vowels in common that give a closeness of a half
_REACH = NEIGHBOURS // 2  # candidates on each side of a line, in each sorted order
_CHUNK = 20_000


def tails_of(lines: Iterable[HeardLine]) -> Array:
    codes = [[_CODES.get(vowel, 1) for vowel in reversed(line.vowels) if vowel] for line in lines]
    return np.array([int.from_bytes(bytes(own[:DEPTH]).ljust(DEPTH, b"\0")) for own in codes], np.uint64)


def ends_in_mandarin(tails: Array) -> Array:
    return tails >> 56 > _CODES[_ENGLISH[-1]]


def lengths_of(tails: Array) -> Array:
    """Each line's syllables, up to DEPTH."""
    return np.count_nonzero(_spelt(tails), axis=1)


def shared_depth(a: Array, b: Array) -> Array:
    """How many vowels two tails end on alike."""
    lowest = a & (~a + np.uint64(1))  # Past a short line's start there is nothing to agree on.
    return np.minimum(
        DEPTH - np.searchsorted(_BYTES, a ^ b, "right"),
        np.where(a, DEPTH + 1 - np.searchsorted(_BYTES, lowest, "right"), 0),
    )


def closeness_of(vowels: Array) -> Array:
    return 1 - 0.5 ** (vowels / _HALFWAY)


def sound_links(tails: Array, owners: Array) -> Links:
    """`owners` gives each line's song, and a song's lines are in their order."""
    follows = np.r_[False, owners[1:] == owners[:-1]]
    before, after = np.roll(tails, 1) * follows, np.roll(tails * follows, -1)
    orders = [np.argsort(key, kind="stable") for key in (tails, _woven(tails, before), _woven(tails, after))]
    ranks = list(map(np.argsort, orders))
    steps = np.r_[-_REACH:0, 1 : _REACH + 1]
    parts = []
    for own in np.array_split(np.arange(len(tails))[:, None], len(tails) // _CHUNK + 1):
        near = [
            order[(rank[own] + steps).clip(0, len(tails) - 1)]
            for order, rank in zip(orders, ranks, strict=True)
        ]
        rows = np.sort(np.hstack(near), axis=1)
        depth = shared_depth(tails[own], tails[rows])
        # One vowel in common is chance, so a neighbouring line adds only what it has beyond that.
        around = sum((shared_depth(side[own], side[rows]) - 1).clip(0, depth) for side in (before, after))
        fresh = np.diff(rows, axis=1, prepend=-1) > 0
        allowed = fresh & (depth > 1) & (owners[rows] != owners[own])
        parts.append(best_links(rows, closeness_of(depth + around), allowed))
    return Links(*map(np.concatenate, zip(*parts, strict=True)))


def _spelt(tails: Array) -> Array:
    return tails.astype(">u8").view(np.uint8).reshape(-1, DEPTH)


def _woven(own: Array, other: Array) -> Array:
    """The last four vowels of two lines, taken in turn, so that sorting brings like couplets together."""
    woven = np.stack([_spelt(own)[:, : DEPTH // 2], _spelt(other)[:, : DEPTH // 2]], axis=2)
    return woven.reshape(-1, DEPTH).view(">u8").astype(np.uint64).ravel()
