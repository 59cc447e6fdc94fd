"""The tempo map, which owns every conversion between beats and seconds."""

from dataclasses import dataclass
from typing import Literal

Meter = Literal["4/4", "3/4", "6/8"]
BEATS_PER_BAR: dict[Meter, int] = {"4/4": 4, "3/4": 3, "6/8": 2}  # 6/8 is counted in dotted quarters.
SLOWEST_BPM, FASTEST_BPM = 30, 300  # what the window offers


@dataclass(frozen=True)
class Tempo:
    bpm: float = 90.0
    meter: Meter = "4/4"

    @property
    def beats_per_bar(self) -> int:
        return BEATS_PER_BAR[self.meter]

    def seconds(self, beat: float) -> float:
        return beat * 60 / self.bpm

    def beat(self, seconds: float) -> float:
        return seconds * self.bpm / 60
