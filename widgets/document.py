"""The open song: the one place where it changes, and the signal that says so."""

from collections.abc import Hashable
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from ..engine.song.analysis import Analyser, Analysis
from ..engine.song.history import History
from ..engine.song.song import Song


class SongDocument(QObject):
    changed = Signal()  # the song or its analysis, for any reason
    opened = Signal()  # another song took this one's place; `changed` comes first
    travelled = Signal()  # an undo or a redo; `changed` comes first

    def __init__(
        self, song: Song | None = None, analyser: Analyser | None = None, parent: QObject | None = None
    ) -> None:
        super().__init__(parent)
        self.analyser = analyser or Analyser()
        self.history = History(song or Song())
        self.path: Path | None = None  # the .barsmith file, once there is one
        self._analysis: Analysis | None = None

    @property
    def song(self) -> Song:
        return self.history.song

    @property
    def analysis(self) -> Analysis:
        """Always matches `song`. It is made when first asked for, so a burst of edits pays once."""
        if self._analysis is None:
            self._analysis = self.analyser.analyse(self.song)
        return self._analysis

    def edit(self, song: Song, label: str, merge: Hashable = None) -> None:
        """Change the song as one undo step. Edits in a row that share a `merge` key become one step."""
        if song != self.song:
            self.history.record(song, label, merge)
            self._announce()

    def undo(self) -> None:
        if self.history.past:
            self.history.undo()
            self._announce()
            self.travelled.emit()

    def redo(self) -> None:
        if self.history.future:
            self.history.redo()
            self._announce()
            self.travelled.emit()

    def load(self, song: Song, path: Path | None = None) -> None:
        """Start on another song, with an empty history."""
        self.history, self.path = History(song), path
        self._announce()
        self.opened.emit()

    def set_analyser(self, analyser: Analyser) -> None:
        self.analyser = analyser
        self._announce()

    def _announce(self) -> None:
        self._analysis = None
        self.changed.emit()
