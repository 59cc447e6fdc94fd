"""Turn what the microphone caught into a take of the song."""

from dataclasses import replace

import numpy as np

from ..flow.tempo import Tempo
from ..song.recordings import MAX_AUDIO_S, MAX_TAKES, Take
from ..song.song import Song
from .library import Samples, keep_samples
from .live.messages import Captured


class Recording:
    """A take being made at `tempo`. What comes before `from_beat` is the count-in, and is dropped."""

    def __init__(self, tempo: Tempo, from_beat: float) -> None:
        self._tempo, self._from_beat = tempo, from_beat
        self._blocks: list[Samples] = []
        self._starts: list[float] = []  # where each block says that the first one began
        self._frames, self._rate = 0, 1

    @property
    def full(self) -> bool:
        return self._frames / self._rate > MAX_AUDIO_S - 5

    def add(self, captured: Captured) -> None:
        if not self.full:
            self._rate = captured.rate
            self._starts.append(captured.beat - self._tempo.beat(self._frames / self._rate))
            self._blocks.append(captured.samples)
            self._frames += len(captured.samples)

    def keep(self) -> tuple[Take, bool] | None:
        """Store the take, and say whether it has any sound in it. None if it stopped during the count-in."""
        if not self._blocks:
            return None
        start = float(np.median(self._starts))  # Any one block's time may be off by a scheduler's hiccup.
        skipped = max(0, round(self._tempo.seconds(self._from_beat - start) * self._rate))
        samples = np.concatenate(self._blocks)[skipped : MAX_AUDIO_S * self._rate]
        if len(samples) < self._rate / 10:
            return None
        start += self._tempo.beat(skipped / self._rate)
        take = Take(keep_samples(samples, self._rate), len(samples) / self._rate, self._tempo.bpm, start)
        return take, bool(np.abs(samples).max() > 1e-3)


def with_take(song: Song, take: Take) -> Song:
    """Add a take, and mute, but keep, any that it mostly covers or that mostly covers it."""

    def replaced(old: Take) -> bool:
        shared = min(old.end_beat, take.end_beat) - max(old.start_beat, take.start_beat)
        return shared > min(old.end_beat - old.start_beat, take.end_beat - take.start_beat) / 2

    takes = [replace(old, muted=True) if replaced(old) else old for old in song.takes]
    return replace(song, takes=(*takes, take))


def has_room_for_take(song: Song) -> bool:
    return len(song.takes) < MAX_TAKES
