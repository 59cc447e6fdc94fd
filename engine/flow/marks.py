"""What a writer, or the model, has said about a song's flow."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Feel = Literal["straight", "triplet", "double"]


@dataclass(frozen=True)
class Groove:
    """How lines sit on the bar, unless a line says otherwise."""

    bars_per_line: float = 1.0
    feel: Feel = "straight"
    swing: float = 0.0  # 0 is straight, 1 a full triplet swing


class Pin(NamedTuple):
    """Fixes the syllable that starts at code point `offset`, in beats from its line's downbeat.

    Beats and lengths are as written, before any swing.
    """

    offset: int
    beat: float
    length: float | None = None
    part: int = 0  # which syllable, where several start at one code point, as in "W" or "7"


@dataclass(frozen=True)
class FlowMarks:
    """One line's own flow. Offsets are code points, so that marks can follow their letters through edits."""

    pins: tuple[Pin, ...] = ()
    model_beats: tuple[int, ...] = ()  # offsets of the syllables that the line model put on a beat
    variant: int = 0  # which of the alternative flows
    bars: float | None = None
    feel: Feel | None = None


PLAIN_GROOVE = Groove()
NO_MARKS = FlowMarks()
