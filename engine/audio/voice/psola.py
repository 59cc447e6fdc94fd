"""Changes the timing and pitch of speech but not its voice, by laying its periods out afresh.

This is time-domain PSOLA (Moulines and Charpentier, 1990).
"""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from .pitch import Periods
from .retime import Phrase
from .speech import Mono, Spoken

Tune = Callable[[float], float]
"""The hertz wanted at a time."""

_FADE_IN_S, _FADE_OUT_S = 0.008, 0.025
_EDGE_S = 0.02  # more than the longest period


def perform(
    spoken: Spoken, periods: Periods, phrases: Sequence[Phrase], tune: Tune | None = None
) -> tuple[Mono, float]:
    """Samples at the speaker's rate, and the time of the first. With no `tune` the pitch is as spoken."""
    rate = spoken.rate
    start_s = phrases[0].due_s[0] - _EDGE_S
    out = np.zeros(math.ceil((phrases[-1].due_s[-1] + _EDGE_S - start_s) * rate) + 1, np.float32)
    centres, voiced = periods.centres.tolist(), periods.voiced.tolist()
    middles = (periods.centres[1:-2] + periods.centres[2:-1]) / 2
    for spoken_s, due_s in phrases:
        now, wanted = due_s[0], (np.array(due_s), np.array(spoken_s) * rate)
        while now < due_s[-1]:
            index = 1 + int(middles.searchsorted(np.interp(now, *wanted)))
            before, centre, after = centres[index - 1 : index + 2]
            gain = min(1.0, (now - due_s[0]) / _FADE_IN_S, (due_s[-1] - now) / _FADE_OUT_S)
            at = round((now - start_s) * rate) - (centre - before)
            grain = spoken.samples[before:after] * _window(centre - before, after - centre)
            out[at : at + len(grain)] += grain * np.float32(gain)
            now += 1 / tune(now) if tune and voiced[index] else (after - centre) / rate
    return out, start_s


@lru_cache(maxsize=4096)
def _window(rise: int, fall: int) -> Mono:
    """Neighbouring windows add up to one."""
    phase = np.concatenate([np.arange(rise) / rise, 1 + np.arange(fall) / fall])
    return np.asarray(np.sin(np.pi / 2 * phase) ** 2, np.float32)
