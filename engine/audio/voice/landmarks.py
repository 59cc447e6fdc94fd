"""Moves a speech model's rough timings onto what is really in its sound.

A model's durations can be 50 ms out, which is a third of a sixteenth note. A vowel starts where loudness in
the band of its first formants climbs fastest, and that is also where a listener hears the syllable's beat.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from .speech import Mono, Spoken

_HOP_S, _WINDOW_S = 0.0025, 0.02
_VOWEL_BAND_HZ = 280, 1500
_DOUBT_S = 0.035  # how far out a model's timing usually is
_GENTLE = 0.012  # a slope under this is no edge, as between two vowels, and the model's timing stands
_SHORTEST_VOWEL_S = 0.03
_SILENT = 0.02  # of the peak


def settled(samples: Mono, rate: int, marks: NDArray[np.float64]) -> Spoken:
    """`marks` are as in `Spoken`, but only roughly."""
    hop = round(_HOP_S * rate)
    slope = np.gradient(_loudness(samples, rate, hop))
    times_s = np.arange(len(slope)) * hop / rate
    sounding_s = np.flatnonzero(np.abs(samples) >= _SILENT * np.abs(samples).max())[[0, -1]] / rate
    rows, earliest = [], 0.0
    limits = [*marks[1:, 1], np.inf]
    for (start, vowel, coda, end), limit in zip(marks.clip(*sounding_s), limits, strict=True):
        vowel = _edge(slope, times_s, vowel, earliest, limit - _SHORTEST_VOWEL_S)
        fall = _edge(-slope, times_s, coda, vowel + _SHORTEST_VOWEL_S, limit)
        rows.append([min(start, vowel), vowel, fall, fall if end == coda else end])
        earliest = vowel + 2 * _SHORTEST_VOWEL_S
    fixed = np.array(rows)
    fixed[0, 0] = max(min(sounding_s[0], fixed[0, 0]), fixed[0, 0] - 2 * _DOUBT_S)
    fixed[-1, 3] = sounding_s[1]
    fixed[:-1, 2:] = np.minimum(fixed[:-1, 2:], fixed[1:, 1:2])
    return Spoken(samples, rate, np.maximum.accumulate(fixed.ravel()).reshape(-1, 4))


def _loudness(samples: Mono, rate: int, hop: int) -> NDArray[np.float64]:
    size = round(_WINDOW_S * rate)
    frames = sliding_window_view(np.pad(samples, size // 2), size)[::hop] * np.hanning(size)
    low, high = (round(hertz * _WINDOW_S) for hertz in _VOWEL_BAND_HZ)
    level = np.linalg.norm(np.fft.rfft(frames)[:, low:high], axis=1)
    return np.convolve(np.sqrt(level / max(level.max(), 1e-9)), np.hanning(9) / 4, "same")


def _edge(
    slope: NDArray[np.float64], times_s: NDArray[np.float64], guess_s: float, low_s: float, high_s: float
) -> float:
    """The steepest rise near `guess_s`, and not before `low_s`."""
    weights = np.exp(-0.5 * ((times_s - guess_s) / _DOUBT_S) ** 2) * (low_s <= times_s) * (times_s <= high_s)
    best = int((slope * weights).argmax())
    return float(times_s[best]) if slope[best] * weights[best] > _GENTLE else max(guess_s, low_s)
