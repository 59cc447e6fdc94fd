"""What the two networks read: one step a note, each a row of small integers.

Times are ticks, 12 to a quarter note. Pitches and chords are moved to C major or A minor. Training and
decoding both make their rows here, so they cannot disagree.
"""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..song.composition import CHORD_TONES, Chord

Ints = NDArray[np.int64]

TICKS = 12
SIXTEENTH = TICKS // 4
LOWEST, PITCHES = 48, 40  # what the melody model can sing. 0 stands for no pitch.
PIANO_FLOOR, KEYS = 24, 72  # A piano key is counted from the chord's root in the octave above this floor.
GAPS = 17  # sixteenths from one piano note to the next
QUALITIES = tuple(CHORD_TONES)
_TONES = np.array([[step in tones for step in range(12)] for tones in CHORD_TONES.values()])
_LENGTHS = np.array([3, 4, 6, 8, 9, 12, 18, 24, 36, 48, 72])


class Move(IntEnum):
    """The paper's pitch pattern: how the tune reaches a note."""

    UNKNOWN = 0
    REPEATED = 1
    CONJUNCT = 2
    AUXILIARY = 3  # a step that the next note takes back
    CHORDAL = 4  # a leap from one note of the chord to another
    DISJUNCT = 5
    OTHER = 6  # a phrase's first note, or a leap past a fifth


class Cadence(IntEnum):
    NONE = 0
    HALF = 1
    AUTHENTIC = 2  # on the tonic


class Harmony(NamedTuple):
    """The chord on every quarter note, and the frame that they sit in."""

    chords: Ints  # (quarters, 3): root, index in QUALITIES, bass
    quarters: int  # in a bar: 3 or 4
    minor: bool
    pop: bool = True

    @classmethod
    def of(cls, chords: Sequence[Chord], quarters: int, minor: bool, pop: bool = True) -> "Harmony":
        rows = [(chord.root, QUALITIES.index(chord.quality), chord.bass) for chord in chords]
        return cls(np.array(rows), quarters, minor, pop)

    def at(self, ticks: ArrayLike) -> Ints:
        return self.chords[np.clip(np.asarray(ticks) // TICKS, 0, len(self.chords) - 1)]

    def holds(self, ticks: ArrayLike, pitches: ArrayLike) -> NDArray[np.bool_]:
        """Whether each pitch is a note of the chord that sounds at its time."""
        chords = self.at(ticks)
        return _TONES[chords[..., 1], (np.asarray(pitches) - chords[..., 0]) % 12]

    def next_change(self, ticks: ArrayLike) -> Ints:
        changes = np.append(np.flatnonzero(np.diff(self.chords, axis=0).any(1)) + 1, len(self.chords)) * TICKS
        return changes[np.searchsorted(changes, ticks, "right").clip(max=len(changes) - 1)]

    def place(self, ticks: ArrayLike) -> Ints:
        """The position in the bar, with those of triple time after those of common time."""
        return np.asarray(ticks) % (self.quarters * TICKS) + (4 * TICKS if self.quarters == 3 else 0)


class Template(NamedTuple):
    """All that is known of each note of a tune before its pitch."""

    onsets: Ints
    spans: Ints  # ticks to the next note
    left: Ints  # notes after it in its phrase
    moves: Ints
    cadences: Ints  # how its phrase ends
    centres: Ints  # the pitch that the passage lies around
    echoes: Ints  # the pitch at this place in an earlier phrase of like rhythm, or 0
    same_chords: Ints  # whether that place had the same chord


MELODY_SIZES = {
    "tonality": 4,
    "place": 7 * TICKS,
    "span": len(_LENGTHS) + 1,
    "next span": len(_LENGTHS) + 1,
    "chord": 12 * len(QUALITIES),
    "late chord": 12 * len(QUALITIES),
    "next chord": 12 * len(QUALITIES),
    "move": len(Move),
    "next move": len(Move),
    "cadence": 9 * len(Cadence),
    "centre": PITCHES,
    "echo": 2 * PITCHES,
    "previous": PITCHES,
    "before": PITCHES,
    "sequence": PITCHES,
}


def pitch_row(pitches: ArrayLike) -> Ints:
    return np.clip(np.asarray(pitches) - LOWEST, 0, PITCHES - 1)


def template_rows(template: Template, harmony: Harmony) -> Ints:
    """(N, 12): the columns that do not depend on the pitches chosen. They look one note ahead."""
    onsets, spans = template.onsets, np.searchsorted(_LENGTHS, template.spans)
    times = (onsets, onsets + np.minimum(template.spans - 1, TICKS), onsets + template.spans)
    return np.column_stack(
        [
            np.full(len(onsets), 2 * harmony.pop + harmony.minor),
            harmony.place(onsets),
            spans,
            np.append(spans[1:], 0) * (template.left > 0),
            *(harmony.at(ticks)[:, :2] @ (len(QUALITIES), 1) for ticks in times),
            template.moves,
            np.append(template.moves[1:], 0) * (template.left > 0),
            np.minimum(template.left, 8) * len(Cadence) + template.cadences,
            pitch_row(template.centres),
            pitch_row(template.echoes) + PITCHES * (template.same_chords * (template.echoes > 0)),
        ]
    )


def history_rows(previous: Ints, before: Ints, echo: Ints, previous_echo: Ints) -> Ints:
    """(N, 3): the two pitches before a note, and where the echoed phrase's interval would lead from them."""
    echoing = (echo > 0) & (previous_echo > 0)
    return pitch_row(np.column_stack([previous, before, (previous + echo - previous_echo) * echoing]))


def melody_rows(template: Template, harmony: Harmony, pitches: Ints) -> Ints:
    previous, echoes = shifted(pitches), template.echoes
    history = history_rows(previous, shifted(previous), echoes, shifted(echoes))
    return np.hstack([template_rows(template, harmony), history])


def shifted(values: Ints) -> Ints:
    return np.append(0, values)[:-1]


PIANO_SIZES = {
    "tonality": 4,
    "place": 7 * TICKS,
    "register": 12,
    "degree": 12,
    "quality": len(QUALITIES),
    "bass": 12,
    "until change": GAPS,
    "tune": KEYS,
    "until tune": GAPS,
    "strokes": GAPS,
    "thickness": 4,
    "previous": KEYS,
    "gap": 2 * GAPS,
}


def piano_floors(harmony: Harmony, key: int, ticks: ArrayLike) -> Ints:
    """The pitch of key 0 at each time. `key` is the semitones from C major to the key played in."""
    return PIANO_FLOOR + (harmony.at(ticks)[..., 0] + key) % 12


def setting_rows(harmony: Harmony, key: int, tune: Ints, textures: Ints) -> Ints:
    """(sixteenths, 11): the chord, the tune and the bar's texture at every sixteenth.

    `tune` has rows of onset, length and pitch as sung. `textures` has, for each bar, the number of times
    that the hands strike and how thick their chords are, from 0 (single notes) to 3.
    """
    ticks = np.arange(0, len(harmony.chords) * TICKS, SIXTEENTH)
    floors = piano_floors(harmony, key, ticks)
    onsets, lengths, pitches = np.vstack([(-1, 0, 0), tune, (2**30, 0, 0)]).T
    last = np.searchsorted(onsets, ticks, "right") - 1
    sounding = pitches[last] * (ticks < onsets[last] + lengths[last] + TICKS // 2)
    return np.column_stack(
        [
            np.full(len(ticks), 2 * harmony.pop + harmony.minor),
            harmony.place(ticks),
            floors - PIANO_FLOOR,
            harmony.at(ticks),
            np.minimum((harmony.next_change(ticks) - ticks) // SIXTEENTH, GAPS - 1),
            np.clip(sounding - floors, 0, KEYS - 1),
            np.minimum((onsets[np.searchsorted(onsets, ticks)] - ticks) // SIXTEENTH, GAPS - 1),
            textures[ticks // (harmony.quarters * TICKS)],
        ]
    )


def hand_rows(setting: Ints, slots: Ints, last_slots: Ints, last_pitches: Ints) -> Ints:
    """(N, 13): the rows of piano notes at `slots` (in sixteenths), given the note before each."""
    rows, gaps = setting[slots], slots - last_slots
    previous = np.clip(last_pitches - PIANO_FLOOR - rows[:, 2], 0, KEYS - 1)
    new_chord = (setting[last_slots, 3:6] != rows[:, 3:6]).any(1)
    return np.column_stack([rows, previous, np.minimum(gaps, GAPS - 1) + GAPS * new_chord])


def interval_counts(pitches: ArrayLike) -> Ints:
    """How often a tune moves by each number of semitones, from an octave down to an octave up."""
    return np.bincount(np.diff(pitches).clip(-12, 12) + 12, minlength=25)


RUN = 12  # notes. A run this long with a training tune's intervals counts as a copy, in any key or rhythm.


def runs_of(pitches: ArrayLike) -> list[str]:
    """Every run of `RUN` notes, its intervals spelt as characters."""
    spelt = "".join(chr(ord("丰") + step) for step in np.diff(pitches).clip(-24, 24).tolist())
    return [spelt[start : start + RUN - 1] for start in range(len(spelt) - RUN + 2)]
