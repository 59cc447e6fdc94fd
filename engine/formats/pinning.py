"""Lays lines whose rhythm is known, from a score or a recording, into a song with every syllable pinned."""

import math
import sys
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ..flow.marks import FlowMarks, Groove, Pin
from ..flow.placement import MAX_PICKUP
from ..flow.tempo import Tempo
from ..song.song import Line, Song

_FEWEST_BEATS, _MOST_BARS = 2, 64  # of a line


class Sung(NamedTuple):
    """A line whose pins count their beats from a downbeat of the song, not from its own."""

    line: Line
    pins: Sequence[Pin] = ()


def pins_at(offsets: Sequence[int], spans: Sequence[tuple[float, float]]) -> list[Pin]:
    """A pin for the syllable at each offset, from its (onset, end) in beats."""
    pins: list[Pin] = []
    for offset, (onset, end) in zip(offsets, spans, strict=True):
        part = pins[-1].part + 1 if pins and pins[-1].offset == offset else 0
        pins.append(Pin(offset, onset, end - onset, part))
    return pins


def pinned_song(title: str, lines: Sequence[Sung], tempo: Tempo) -> Song:
    """Each line lasts until the next begins, so rests and solos keep their length."""
    bar = tempo.beats_per_bar
    timed = [index for index, (_, pins) in enumerate(lines) if pins]
    edges, delays = _downbeats([lines[index].pins for index in timed], bar)
    made = [line for line, _ in lines]
    lengths = []
    for index, (start, stop), late in zip(timed, pairwise(edges), delays, strict=True):
        line, pins = lines[index]
        moved = tuple(
            Pin(offset, round(beat + late - start, 6), length and round(min(length, 16), 6), part)
            for offset, beat, length, part in pins
            if beat - start < _MOST_BARS * bar
        )
        lengths.append(min((stop - start) / bar, _MOST_BARS))
        made[index] = Line(line.text, line.readings, FlowMarks(moved, bars=lengths[-1]))
    usual = max((0.5, 1.0, 2.0, 4.0), key=lambda bars: lengths.count(bars) + (bars == 1) / 2)
    return Song(title, tuple(made) or (Line(""),), tempo, Groove(bars_per_line=usual))


def _downbeats(lines: Sequence[Sequence[Pin]], bar: int) -> tuple[list[int], list[int]]:
    """Where each line starts and the last one ends, and by how many beats each line has to be put off.

    A line starts on a bar line if the one before is over by then. It is put off only after a line that is
    shorter than any line can be.
    """
    edges: list[int] = []
    delays: list[int] = []
    free, last = -sys.maxsize, -float(sys.maxsize)  # the first beat that is left, and the last onset
    for pins in lines:
        first = pins[0].beat
        edges.append(start := max(math.floor((first + MAX_PICKUP) / bar) * bar, free))
        delays.append(max(math.ceil(start - MAX_PICKUP - first), math.floor(last + 0.01 - first) + 1, 0))
        last = pins[-1].beat + delays[-1]
        free = max(math.floor(last + 0.01) + 1, start + _FEWEST_BEATS)
    return [*edges, math.ceil(free / bar) * bar], delays
