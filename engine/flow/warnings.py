"""What would trip a performer in a placed line."""

from typing import Literal, NamedTuple

from .placement import Placement
from .tempo import Tempo

FASTEST = 8.0  # syllables a second: steady sixteenths at 120 BPM, about the most that stays clear
_RUN = 6  # A shorter burst than this is a flourish.
_WEAK = 0.1


class FlowWarning(NamedTuple):
    code: Literal["crowded", "weak_on_beat"]
    syllables: range
    rate: float = 0.0  # of a crowded run, in syllables a second


def flow_warnings(placement: Placement, tempo: Tempo) -> list[FlowWarning]:
    """The line's fastest run if it is too fast, then each weak syllable that lands on a beat."""
    onsets, found = placement.onsets, []
    runs = [(onsets[first + _RUN] - onsets[first], first) for first in range(len(onsets) - _RUN)]
    if runs and (rate := _RUN / tempo.seconds(min(runs)[0])) > FASTEST + 1e-6:
        fast = [first for beats, first in runs if _RUN / tempo.seconds(beats) > FASTEST + 1e-6]
        found.append(FlowWarning("crowded", range(fast[0], fast[-1] + _RUN + 1), rate))
    weak = (index for index in placement.on_beat if placement.accents[index] < _WEAK)
    return found + [FlowWarning("weak_on_beat", range(index, index + 1)) for index in weak]
