"""One undo history for text, marks and tempo. Songs are immutable, so a step is just the song before it."""

from collections import deque
from collections.abc import Hashable
from typing import NamedTuple

from .song import Song

DEPTH = 2_000


class Step(NamedTuple):
    song: Song
    label: str


class History:
    def __init__(self, song: Song) -> None:
        self.song = song
        self.past: deque[Step] = deque(maxlen=DEPTH)
        self.future: deque[Step] = deque()
        self._merge: Hashable = None

    def record(self, song: Song, label: str, merge: Hashable = None) -> None:
        """Move on to `song`. Edits in a row that share a `merge` key undo as one."""
        if merge is None or merge != self._merge:
            self.past.append(Step(self.song, label))
        self.song, self._merge = song, merge
        self.future.clear()

    def undo(self) -> None:
        self._travel(self.past, self.future)

    def redo(self) -> None:
        self._travel(self.future, self.past)

    def _travel(self, source: deque[Step], destination: deque[Step]) -> None:
        if source:
            step = source.pop()
            destination.append(Step(self.song, step.label))
            self.song, self._merge = step.song, None
