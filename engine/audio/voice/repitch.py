"""A tune for speech to follow, in place of its own rise and fall."""

from collections.abc import Sequence

import numpy as np

from .psola import Tune

_GLIDE_S = 0.04


def tune_of(onsets_s: Sequence[float], notes: Sequence[float]) -> Tune:
    """Holds each MIDI note from its onset, and glides into the next just before that one's."""
    arrivals = np.asarray(onsets_s)
    departures = arrivals[1:] - np.minimum(_GLIDE_S, np.diff(arrivals) / 2)
    times = np.insert(arrivals, range(1, len(arrivals)), departures)
    hertz = np.repeat(440 * 2 ** ((np.asarray(notes) - 69) / 12), 2)[:-1]
    return lambda time_s: float(np.interp(time_s, times, hertz))
