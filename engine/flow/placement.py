"""Lay one line's syllables on the bar. Times are in beats from the line's downbeat."""

import math
from collections.abc import Sequence, Set
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..phonetics.syllable import Word, syllables_of
from .cues import Cue, read_cues
from .grid import Swing, grid_for, steps_per_beat
from .habits import Habits, habits
from .marks import NO_MARKS, PLAIN_GROOVE, Feel, FlowMarks, Groove
from .search import Frame, choose_slots
from .tempo import BEATS_PER_BAR, Meter

MAX_PICKUP = 1.0
VARIANTS = 4
_BREATH = 0.5  # a last syllable is not held into this much of its line's end
_LONGEST = 1.0  # a gap beyond this is a rest
_MAX_SLOTS = 192  # a line that needs a finer grid cannot be performed, and is just spaced evenly
_HAIR = 1e-6

_Pins = tuple[tuple[int, float, float | None], ...]  # syllable index, beat, length


class Placement(NamedTuple):
    """Where a line's syllables sound, swing included. A pickup's onset is negative."""

    onsets: tuple[float, ...]
    lengths: tuple[float, ...]
    on_beat: tuple[int, ...]  # syllable indices
    beats: float  # from this line's downbeat to the next line's
    pinned: tuple[int, ...] = ()
    swing: Swing = Swing(4, 0.0)


class Space(NamedTuple):
    """What a line's neighbours leave it."""

    before: float  # free before the downbeat, for a pickup
    taken: float  # of the line's end, by the next line's pickup
    cut_at_bars: bool = False  # the writer breaks lines at bar lines, not between phrases


ANY_NEIGHBOURS = Space(_BREATH, _BREATH)  # Lines that all keep to this can never overlap.


class _Bar(NamedTuple):
    beats: int
    meter: Meter
    feel: Feel
    swing: float


def span(meter: Meter, groove: Groove, marks: FlowMarks) -> int:
    """A line's length in beats, rounded up so that the next line starts on a beat."""
    return max(2, math.ceil(BEATS_PER_BAR[meter] * (marks.bars or groove.bars_per_line)))


def place(
    words: Sequence[Word],
    *,
    meter: Meter = "4/4",
    groove: Groove = PLAIN_GROOVE,
    marks: FlowMarks = NO_MARKS,
    rhymed: Set[int] = frozenset(),
    space: Space = ANY_NEIGHBOURS,
) -> Placement:
    """`rhymed` holds the indices of the syllables that rhyme."""
    pins: _Pins = ()
    model_beats: tuple[int, ...] = ()
    if marks.pins or marks.model_beats:
        index = {syllable.start: number for number, syllable in enumerate(syllables_of(words))}
        by_index = {index[pin.offset]: pin for pin in marks.pins if pin.offset in index}
        pins = tuple((number, pin.beat, pin.length) for number, pin in sorted(by_index.items()))
        model_beats = tuple(sorted({index[offset] for offset in marks.model_beats if offset in index}))
    bar = _Bar(span(meter, groove, marks), meter, marks.feel or groove.feel, groove.swing)
    return _place(read_cues(words, rhymed), bar, space, pins, model_beats, marks.variant % VARIANTS)


@lru_cache(maxsize=16384)
def _place(
    cues: tuple[Cue, ...], bar: _Bar, space: Space, pins: _Pins, on_beat: tuple[int, ...], variant: int
) -> Placement:
    beats, swing = bar.beats, Swing(steps_per_beat(bar.meter, bar.feel), bar.swing)
    if not cues:
        return Placement((), (), (), beats, (), swing)
    start, end = swing.written(-space.before), swing.written(beats - space.taken)
    anchors = _possible(pins, start, end)
    grid = grid_for(len(cues), beats, min(beats, end - start), bar.meter, bar.feel)
    if grid.steps == 4 and 2 * len(cues) <= grid.slots and not space.cut_at_bars:
        grid = grid._replace(steps=2, split=2 * grid.split)  # A phrase with time to spare moves in eighths.
    if grid.split == 1 and any(after - before > grid.per_beat for before, after in pairwise(on_beat)):
        grid = grid._replace(split=2)  # The model has put more syllables in one beat than it has steps.
    per_beat = grid.per_beat
    if grid.slots > _MAX_SLOTS:
        onsets = np.linspace(0, end, len(cues), endpoint=False).tolist()
    else:
        chain = habits(grid)
        slots = choose_slots(
            chain,
            cues,
            _frame(chain, len(cues), start, end, space.cut_at_bars),
            pinned={index: round(beat * per_beat) for index, beat in anchors.items()},
            on_beat=on_beat,
            variant=variant,
        )
        onsets = [slot * grid.pulse / (grid.steps * grid.split) for slot in slots]
    if anchors:
        _honour(onsets, anchors, start, end)

    last_end = min(end, max(onsets[-1] + 1 / per_beat, min(onsets[-1] + _LONGEST, beats - _BREATH)))
    ends = [min(after, onset + _LONGEST) for onset, after in pairwise(onsets)] + [last_end]
    for index, _, length in pins:
        if length and length > 0 and index in anchors:
            ends[index] = min(onsets[index] + length, onsets[index + 1] if index + 1 < len(onsets) else end)
    if swing.amount:
        onsets, ends = ([swing.performed(beat) for beat in times] for times in (onsets, ends))
    return Placement(
        tuple(onsets),
        tuple([until - onset for onset, until in zip(onsets, ends, strict=True)]),
        tuple([index for index, onset in enumerate(onsets) if abs(onset - round(onset)) < _HAIR]),
        beats,
        tuple(anchors),
        swing,
    )


def _possible(pins: _Pins, start: float, end: float) -> dict[int, float]:
    """The pins that can be kept: inside the line, and in the order of their syllables."""
    anchors: dict[int, float] = {}
    earliest = start - _HAIR
    for index, beat, _ in pins:
        crowds_out_earlier = index and not anchors and beat < start + _HAIR
        if earliest <= beat < end - _HAIR and not crowds_out_earlier:
            anchors[index], earliest = beat, beat + 1e-3
    return anchors


@lru_cache(maxsize=512)
def _frame(chain: Habits, count: int, start: float, end: float, cut_at_bars: bool) -> Frame:
    inside = (chain.times > start - _HAIR) & (chain.times < end - _HAIR)
    first, last = chain.bar_edges() if cut_at_bars else chain.phrase_edges(count)
    return Frame(first + 1e-9, last + 1e-9, inside * 1.0)


def _honour(onsets: list[float], anchors: dict[int, float], start: float, end: float) -> None:
    """Put pinned syllables exactly on their pins, and spread out any others that then have no room."""
    for index, beat in anchors.items():
        onsets[index] = beat
    fences = [(-1, start - 2 * _HAIR), *anchors.items(), (len(onsets), end)]
    for (left, low), (right, high) in pairwise(fences):
        free = range(left + 1, right)
        if free and not low + _HAIR < onsets[free[0]] <= onsets[free[-1]] < high - _HAIR:
            spread = np.linspace(max(low, start), high, len(free) + 1 + (left >= 0))
            onsets[left + 1 : right] = spread[-len(free) - 1 : -1].tolist()
