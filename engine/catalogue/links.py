"""Each line's nearest lines in other songs. A line is known by its row among all the catalogue's lines."""

from typing import Literal, NamedTuple

import numpy as np

from ..meaning.tables import Array

NEIGHBOURS = 10  # the paper's k
By = Literal["meaning", "sound"]


class Links(NamedTuple):
    """Both are (lines, NEIGHBOURS), nearest first. Where neighbours run out, the row is -1."""

    rows: Array
    closeness: Array  # from 0 to 1


def best_links(rows: Array, closeness: Array, allowed: Array) -> Links:
    """The nearest of each line's allowed candidates, of which there are at least NEIGHBOURS columns."""
    closeness = np.where(allowed, closeness, -np.inf)
    order = np.argsort(-closeness, axis=1, kind="stable")[:, :NEIGHBOURS]
    rows, closeness = np.take_along_axis(rows, order, 1), np.take_along_axis(closeness, order, 1)
    return Links(np.where(closeness > -np.inf, rows, -1), closeness.clip(0, 1).astype(np.float32))
