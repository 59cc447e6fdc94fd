"""Separation with no weights. The band repeats itself and is spread in stereo, and the voice is neither.

The first cue is REPET-SIM (Rafii and Pardo, 2012): a frame's accompaniment is the median of the frames that
sound most like it.
"""

from collections.abc import Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from .frames import RATE

Mono = NDArray[np.float32]
Spectra = NDArray[np.complex64]

_WINDOW, _HOP = 1024, 256
_BLOCK = 512  # frames handled at once
_REACH = 90 * RATE // _HOP  # how far to look for like frames
_APART = RATE // _HOP // 2  # at most one is taken from each run of this many, so a held note is no repeat
_LIKE = 15
_FLOOR = 0.1  # what is kept of everything, since the acoustic model hears holes in the spectrum as sounds
_LOWEST_HZ = 110


def lift_voice(samples: NDArray[np.float32]) -> Mono:
    """`samples` are frames by one or two channels, at `RATE`."""
    middle = _spectra(samples.mean(axis=1))
    level = np.abs(middle)
    band = np.minimum(_repeating(level), level)
    share = (level - band) ** 2 / ((level - band) ** 2 + band**2 + 1e-12)
    if samples.shape[1] == 2:
        sides = np.abs(_spectra((samples[:, 0] - samples[:, 1]) / 2))
        share *= level**2 / (level**2 + 4 * sides**2 + 1e-12)
    share = _FLOOR + (1 - _FLOOR) * share
    share[:, : _LOWEST_HZ * _WINDOW // RATE] = _FLOOR / 2
    return _waveform(middle * share)[: len(samples)]


def spectra(samples: Mono, window: int, hop: int) -> Iterator[Spectra]:
    """A short-time Fourier transform, in blocks. Frame `n` is centred on sample `n * hop`."""
    frames = sliding_window_view(np.pad(samples, (window // 2, window)), window)[::hop]
    for at in range(0, len(frames), _BLOCK):
        yield np.fft.rfft(frames[at : at + _BLOCK] * _taper(window)).astype(np.complex64)


def _taper(window: int) -> Mono:
    return np.hanning(window + 1)[:-1].astype(np.float32)


def _spectra(samples: Mono) -> Spectra:
    return np.concatenate(list(spectra(samples, _WINDOW, _HOP)))


def _waveform(masked: Spectra) -> Mono:
    overlap, taper = _WINDOW // _HOP, _taper(_WINDOW)
    frames = (np.fft.irfft(masked) * taper).reshape(len(masked), overlap, _HOP)
    out = np.zeros((len(masked) + overlap, _HOP), np.float32)
    for part in range(overlap):
        out[part : part + len(masked)] += frames[:, part]
    return out.ravel()[_WINDOW // 2 :] / np.float32((taper**2).sum() / _HOP)


def _repeating(level: NDArray[np.float32]) -> NDArray[np.float32]:
    """Each frame's median over its most similar frames. A sound too short to repeat has none."""
    if len(level) < 2 * _LIKE * _APART:
        return np.zeros_like(level)
    edges = np.unique(np.geomspace(2, level.shape[1] - 1, 160).astype(int))
    shape = np.sqrt(np.add.reduceat(level, edges, axis=1))
    shape /= np.linalg.norm(shape, axis=1, keepdims=True) + 1e-9
    medians = np.empty_like(level)
    for at in range(0, len(level), _BLOCK):
        first = max(at - _REACH, 0)
        runs = (min(at + _BLOCK + _REACH, len(level)) - first) // _APART
        likeness = shape[at : at + _BLOCK] @ shape[first : first + runs * _APART].T
        likeness = likeness.reshape(-1, runs, _APART)
        best = likeness.argmax(axis=2)
        peaks = np.take_along_axis(likeness, best[..., None], 2)[..., 0]
        chosen = np.argpartition(-peaks, _LIKE, axis=1)[:, :_LIKE]
        frames = first + chosen * _APART + np.take_along_axis(best, chosen, 1)
        medians[at : at + _BLOCK] = np.sort(level[frames].transpose(0, 2, 1).copy())[..., _LIKE // 2]
    return medians
