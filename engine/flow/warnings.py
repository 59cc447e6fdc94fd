"""What would trip a performer in a placed line."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from .placement import RUN, Placement
from .tempo import Tempo

FASTEST = 8.0  # syllables a second: steady sixteenths at 120 BPM, about the most that stays clear
_WEAK = 0.1


class FlowWarning(NamedTuple):
    code: Literal["crowded", "weak_on_beat"]
    syllables: range
    rate: float = 0.0  # of a crowded run, in syllables a second


def flow_warnings(placement: Placement, tempo: Tempo) -> list[FlowWarning]:
    """The line's fastest run if it is too fast, then each weak syllable that lands on a strong beat."""
    onsets, found = placement.onsets, []
    if placement.quickest < (needed := _needed(tempo)):
        fast = [first for first in range(len(onsets) - RUN) if onsets[first + RUN] - onsets[first] < needed]
        rate = RUN / tempo.seconds(placement.quickest)
        found.append(FlowWarning("crowded", range(fast[0], fast[-1] + RUN + 1), rate))
    strong = (index for index in placement.on_beat if round(onsets[index]) % placement.pulse == 0)
    weak = (index for index in strong if placement.accents[index] < _WEAK)
    return found + [FlowWarning("weak_on_beat", range(index, index + 1)) for index in weak]


def crowded_lines(placements: Iterable[Placement | None], tempo: Tempo) -> list[int]:
    needed = _needed(tempo)
    return [index for index, placement in enumerate(placements) if placement and placement.quickest < needed]


def _needed(tempo: Tempo) -> float:
    """The beats that a run must have to stay clear."""
    return tempo.beat(RUN / FASTEST) - 1e-6
