"""A song's music: a row of passages, each with its own chords, piano part and tune.

Times are in beats from a passage's first downbeat, so that passages can come and go as lines do.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple

from ..flow.tempo import Meter

Quality = Literal["", "m", "7", "m7", "maj7", "dim", "aug", "sus2", "sus4"]
CHORD_TONES: dict[Quality, tuple[int, ...]] = {
    "": (0, 4, 7),
    "m": (0, 3, 7),
    "7": (0, 4, 7, 10),
    "m7": (0, 3, 7, 10),
    "maj7": (0, 4, 7, 11),
    "dim": (0, 3, 6),
    "aug": (0, 4, 8),
    "sus2": (0, 2, 7),
    "sus4": (0, 5, 7),
}
Mode = Literal["major", "minor", "pentatonic", "minor-pentatonic"]
SINGERS = {  # the lowest and highest MIDI notes
    "soprano": (60, 79),
    "mezzo": (57, 76),
    "alto": (55, 72),
    "tenor": (48, 67),
    "baritone": (45, 64),
    "bass": (40, 60),
}
LOWEST_NOTE, HIGHEST_NOTE = 36, 88  # that any tune may have
MAX_PHRASES = 1_000
_MAX_BEATS = 1_024  # in a passage


class Chord(NamedTuple):
    root: int  # a pitch class: C is 0
    quality: Quality = ""
    bass: int = 0  # semitones above the root

    @property
    def tones(self) -> tuple[int, ...]:
        return tuple((self.root + step) % 12 for step in CHORD_TONES[self.quality])

    def moved(self, semitones: int) -> "Chord":
        return self._replace(root=(self.root + semitones) % 12)


class Change(NamedTuple):
    beat: float
    chord: Chord


class Tone(NamedTuple):
    onset: float  # negative in a pickup
    length: float
    pitch: int
    velocity: int = 96


@dataclass(frozen=True)
class Passage:
    """A sung phrase, or a few bars of piano alone."""

    beats: int
    chords: tuple[Change, ...]
    tune: tuple[Tone, ...] = ()
    syllables: tuple[str, ...] = ()  # one for each note, as they were spelt when it was composed
    piano: tuple[Tone, ...] = ()
    heading: str = ""  # of the section that it opens
    pinned: tuple[float, ...] = ()  # the onsets that the writer's flow gave it


@dataclass(frozen=True)
class Choices:
    """What the writer asks for. Whatever is None or empty is chosen to suit the words and the singer."""

    key: int | None = None  # the tonic's pitch class
    mode: Mode | None = None
    progression: str = ""  # "I V vi IV" or "C G Am F"
    compass: tuple[int, int] = SINGERS["alto"]
    seed: int = 0


@dataclass(frozen=True)
class Composition:
    choices: Choices
    key: int
    mode: Mode
    meter: Meter
    passages: tuple[Passage, ...]

    @property
    def minor(self) -> bool:
        return self.mode.startswith("minor")

    @property
    def beats(self) -> int:
        return sum(passage.beats for passage in self.passages)

    def placed(self) -> Iterator[tuple[int, Passage]]:
        """Each passage after the beat that it starts on."""
        return zip(accumulate((each.beats for each in self.passages), initial=0), self.passages, strict=False)

    def track(self, name: Literal["tune", "piano"]) -> list[Tone]:
        """Timed from the start of the song."""
        return [
            tone._replace(onset=start + tone.onset)
            for start, passage in self.placed()
            for tone in getattr(passage, name)
        ]

    def changes(self) -> list[Change]:
        return [Change(start + beat, chord) for start, each in self.placed() for beat, chord in each.chords]


def check_composition(music: Composition) -> None:
    """Raise a ValueError for values that only a damaged file would hold."""
    low, high = music.choices.compass
    onsets = [tone.onset for tone in music.track("tune")]
    sound = {
        "key": {music.key, music.choices.key} <= {None, *range(12)},
        "range": LOWEST_NOTE <= low <= high - 12 <= HIGHEST_NOTE - 12,
        "length": 0 < len(music.passages) <= 3 * MAX_PHRASES,
        "order of notes": bool(onsets) and all(a < b for a, b in pairwise([-1e-9, *onsets, music.beats])),
        **{f"passage {number}": _is_sound(each) for number, each in enumerate(music.passages, 1)},
    }
    if wrong := [name for name, fine in sound.items() if not fine]:
        raise ValueError(f"its composition has an impossible {wrong[0]}")


def _is_sound(passage: Passage) -> bool:
    beats = [beat for beat, _ in passage.chords]
    return (
        0 < passage.beats <= _MAX_BEATS
        and len(passage.tune) == len(passage.syllables)
        and beats[:1] == [0]
        and all(a < b for a, b in pairwise([*beats, passage.beats]))
        and all(0 <= chord.root < 12 and 0 <= chord.bass < 12 for _, chord in passage.chords)
        and all(LOWEST_NOTE <= tone.pitch <= HIGHEST_NOTE for tone in passage.tune)
        and all(0 <= tone.onset < passage.beats and 0 <= tone.pitch < 128 for tone in passage.piano)
        and all(0 < t.length <= _MAX_BEATS and 0 < t.velocity < 128 for t in passage.tune + passage.piano)
    )
