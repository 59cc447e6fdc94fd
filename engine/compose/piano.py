"""Broken-chord piano from a tune and its chords. The network picks each key and when the next one falls."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import torch

from ...resources import RESOURCES
from ..flow.tempo import Tempo
from ..song.composition import Composition, Tone
from . import features
from .features import GAPS, KEYS, SIXTEENTH, TICKS, Ints
from .harmony import SCALES, harmony_of, key_of
from .network import CONTEXT, Branches, PianoNetwork, load_weights, sample
from .prosody import Floats
from .rhythm import quarters_per_beat

MODEL = RESOURCES / "compose" / "piano.safetensors"
_TEMPERATURE = 0.7
_BASS, _TREBLE = range(36, 53), 79
_FINGERS = 4  # keys at once
_QUICKEST_S = 0.18  # between strokes
_BARRED = -50.0


class Texture(NamedTuple):
    strokes: float  # a quarter note
    thickness: int  # 0 for single notes, up to 3 for block chords
    velocity: int


@cache
def _network() -> PianoNetwork:
    load_weights(MODEL, network := PianoNetwork())
    return network


class Pianist:
    """Plays a song's passages in order. `tune` is all that the voice sings or the right hand sings for it."""

    def __init__(
        self, music: Composition, tune: Sequence[Tone], textures: Sequence[Texture], tempo: Tempo
    ) -> None:
        self._harmony, self._key = harmony_of(music), key_of(music).shift
        self._random = np.random.default_rng(music.choices.seed)
        self._per_beat, self._bar = round(4 * quarters_per_beat(music.meter)), 4 * self._harmony.quarters
        self._step = 1 if tempo.seconds(1 / self._per_beat) >= _QUICKEST_S and music.meter != "6/8" else 2
        self._textures = [
            each for each, passage in zip(textures, music.passages, strict=True) for _ in range(passage.beats)
        ]
        bars = [
            (round(t.strokes * self._harmony.quarters), t.thickness)
            for t in self._textures[:: tempo.beats_per_bar]
        ]
        ticks = self._per_beat * SIXTEENTH
        self._tune = np.rint(np.array([tone[:3] for tone in tune]) * (ticks, ticks, 1)).astype(int)
        self._setting = features.setting_rows(self._harmony, self._key, self._tune, np.array(bars))
        self._played = [(0, 0)]  # sixteenth and pitch

    def hear(self, start: int, tones: Sequence[Tone]) -> None:
        """Take a passage that is already written as what comes next."""
        self._played += [(round((start + tone.onset) * self._per_beat), tone.pitch) for tone in tones]

    def play(self, start: int, beats: int) -> tuple[Tone, ...]:
        """Each key is held, as if by the pedal, until the chord or the bar ends or it is struck again."""
        first = slot = start * self._per_beat
        tones, last = [], min(first + beats * self._per_beat, len(self._setting))
        while slot < last:
            change = int(self._harmony.next_change(slot * SIXTEENTH)) // SIXTEENTH
            stop = min(change, slot // self._bar * self._bar + self._bar, last)
            struck = self._pedalled(slot, stop)
            for at, pitch in struck:
                end = min([later for later, same in struck if same == pitch and later > at], default=stop)
                accent = 8 * (at == slot) + 3 * (at % self._per_beat == 0) + int(self._random.integers(-3, 4))
                velocity = self._textures[at // self._per_beat].velocity + accent
                tones.append(
                    Tone((at - first) / self._per_beat, (end - at) / self._per_beat, pitch, velocity)
                )
            slot = stop
        return tuple(tones)

    def _pedalled(self, start: int, stop: int) -> list[tuple[int, int]]:
        """The notes under one chord, from its bass up."""
        network, played, count = _network(), self._played, len(self._played)
        slots, pitches = np.array(played[-CONTEXT * 2 // 3 :]).T
        context = features.hand_rows(self._setting, slots[1:], slots[:-1], pitches[:-1])
        branch = Branches(network, context, 1, _FINGERS * (stop - start))
        floor = int(features.piano_floors(self._harmony, self._key, start * SIXTEENTH))
        keys, gaps = floor + np.arange(KEYS), np.arange(GAPS)
        bass, others = self._steering(start, stop, keys)
        slot, fingers = start, 0
        while slot < stop:
            last_slot, last_pitch = played[-1]
            state = branch.step(
                features.hand_rows(self._setting, *np.array([[slot], [last_slot], [last_pitch]]))
            )
            steering = (
                bass if len(played) == count else others + _BARRED * (keys <= last_pitch) * (fingers > 0)
            )
            key = sample(network.pitch_logits(state).numpy() / _TEMPERATURE + steering, self._random)
            played.append((slot, int(keys[key[0]])))
            fingers += 1
            full = fingers == _FINGERS or others[key[0] + 1 :].max(initial=_BARRED) < _BARRED / 5
            barred = (gaps % self._step > 0) | ((gaps == 0) & full) | (gaps > 8)
            odds = network.gap_logits(state, torch.from_numpy(key)).numpy() / _TEMPERATURE
            if gap := int(sample(odds + _BARRED * barred, self._random)[0]):
                slot, fingers = slot + gap, 0
        return played[count:]

    def _steering(self, start: int, stop: int, keys: Ints) -> tuple[Floats, Floats]:
        """Log odds for the first key under a chord, and for the rest."""
        root, _, inversion = self._harmony.at(start * SIXTEENTH)
        degrees = (keys - self._key - root) % 12
        bass = _BARRED * ~((degrees == inversion) & np.isin(keys, _BASS))
        ninth = (degrees == 2) & np.isin((keys - self._key) % 12, SCALES["pentatonic"]) & (keys > 55)
        usable = self._harmony.holds(start * SIXTEENTH, keys - self._key) | ninth
        others = _BARRED * ~(usable & (keys >= _BASS.start) & (keys <= _TREBLE))
        others -= 1.0 * ninth + 4.0 * ((keys < 48) & ~np.isin(degrees, (0, 7)))  # Low thirds are mud.
        onsets, lengths, pitches = self._tune.T
        held = pitches[
            (onsets < stop * SIXTEENTH) & (onsets + lengths > start * SIXTEENTH) & (lengths >= TICKS)
        ]
        return bass, others - 3.0 * (abs(keys[:, None] - held) == 1).any(1)
