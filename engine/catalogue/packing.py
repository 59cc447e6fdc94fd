"""Packs a tag cloud's boxes around a centre, each within its slice of the pie."""

from collections.abc import Sequence

import numpy as np

from ..meaning.tables import Array

STRETCH = 1.55  # The pie is this much wider than it is tall.
_CANDIDATES, _TRIED_AT_ONCE = 24_000, 256
_GOLDEN_ANGLE = np.pi * (3 - 5**0.5)


def slice_of(angles: Array, slices: int) -> Array:
    """Slices are equal, and run clockwise from the top."""
    return (angles % (2 * np.pi) / (2 * np.pi) * slices).astype(int)


def pack(sizes: Array, slices: Sequence[int], count: int) -> Array:
    """The centre of each (width, height), as near the middle as it fits. A slice of -1 means anywhere."""
    steps = np.arange(_CANDIDATES)
    reach = (sizes.prod(1).sum() * 2 * count) ** 0.5 + sizes.max(initial=0)
    angles, radii = steps * _GOLDEN_ANGLE, reach * (steps / _CANDIDATES) ** 0.75
    points = np.c_[np.sin(angles) * radii * STRETCH, -np.cos(angles) * radii]
    free, pie = np.ones(_CANDIDATES, bool), slice_of(angles, count)
    centres = np.zeros((len(sizes), 2))
    for number, (size, own) in enumerate(zip(sizes, slices, strict=True)):
        candidates = points[free & ((pie == own) | (own < 0))]
        margins = (sizes[:number] + size) / 2
        for start in range(0, len(candidates), _TRIED_AT_ONCE):
            tried = candidates[start : start + _TRIED_AT_ONCE]
            across, down = (
                np.abs(tried[:, axis, None] - centres[:number, axis]) >= margins[:, axis] for axis in (0, 1)
            )
            fits = (across | down).all(1)
            for side in (-0.4, 0.4) if own >= 0 else ():  # Both ends of the word stay in its slice.
                fits &= (
                    slice_of(np.arctan2((tried[:, 0] + side * size[0]) / STRETCH, -tried[:, 1]), count) == own
                )
            centres[number] = tried[fits.argmax()]
            if fits.any():
                break
        free &= (np.abs(points - centres[number]) > size / 2 + sizes[:, 1].min() / 2).any(1)
    return centres
