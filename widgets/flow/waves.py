"""The waveforms of the beat and the takes, laid on the song's beats."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QObject, Signal
from PySide6.QtGui import QPainter, QPen

from ...engine.audio.backing import PEAKS_PER_S
from ...engine.audio.score import Tape
from ..theme import Theme
from .scene import Axis

_PITCH = 2  # pixels from one bar of a waveform to the next


class Waves(QObject):
    wanted = Signal(object)  # the path of a file whose peaks should be `add`ed
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._peaks: dict[Path, NDArray[np.float32] | None] = {}

    def add(self, path: Path, peaks: NDArray[np.float32]) -> None:
        self._peaks[path] = peaks
        self.changed.emit()

    def draw(
        self, painter: QPainter, axis: Axis, theme: Theme, tapes: Sequence[Tape], start_beat: float
    ) -> None:
        """The beat goes behind, and takes in front of it."""
        area = axis.wave
        xs = np.arange(area.left(), area.right() + _PITCH, _PITCH)
        edges = start_beat + axis.first + (xs - area.left()) / axis.scale
        for tape in sorted(tapes, key=lambda tape: tape.stem):
            if tape.path not in self._peaks:
                self._peaks[tape.path] = None
                self.wanted.emit(tape.path)
            if (peaks := self._peaks[tape.path]) is not None:
                colour = theme.colour("faint" if tape.stem == "beat" else "danger")
                colour.setAlphaF(0.7)
                painter.setPen(QPen(colour, _PITCH - 0.6))
                middle, reach = area.center().y(), _heights(peaks, tape, edges) * area.height() / 2
                bars = zip((xs + _PITCH / 2).tolist(), reach.tolist(), strict=False)
                painter.drawLines([QLineF(x, middle - y, x, middle + y) for x, y in bars if y > 0.05])


def _heights(peaks: NDArray[np.float32], tape: Tape, edges: NDArray[np.float64]) -> NDArray[np.float32]:
    """The tape's greatest peak between each pair of neighbouring `edges`, which are beats of the song."""
    within = np.linspace(edges[:-1], edges[1:], 6, endpoint=False) - tape.start_beat
    index = np.floor((within % tape.beats if tape.loops else within) * 60 / tape.bpm * PEAKS_PER_S).astype(
        int
    )
    inside = (index >= 0) & (index < len(peaks))
    return np.asarray((peaks[np.where(inside, index, 0)] * inside).max(axis=0))
