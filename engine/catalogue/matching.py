"""From neighbouring lines to similar songs."""

from typing import NamedTuple

import numpy as np

from ..meaning.tables import Array
from .links import Links

LOOSEST = 0.42  # Lines less close than this share a topic at most.
_CROWDED = 0.7  # A line that is in a dozen songs still counts for something.
_FULL_LINE = 6  # syllables


class Matches(NamedTuple):
    """Pairs of close lines. Between two songs, a line has one partner at most."""

    a: Array  # rows, each less than its partner's
    b: Array
    closeness: Array
    weight: Array


class SongPairs(NamedTuple):
    """Best first."""

    a: Array
    b: Array
    score: Array  # about the number of lines that the songs have in common
    lines: Array  # the number of matches


def find_matches(links: Links, owners: Array, lengths: Array) -> Matches:
    """A match weighs more the further it stands out from its lines' other neighbours.

    So one reworded line outranks many on the same subject, and a stock phrase or a short line counts little.
    """
    own, rank = np.nonzero((links.closeness >= LOOSEST) & (links.rows >= 0))
    other, closeness = links.rows[own, rank], links.closeness[own, rank]
    order = np.argsort(-closeness, kind="stable")
    a, b, closeness = np.minimum(own, other)[order], np.maximum(own, other)[order], closeness[order]
    for flipped in (False, True):
        line, partner = (b, a) if flipped else (a, b)
        kept = np.sort(np.unique(line * len(owners) + owners[partner], return_index=True)[1])
        a, b, closeness = a[kept], b[kept], closeness[kept]
    usual = ((links.closeness[a, -1] + links.closeness[b, -1]) / 2).clip(LOOSEST - 0.05, _CROWDED)
    margin = ((closeness - usual) / (1 - usual)).clip(0)
    fullness = (np.minimum(lengths[a], lengths[b]) / _FULL_LINE).clip(max=1)
    return Matches(a, b, closeness, margin**3 * fullness**2)


def pair_songs(matches: Matches, owners: Array) -> SongPairs:
    size = len(owners) or 1
    pairs, which = np.unique(owners[matches.a] * size + owners[matches.b], return_inverse=True)
    score, lines = np.bincount(which, matches.weight), np.bincount(which)
    order = np.argsort(-score, kind="stable")
    return SongPairs(pairs[order] // size, pairs[order] % size, score[order], lines[order])
