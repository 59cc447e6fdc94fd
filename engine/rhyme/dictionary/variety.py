"""Picks the best candidates while keeping one idea from filling the list: light, delight, moonlight, lights."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import TypeVar

import numpy as np

from ...meaning.tables import Array

Found = TypeVar("Found")
Crowds = Sequence[tuple[Hashable, float]]  # what a candidate has in common with others, and the cost of each


def best_first(
    hopes: Array, crowds: Callable[[int], Crowds], examine: Callable[[int], tuple[Found, float] | None]
) -> Iterator[Found]:
    """Yield candidates by their score, less the cost of each crowd that earlier ones have joined.

    `hopes` are scores that err high. `examine` is slow, and gives a candidate and its true score, or rejects
    it; it runs only for a candidate whose hope would put it first.
    """
    crowding: dict[Hashable, float] = defaultdict(float)
    waiting: list[tuple[float, int, float, Found | None]] = []
    fresh = _descending(hopes)
    upcoming = next(fresh, None)
    while waiting or upcoming is not None:
        if upcoming is not None and (not waiting or -waiting[0][0] < hopes.item(upcoming)):
            place, score, found = upcoming, hopes.item(upcoming), None
            standing, upcoming = score, next(fresh, None)
        else:
            negated, place, score, found = heapq.heappop(waiting)
            standing = -negated
        shared = crowds(place)
        cost = sum([crowding[key] for key, _ in shared])
        if score - cost >= standing:
            if found is not None:
                for key, price in shared:
                    crowding[key] += price
                yield found
                continue
            if (examined := examine(place)) is None:
                continue
            found, score = examined
        heapq.heappush(waiting, (cost - score, place, score, found))


def _descending(scores: Array, batch: int = 256) -> Iterator[int]:
    """Places from the highest score down, sorting only as many as are asked for."""
    rest = np.arange(len(scores))
    while len(rest):
        rest = rest[np.argpartition(-scores[rest], min(batch, len(rest) - 1))]
        top, rest = rest[:batch], rest[batch:]
        yield from top[np.lexsort((top, -scores[top]))].tolist()
        batch *= 4
