"""Lay a line's syllables on the bar."""

from collections.abc import Sequence, Set
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..phonetics.syllable import Word, syllables_of
from .accent import accents
from .marks import FlowMarks, Groove
from .tempo import BEATS_PER_BAR, Meter

PICKUP = 0.75


class Placement(NamedTuple):
    """Onsets and lengths are in beats from the line's downbeat, so a pickup is negative."""

    onsets: tuple[float, ...]
    lengths: tuple[float, ...]
    on_beat: tuple[int, ...]
    beats: float


def place(
    words: Sequence[Word],
    *,
    meter: Meter = "4/4",
    groove: Groove = Groove(),  # noqa: B008
    marks: FlowMarks = FlowMarks(),  # noqa: B008
    rhymed: Set[int] = frozenset(),
) -> Placement:
    beats = BEATS_PER_BAR[meter] * (marks.bars or groove.bars_per_line)
    forced = tuple(i for i, s in enumerate(syllables_of(words)) if s.start in marks.model_beats)
    return _place(tuple(accents(words)), beats, forced)


@lru_cache(maxsize=64)
def _grid(beats: float, steps: int) -> tuple[np.ndarray, ...]:
    times = np.arange(-int(PICKUP * steps), int((beats - PICKUP) * steps)) / steps
    stressed = np.select([times % 1 == 0, times % 0.5 == 0], [0.94, 0.72], 0.22)
    gap = times[None, :] - times[:, None]
    move = np.where(gap > 0, -3.2 * np.maximum(gap - 0.25, 0) - 1.0 * (gap < 0.25), -np.inf)
    move += np.select([times % 1 == 0, times % 0.5 == 0], [0.9, 0.6], 0.0)[None, :]
    move -= 0.7 * (np.ceil(times)[None, :] - np.floor(times)[:, None] > 1)
    first = np.where(times < 0, 0.8 * times - 0.3, 0.9 - 3 * times - 1.5 * (times > 0))
    last = -3.5 * np.abs(times - (beats - 1))
    return times, stressed, move, first, last


@lru_cache(maxsize=8192)
def _place(accent: tuple[float, ...], beats: float, forced: tuple[int, ...]) -> Placement:
    count = len(accent)
    steps = 4
    while count > beats * steps:
        steps *= 2
    if count == 0 or count > 128:
        onsets = [i * (beats - PICKUP) / count for i in range(count)]
    else:
        times, stressed, move, first, last = _grid(beats, steps)
        chance = np.array(accent)[:, None]
        fit = np.log(chance * stressed + (1 - chance) * (1 - stressed))
        if forced:
            fit[:, times % 1 == 0] -= 4
            fit[np.ix_(forced, times % 1 == 0)] += 8
        score, trail = first + fit[0], []
        for row in fit[1:]:
            paths = score[:, None] + move
            trail.append(paths.argmax(0))
            score = paths.max(0) + row
        slots = [int((score + last).argmax())]
        for back in reversed(trail):
            slots.append(back[slots[-1]])
        onsets = times[slots[::-1]].tolist()
    ends = [*onsets[1:], beats - PICKUP]
    lengths = tuple(min(end - onset, 1.0) for onset, end in zip(onsets, ends, strict=False))
    return Placement(tuple(onsets), lengths, tuple(i for i, t in enumerate(onsets) if t % 1 == 0), beats)
