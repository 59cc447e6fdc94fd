"""A tempo from taps."""

import numpy as np

_FORGET_AFTER_S = 2.5
_MOST_TAPS = 16


class TempoTapper:
    def __init__(self) -> None:
        self._taps: list[float] = []

    def tap(self, time_s: float) -> float | None:
        """The tempo in BPM, from the third tap on. A pause starts afresh."""
        if self._taps and not 0 < time_s - self._taps[-1] < _FORGET_AFTER_S:
            self._taps = []
        self._taps = [*self._taps, time_s][-_MOST_TAPS:]
        if len(self._taps) < 3:
            return None
        times = np.array(self._taps) - self._taps[0]
        gaps = np.diff(times)
        beats = np.cumsum(np.maximum(np.round(gaps / np.median(gaps)), 1))  # A tap may be missed.
        return float(60 / np.polyfit([0, *beats], times, 1)[0])
