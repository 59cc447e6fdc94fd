"""How a beat is divided, and how swing bends the divisions."""

import math
from typing import NamedTuple

from .marks import Feel
from .tempo import BEATS_PER_BAR, Meter

_SIMPLE: dict[Feel, int] = {"straight": 4, "triplet": 3, "double": 8}
_COMPOUND: dict[Feel, int] = {"straight": 6, "triplet": 3, "double": 12}

# For a line with few syllables in its bars: ever slower pulses, as (beats in a pulse, steps in a pulse).
_SLOWER: dict[tuple[Meter, Feel], tuple[tuple[int, int], ...]] = {
    ("4/4", "straight"): ((2, 4), (4, 4)),
    ("4/4", "triplet"): ((2, 3), (4, 3)),
    ("3/4", "straight"): ((1, 2), (3, 3)),
    ("3/4", "triplet"): ((3, 3),),
    ("6/8", "straight"): ((1, 3),),
}
_SPARSE = 0.39  # the share of slots filled below which a line takes a slower pulse


class Grid(NamedTuple):
    """A line as `pulses` of `pulse` beats, each of `steps` steps, each of `split` slots.

    A step is the usual length of a syllable. The slots between steps are used only at need.
    """

    pulses: int
    pulse: int
    steps: int
    split: int = 1

    @property
    def per_beat(self) -> float:
        return self.steps * self.split / self.pulse

    @property
    def slots(self) -> int:
        return self.pulses * self.steps * self.split


def grid_for(count: int, beats: int, free: float, meter: Meter, feel: Feel) -> Grid:
    """The grid for `count` syllables in a line of `beats` beats, of which `free` are theirs to use."""
    grid = Grid(beats, 1, steps_per_beat(meter, feel))
    for pulse, steps in _SLOWER.get((meter, feel), ()):
        pulses, left_over = divmod(beats, pulse)
        if count < _SPARSE * grid.slots and not left_over and pulses >= min(beats, BEATS_PER_BAR[meter]):
            grid = Grid(pulses, pulse, steps)
    while count > math.floor(free * grid.per_beat + 1e-6):
        grid = grid._replace(split=grid.split * 2)
    return grid


def steps_per_beat(meter: Meter, feel: Feel) -> int:
    return (_COMPOUND if meter == "6/8" else _SIMPLE)[feel]


class Swing(NamedTuple):
    """Delays every second step. At an `amount` of 1, a pair of steps is split two to one."""

    steps: int
    amount: float

    def performed(self, written: float) -> float:
        return self._move_middle(written, 0.5, 0.5 + self.amount / 6)

    def written(self, performed: float) -> float:
        return self._move_middle(performed, 0.5 + self.amount / 6, 0.5)

    def _move_middle(self, beat: float, old: float, new: float) -> float:
        if not self.amount or self.steps % 2:
            return beat
        pair, part = divmod(beat * self.steps / 2, 1)
        part = part * new / old if part < old else new + (part - old) * (1 - new) / (1 - old)
        return (pair + part) * 2 / self.steps
