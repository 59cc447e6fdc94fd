"""The two callbacks that PortAudio runs on its own threads. They share only whole, immutable values."""

import time
from collections import deque
from typing import Any

import numpy as np

from ..levels import Levels
from ..library import Samples
from ..mix import Mix
from .messages import Heard, Play
from .priority import set_urgent

_CROSSFADE = 256  # frames
_RUNAWAY_S = 2.0  # more than any sound card buffers


class Playhead:
    """Feeds the speaker. Assign to `mix` or `levels` at any time, and the next block fades over to them."""

    def __init__(self, request: Play, levels: Levels, callback_stop: type[Exception]) -> None:
        self.mix: Mix | None = None
        self.levels = levels
        self.heard: Heard | None = None
        self.latency_s = 0.0  # for drivers that do not say when a block will sound
        self.finished = False
        self._request, self._callback_stop = request, callback_stop
        self._last: tuple[Mix, Levels] | None = None
        self._frame = self._dropouts = 0
        self._fed_until = 0.0

    def __call__(self, out: Samples, frames: int, clock: Any, status: Any) -> None:
        now, mix, levels = time.perf_counter(), self.mix, self.levels
        assert mix
        self._fed_until = max(self._fed_until, now) + frames / mix.rate
        if self._fed_until > now + _RUNAWAY_S:  # A device that never waits, such as a file, would hog a core.
            set_urgent(False)
        if self._last is None:
            self._frame, self._last = mix.frame(self._request.beat), (mix, levels)
        else:
            self._dropouts += bool(status.output_underflow)
        (old_mix, old_levels), old_frame = self._last, self._frame
        self._frame = _carry_over(old_frame, old_mix, mix)
        block = mix.render(self._frame, frames, levels, count_in=self._request.count_in)
        if mix is not old_mix or levels is not old_levels:
            fade = min(frames, _CROSSFADE)
            old = old_mix.render(old_frame, fade, old_levels, count_in=self._request.count_in)
            block[:fade] += (old - block[:fade]) * np.linspace(1, 0, fade, dtype=np.float32)[:, None]
        left = (
            frames + 1 if mix.score.loops or self._request.endless else mix.frame(mix.score.end) - self._frame
        )
        block[max(left, 0) :] = 0
        out[:] = block if out.shape[1] == 2 else block.mean(axis=1, keepdims=True)

        ahead = clock.outputBufferDacTime - clock.currentTime
        sounds_at = now + (ahead if 0 <= ahead < 2 and clock.outputBufferDacTime else self.latency_s)
        beat, score = self._frame / mix.beat_frames, mix.score
        self.heard = Heard(self._request.run, beat, sounds_at, score.tempo.bpm, self._dropouts)
        self._frame, self._last = self._frame + frames, (mix, levels)
        if left <= frames:
            self.finished = True
            raise self._callback_stop


def _carry_over(frame: int, old: Mix, new: Mix) -> int:
    """The frame of `new` that is as many beats after its first line's downbeat as `frame` is in `old`."""
    before, after = old.score, new.score
    same_loop = before.loops == after.loops and (not after.loops or before.stop == after.stop)
    if old.beat_frames == new.beat_frames and before.start == after.start and same_loop:
        return frame
    return new.frame(before.wrap(frame / old.beat_frames) - before.start + after.start)


class Microphone:
    """Collects blocks, each with the time at which its first sample was made."""

    def __init__(self) -> None:
        self.blocks: deque[tuple[Samples, float]] = deque()
        self.latency_s = 0.0
        self.last_call = time.perf_counter()

    def __call__(self, block: Samples, frames: int, clock: Any, status: Any) -> None:
        self.last_call = time.perf_counter()
        behind = clock.currentTime - clock.inputBufferAdcTime
        behind = behind if 0 <= behind < 2 and clock.inputBufferAdcTime else self.latency_s
        self.blocks.append((block.copy(), self.last_call - behind))
