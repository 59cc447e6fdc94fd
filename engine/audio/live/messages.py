"""What the window and the audio process say to each other. They share `time.perf_counter`'s clock."""

from typing import NamedTuple

from ..levels import Levels
from ..library import Samples
from ..mix import Speech
from ..score import Score


class Cue(NamedTuple):
    """Get ready to play this score. If one is playing, change to it without losing the place."""

    score: Score


class Teach(NamedTuple):
    key: int  # an Utterance's hash
    speech: Speech | None  # None to forget it


class Play(NamedTuple):
    run: int  # tells this playing's news from an earlier one's
    beat: float
    endless: bool  # go on past the score's end
    count_in: bool
    output: str  # a device's name; empty for the system's own choice
    microphone: str | None  # None if nothing is to be recorded


class Stop(NamedTuple):
    pass


Request = Cue | Teach | Levels | Play | Stop


class Devices(NamedTuple):
    outputs: tuple[str, ...]
    inputs: tuple[str, ...]
    rates: dict[str, int]  # of each output, and under "" of the system's choice


class Heard(NamedTuple):
    """The sound of `beat` leaves the speaker at `time`. The beat counts on past a loop's end."""

    run: int
    beat: float
    time: float
    bpm: float
    dropouts: int


class Captured(NamedTuple):
    """Sound from the microphone, whose first sample was made as the speaker played `beat`."""

    samples: Samples
    rate: int
    beat: float


class Stopped(NamedTuple):
    run: int


class Trouble(NamedTuple):
    message: str
    fatal: bool = False  # The process is ending.


News = Devices | Heard | Captured | Stopped | Trouble
