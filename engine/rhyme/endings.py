"""How much two line ends that do not rhyme outright suggest a rhyme."""

from .line import HeardLine
from .score import Ear

_MEMORY = 50_000


class Endings:
    def __init__(self, ear: Ear) -> None:
        self.ear = ear
        self._known: dict[tuple[HeardLine, HeardLine], float] = {}

    def likeness(self, first: HeardLine, second: HeardLine) -> float:
        """From 0 to 1."""
        if (known := self._known.get((first, second))) is None:
            if len(self._known) > _MEMORY:
                self._known.clear()
            rhyme = self.ear.compare(first.ending, second.ending)
            known = self._known[first, second] = rhyme.strength if rhyme else 0.0
        return known
