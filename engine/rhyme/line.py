"""One sung line, laid out so that its rhymes are quick to find."""

from collections.abc import Sequence
from typing import NamedTuple

from ..phonetics.syllable import Syllable, Word
from .words import Anchor, Sound

INSIDE, CLAUSE_END, LINE_END = range(3)

_PAUSES = frozenset(",;:.!?/—–…，、；：。！？")
_SHORTEST_BACKING_LINE = 4  # different words


class Spot(NamedTuple):
    """A place in a line where a rhyme could be."""

    at: int  # among the line's syllables
    word: int
    sound: Sound
    anchor: Anchor
    place: int  # INSIDE, CLAUSE_END or LINE_END


class HeardLine:
    """Compared and hashed by identity, which lets the stages of detection cache their work cheaply."""

    def __init__(self, text: str, words: tuple[Word, ...], sounds: Sequence[Sound]) -> None:
        self.text = text
        self.words = words
        self.sounds = sounds
        self.choices: dict[int, list[tuple[Word, Sound]]] = {}  # other readings, by word
        self.syllables = tuple([syllable for word in words for syllable in word.syllables])
        self.vowels: list[str] = []  # by syllable; empty for an ad-lib's, which match nothing
        self.owners: list[int] = []  # each syllable's word
        self.spots: dict[str, list[Spot]] = {}  # by the vowels that a partner must share
        self.mandarin_ends: list[Spot] = []  # where an English word could rhyme with a character
        self.ending: Sequence[Syllable] = ()  # the last run of syllables with no ad-lib in it
        self.stop = 0  # the index of the syllable after those
        lead = _lead_words(words, sounds)
        self.last = lead[-1] if lead else -1  # the word that takes the line's rhyme, if any does
        self.key = " ".join([sounds[index].text for index in lead])  # equal in lines that repeat
        self._lay_out(lead)
        self.length = len(self.vowels) - self.vowels.count("")  # in syllables, without ad-libs

    def stands_out(self, at: int) -> bool:
        """Whether a syllable is stressed, and not in an ad-lib or a word that passes unnoticed."""
        word = self.owners[at]
        noticed = self.sounds[word].prominence or self.sounds[word].mandarin or word == self.last
        return bool(noticed and self.syllables[at].stress and self.vowels[at])

    def _lay_out(self, lead: Sequence[int]) -> None:
        vowels, owners, leading = self.vowels, self.owners, set(lead)
        ends, after_adlib = (self.last, _bearer(lead, self.sounds)), 0
        for index, sound in enumerate(self.sounds):
            start = len(vowels)
            owners += [index] * len(sound.vowels)
            if index not in leading:
                vowels += [""] * len(sound.vowels)
                after_adlib = len(vowels)
                continue
            vowels += sound.vowels
            if index in ends:
                self._add_spots(index, start, LINE_END)
                self.ending, self.stop = self.syllables[after_adlib : len(vowels)], len(vowels)
            elif sound.prominence:
                self._add_spots(index, start, CLAUSE_END if self._pauses_after(index) else INSIDE)

    def _add_spots(self, index: int, start: int, place: int) -> None:
        sound = self.sounds[index]
        for anchor in sound.anchors:
            own_place = place if anchor is sound.anchors[-1] else INSIDE
            spot = Spot(start + anchor.at, index, sound, anchor, own_place)
            if not sound.mandarin or place != INSIDE:
                self.spots.setdefault(sound.vowels[anchor.at], []).append(spot)
            if sound.mandarin and place != INSIDE:
                self.mandarin_ends.append(spot)
            if sound.mandarin and index and self.sounds[index - 1].prominence and self.vowels[start - 1]:
                # One character matches another by chance all the time, so inside a line it takes two.
                self.spots.setdefault(f"{self.sounds[index - 1].rime}+{sound.rime}", []).append(spot)

    def _pauses_after(self, index: int) -> bool:
        word = self.words[index]
        mark = self.text[word.end : word.end + 1]
        if mark.isspace() and self.sounds[index].mandarin:  # Mandarin lyrics part their clauses with a space.
            return self.sounds[index + 1].mandarin
        return mark in _PAUSES


def _lead_words(words: Sequence[Word], sounds: Sequence[Sound]) -> list[int]:
    """The words that may rhyme: all but the ad-libs, unless a whole line of words is in brackets."""
    lead = [index for index, word in enumerate(words) if not word.adlib]
    if not lead and len({sound.text for sound in sounds}) >= _SHORTEST_BACKING_LINE:
        return list(range(len(words)))
    return lead


def _bearer(lead: Sequence[int], sounds: Sequence[Sound]) -> int:
    """The last word that does not merely lean on the one before it."""
    return next((index for index in reversed(lead[-3:]) if not sounds[index].leans), -1)
