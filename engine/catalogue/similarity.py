"""The paper's similarity of artists (its section 4.2), for any grouping of songs."""

from typing import NamedTuple

import numpy as np

from ..meaning.tables import Array
from .links import NEIGHBOURS, Links

_POWERS = np.linspace(-2, 2, 81)
_SAMPLE = 20_000  # values are plenty to fit one number to


class Edges(NamedTuple):
    """Strongest first."""

    a: Array
    b: Array
    weight: Array  # from 0 to 1


def raw_similarities(links: Links, groups: Array) -> Edges:
    """s_ab + s_ba, where s_ab sums cos × (k + 1 − rank) over a's neighbours in b, per line of a.

    `groups` numbers each line's group, with -1 for a line in none.
    """
    size = int(groups.max(initial=0)) + 1
    own, other = np.broadcast_arrays(groups[:, None], groups[links.rows])
    sizes = np.bincount(groups + 1)[groups + 1]
    terms = (
        links.closeness * np.arange(NEIGHBOURS, 0, -1, dtype=np.float32) / sizes[:, None].astype(np.float32)
    )
    counted = (links.rows >= 0) & (own != other) & (own >= 0) & (other >= 0) & (terms > 0)
    own, other = own[counted], other[counted]
    keys = np.minimum(own, other) * size + np.maximum(own, other)
    if size * size <= 2 * len(keys):  # Then counting is quicker than sorting.
        sums = np.bincount(keys, terms[counted])
        pairs = np.flatnonzero(sums)
        sums = sums[pairs]
    else:
        pairs, which = np.unique(keys, return_inverse=True)
        sums = np.bincount(which, terms[counted])
    order = np.argsort(-sums, kind="stable")
    return Edges(pairs[order] // size, pairs[order] % size, sums[order])


def similarities(links: Links, groups: Array) -> Edges:
    a, b, sums = raw_similarities(links, groups)
    if not len(sums) or sums[0] - sums[-1] < 1e-6 * sums[0]:
        return Edges(a, b, np.ones(len(sums)))
    bent = box_cox(sums, box_cox_power(sums))
    return Edges(a, b, (bent - bent.min()) / np.ptp(bent))


def box_cox(values: Array, power: float) -> Array:
    return np.log(values) if abs(power) < 1e-9 else (values**power - 1) / power


def box_cox_power(values: Array) -> float:
    """The power under which positive `values` are likeliest to be normal."""
    sample = values[np.linspace(0, len(values) - 1, min(len(values), _SAMPLE)).astype(int)]
    sample = sample / np.exp(np.log(sample).mean())  # With a geometric mean of 1, the Jacobian drops out.
    return float(min(_POWERS, key=lambda power: box_cox(sample, power).var()))


def density_of(values: Array, low: float, high: float, points: int = 80) -> Array:
    """A Gaussian kernel density estimate from `low` to `high`, with its peak at 1."""
    counts, _ = np.histogram(values, points, (low, high if high > low else low + 1))
    kernel = np.exp(-0.5 * (np.subtract.outer(np.arange(points), np.arange(points)) / (points / 32)) ** 2)
    smooth = kernel @ counts
    return smooth / max(smooth.max(), 1e-9)
