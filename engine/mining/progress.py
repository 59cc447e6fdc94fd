"""How far mining has got."""

from typing import Literal, NamedTuple

Stage = Literal["reading", "downloading", "separating", "listening", "aligning", "tracking"]


class Step(NamedTuple):
    stage: Stage
    done: float  # of the song, from 0 to 1
    received: tuple[int, int] = (0, 0)  # bytes of a download, and of how many


class Working(NamedTuple):
    number: int  # of songs finished
    total: int
    name: str
    step: Step

    @property
    def done(self) -> float:
        return (self.number + self.step.done) / self.total
