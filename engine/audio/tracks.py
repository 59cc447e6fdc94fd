"""Things that can add their sound to any stretch of a song. None keeps a position, so seeking is free.

Frames count from the song's first downbeat. Each sound's frame is rounded from its exact time, so rounding
never builds up, however long the song.
"""

import math
from bisect import bisect_left
from collections.abc import Iterable
from typing import Protocol

import numpy as np

from .library import Samples
from .sounds import click


class Track(Protocol):
    def add_to(self, out: Samples, frame: int, gain: float) -> None:
        """Add this track's sound from `frame` on to the stereo block `out`."""


def _add(out: Samples, sound: Samples, at: int, gain: float) -> None:
    """Add whatever part of `sound` falls inside `out`, when it starts at index `at`."""
    start, stop = max(at, 0), min(at + len(sound), len(out))
    if start < stop:
        out[start:stop] += sound[start - at : stop - at] * np.float32(gain)


class Clicks:
    """A click on every beat from `first` up to `stop`."""

    def __init__(self, rate: int, beat_frames: float, bar: int, first: float, stop: float) -> None:
        self._sounds = click(rate, False), click(rate, True)
        self._beat_frames, self._bar, self._first, self._stop = beat_frames, bar, first, stop

    def add_to(self, out: Samples, frame: int, gain: float) -> None:
        earliest = math.floor((frame - len(self._sounds[0])) / self._beat_frames)
        for beat in range(earliest, math.ceil((frame + len(out)) / self._beat_frames) + 1):
            if self._first <= beat < self._stop:
                _add(out, self._sounds[beat % self._bar == 0], round(beat * self._beat_frames) - frame, gain)


class Clips:
    """Sounds that each start at a frame of their own."""

    def __init__(self, clips: Iterable[tuple[int, Samples]]) -> None:
        self._clips = sorted(clips, key=lambda clip: clip[0])
        self._starts = [start for start, _ in self._clips]
        self._longest = max((len(sound) for _, sound in self._clips), default=0)

    def add_to(self, out: Samples, frame: int, gain: float) -> None:
        near = slice(
            bisect_left(self._starts, frame - self._longest), bisect_left(self._starts, frame + len(out))
        )
        for start, sound in self._clips[near]:
            _add(out, sound, start - frame, gain)


class Turntable:
    """A recording that starts at frame `start`, plays at `speed`, and may repeat every `period` frames."""

    def __init__(self, sound: Samples, start: float, speed: float, period: float | None) -> None:
        self._sound, self._start, self._speed, self._period = sound, start, speed, period

    def add_to(self, out: Samples, frame: int, gain: float) -> None:
        starts = [self._start]
        if self._period:  # A pass's tail rings on under the next one.
            first = math.floor((frame - len(self._sound) / self._speed - self._start) / self._period) + 1
            last = math.floor((frame + len(out) - self._start) / self._period)
            starts = [self._start + turn * self._period for turn in range(first, last + 1)]
        for start in starts:
            if self._speed == 1:
                _add(out, self._sound, round(start) - frame, gain)
            else:
                self._add_at_speed(out, frame - start, gain)

    def _add_at_speed(self, out: Samples, elapsed: float, gain: float) -> None:
        first = max(0, math.ceil(-elapsed))
        stop = min(len(out), math.ceil((len(self._sound) - 1) / self._speed - elapsed))
        if first < stop:
            positions = (np.arange(first, stop) + elapsed) * self._speed
            before = np.minimum(positions.astype(np.intp), len(self._sound) - 2)
            low, high = self._sound[before], self._sound[before + 1]
            _add(out, low + (high - low) * (positions - before).astype(np.float32)[:, None], first, gain)
