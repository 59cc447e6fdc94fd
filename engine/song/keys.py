"""How notes, keys and chords are spelt."""

from typing import NamedTuple

from .composition import Chord

_FIFTHS = "FCGDAEB"
_SIGNS = {-1: "♭", 0: "", 1: "♯"}


class Key(NamedTuple):
    tonic: int  # a pitch class
    minor: bool = False

    @property
    def shift(self) -> int:
        """Semitones above C major or A minor."""
        return (self.tonic + 3 * self.minor) % 12

    @property
    def fifths(self) -> int:
        """Sharps in the signature, or flats if negative."""
        return (self.shift * 7 + 5) % 12 - 5

    def spell(self, pitch: int) -> tuple[str, int]:
        """The letter and the semitones that it is raised by, as near the key as can be."""
        lowest = self.fifths - 3 + 2 * self.minor
        place = (pitch * 7 - lowest) % 12 + lowest + 1  # on the line of fifths, from F
        place -= 12 * (place >= 14) - 12 * (place < -7)  # no double sharps or flats
        return _FIFTHS[place % 7], place // 7

    def note_name(self, pitch: int) -> str:
        letter, raised = self.spell(pitch)
        return letter + _SIGNS[raised]

    def pitch_name(self, pitch: int) -> str:
        return f"{self.note_name(pitch)}{self.octave(pitch)}"

    def octave(self, pitch: int) -> int:
        return (pitch - self.spell(pitch)[1]) // 12 - 1

    def chord_name(self, chord: Chord) -> str:
        bass = f"/{self.note_name(chord.root + chord.bass)}" if chord.bass else ""
        return self.note_name(chord.root) + chord.quality + bass
