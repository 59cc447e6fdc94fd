"""The mixer's settings."""

from dataclasses import dataclass
from typing import Literal

Stem = Literal["click", "syllables", "voice", "beat", "take"]
STEMS: tuple[Stem, ...] = ("click", "syllables", "voice", "beat", "take")


@dataclass(frozen=True)
class Levels:
    """A gain from 0 to 1 for each stem."""

    click: float = 0.5
    syllables: float = 0.7
    voice: float = 0.9
    beat: float = 0.6
    take: float = 1.0
    muted: tuple[Stem, ...] = ()

    def gain(self, stem: Stem) -> float:
        return 0.0 if stem in self.muted else min(max(float(getattr(self, stem)), 0.0), 1.0)
