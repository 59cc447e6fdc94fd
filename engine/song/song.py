"""The song type: everything that the writer made, and nothing that can be computed from it."""

from dataclasses import dataclass, field

from ..flow.marks import FlowMarks, Groove
from ..flow.tempo import Tempo
from .composition import Composition
from .recordings import Backing, Take


@dataclass(frozen=True)
class Line:
    """A line as typed (lyric, heading, note or blank), with the marks that belong to it."""

    text: str
    readings: tuple[tuple[int, str], ...] = ()  # (offset of a word, the reading the writer chose for it)
    flow: FlowMarks = field(default_factory=FlowMarks)


@dataclass(frozen=True)
class Song:
    """Immutable, so that undo steps, autosaves and workers can share it without copying."""

    title: str = ""
    lines: tuple[Line, ...] = (Line(""),)
    tempo: Tempo = field(default_factory=Tempo)
    groove: Groove = field(default_factory=Groove)
    backing: Backing | None = None
    takes: tuple[Take, ...] = ()
    composition: Composition | None = None

    @classmethod
    def from_text(cls, text: str, title: str = "") -> "Song":
        return cls(title, tuple(Line(line) for line in text.split("\n")))

    @property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines)
