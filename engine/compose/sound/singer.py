"""Makes the guide voice sing: each vowel is held at its fullest, evened in loudness, and put on its note."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from ...audio.voice.guide import GuideVoice
from ...audio.voice.pitch import Periods
from ...audio.voice.psola import Tune, perform
from ...audio.voice.repitch import tune_of
from ...audio.voice.retime import Phrase, retime
from ...audio.voice.speech import Mono, Spoken
from ...phonetics.syllable import Word

VIBRATO_HZ, VIBRATO_CENTS = 5.5, 32
VIBRATO_DELAY_S, VIBRATO_RISE_S = 0.3, 0.25  # so that only a long note has it
_HELD = 0.3, 0.55  # the part of a vowel that is drawn out. A diphthong turns after it, as singers are taught.
_EVENING, _MOST_GAIN = 0.75, 3.5  # how far each vowel is brought to the phrase's loudness


def sing(
    voice: GuideVoice,
    words: Sequence[Word],
    onsets_s: Sequence[float],
    lengths_s: Sequence[float],
    pitches: Sequence[int],
    rate: int,
) -> tuple[Mono, float]:
    """Mono samples with each syllable on its MIDI pitch, and the time of the first sample."""
    return voice.render(words, onsets_s, lengths_s, rate, partial(_deliver, with_vibrato(onsets_s, pitches)))


def with_vibrato(onsets_s: Sequence[float], pitches: Sequence[int]) -> Tune:
    gliding = tune_of(onsets_s, pitches)

    def hertz(time_s: float) -> float:
        into = time_s - onsets_s[max(bisect_right(onsets_s, time_s) - 1, 0)] - VIBRATO_DELAY_S
        depth = VIBRATO_CENTS * min(max(into / VIBRATO_RISE_S, 0), 1)
        return float(gliding(time_s) * 2 ** (depth * math.sin(2 * math.pi * VIBRATO_HZ * into) / 1200))

    return hertz


def _deliver(
    tune: Tune, spoken: Spoken, periods: Periods, onsets_s: Sequence[float], lengths_s: Sequence[float]
) -> tuple[Mono, float]:
    cores = np.array([_core(spoken, periods, vowel, coda) for _, vowel, coda, _ in spoken.marks])
    voiced = periods.voiced | (np.searchsorted(cores.ravel() * spoken.rate, periods.centres) % 2 == 1)
    plan = [_holding(each, spoken.marks, cores) for each in retime(spoken.marks, onsets_s, lengths_s, hold=1)]
    return perform(_evened(spoken, cores), periods._replace(voiced=voiced), plan, tune)


def _core(spoken: Spoken, periods: Periods, start_s: float, end_s: float) -> NDArray[np.float64]:
    """The seconds of a vowel that are worth holding: early in the part that is voiced and strong."""
    centres = periods.centres[periods.voiced]
    centres = centres[(centres >= start_s * spoken.rate) & (centres <= end_s * spoken.rate)]
    if len(centres) >= 3:
        peaks = np.maximum.reduceat(abs(spoken.samples[: centres[-1] + 1]), centres[:-1])
        start_s, end_s = centres[:-1][peaks >= 0.5 * peaks.max()][[0, -1]] / spoken.rate + (0, 0.002)
    return start_s + (end_s - start_s) * np.array(_HELD)


def _holding(phrase: Phrase, marks: NDArray[np.float64], cores: NDArray[np.float64]) -> Phrase:
    """`phrase` with the time that each vowel gains spent on its core, and its edges at speaking pace."""
    points = list(zip(*phrase, strict=True))
    for (_, vowel, coda, _), (first, last) in zip(marks, cores, strict=True):
        if phrase.spoken_s[0] <= vowel < first < last < coda <= phrase.spoken_s[-1]:
            start, end = np.interp((vowel, coda), *phrase)
            if (stretch := (end - start) / (coda - vowel)) > 1:
                pace = min(stretch, 1.3)
                points += [(first, start + pace * (first - vowel)), (last, end - pace * (coda - last))]
    return Phrase(*zip(*sorted(points, key=lambda point: point[1]), strict=True))


def _evened(spoken: Spoken, cores: NDArray[np.float64]) -> Spoken:
    """Speech swallows its weak syllables, and trails off at the end. Singing does neither."""
    spans = np.rint(cores * spoken.rate).astype(int).clip(0, len(spoken.samples) - 1)
    margin = spoken.rate // 200
    levels = np.array([spoken.samples[max(start - margin, 0) : stop + margin].std() for start, stop in spans])
    gains = ((np.median(levels) + 1e-4) / (levels + 1e-4)).clip(max=_MOST_GAIN) ** _EVENING
    edges = np.column_stack([spoken.marks[:, 0] * spoken.rate, spans, spoken.marks[:, 2] * spoken.rate])
    shape = np.column_stack([np.ones_like(gains), gains, gains, np.sqrt(gains)])
    curve = np.interp(np.arange(len(spoken.samples)), np.maximum.accumulate(edges.ravel()), shape.ravel())
    return spoken._replace(samples=(spoken.samples * curve).astype(np.float32))
