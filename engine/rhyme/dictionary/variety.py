"""Orders candidates so that one idea does not fill the list: light, delight, moonlight, lights."""

from collections.abc import Iterator, Sequence

import numpy as np

from ...meaning.tables import Array

Crowd = tuple[Array, float]  # a 16-bit key for each candidate, and the cost of each better one that shares it


def varied(scores: Array, crowds: Sequence[Crowd], batch: int = 700) -> Iterator[tuple[int, float]]:
    """Each candidate's place and its score less what its crowds cost it, best first.

    Only the top `batch` are sorted at first. Crowding never raises a score, so those that stay above the
    batch's lowest are already in their final order.
    """
    done = 0
    while done < len(scores):
        floor = np.partition(scores, -batch)[-batch] if batch < len(scores) else -np.inf
        places = np.flatnonzero(scores >= floor)
        places = places[np.argsort(-scores[places], kind="stable")]
        left = scores[places] - sum(cost * _earlier_alike(keys[places]) for keys, cost in crowds)
        order = np.argsort(-left, kind="stable")[done : np.count_nonzero(left >= floor)]
        yield from zip(places[order].tolist(), left[order].tolist(), strict=True)
        done, batch = done + len(order), 4 * batch


def _earlier_alike(keys: Array) -> Array:
    """For each key, how often it has come before."""
    order = np.argsort(keys, kind="stable")
    in_order, steps = keys[order], np.arange(len(keys))
    firsts = steps.copy()
    firsts[1:] *= in_order[1:] != in_order[:-1]
    counts = np.empty_like(steps)
    counts[order] = steps - np.maximum.accumulate(firsts)
    return counts
