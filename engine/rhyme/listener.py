"""Hears the rhymes of a whole song, and after an edit listens again only around it.

Each stage looks a fixed number of lines away: partners choose readings, line ends find their mates, syllables
link up, and linked syllables join groups. So an edit costs the same in a song of any length.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from ..phonetics.reader import Reader
from ..phonetics.syllable import Word
from . import links, readings, scheme
from .endings import Endings
from .groups import Groups, inherit, mark
from .line import HeardLine
from .links import Link
from .score import Ear
from .splice import Splice
from .words import Sound, sound_of

_MEMORY = 50_000

Passage = Sequence[HeardLine | None]
"""Lines in order, with None wherever a stanza ends."""


class Hearing(NamedTuple):
    """What was heard in a passage. Every list has an item for each of its lines, and is never changed."""

    typed: Passage
    lines: list[HeardLine | None]  # with the readings that partners chose
    mates: list[int]  # how far back the last line with the same end rhyme is, or 0
    links: list[tuple[Link, ...]]  # to the line itself and to earlier ones, weakest first
    inherited: list[dict[int, str]]
    groups: list[Groups]

    @classmethod
    def silence(cls) -> "Hearing":
        return cls([], [], [], [], [], [])


class Listener:
    def __init__(self, reader: Reader, ear: Ear) -> None:
        self.reader = reader
        self.ear = ear
        self._words: dict[tuple[str, ...], tuple[Sound, bool]] = {}
        self._endings = Endings(ear)
        self.read = lru_cache(_MEMORY)(self._read)
        self._reread = lru_cache(_MEMORY)(self._with_picks)
        self._links = lru_cache(_MEMORY)(self._find_links)

    def hear(self, typed: Passage, earlier: Hearing) -> tuple[Hearing, range]:
        """Hear `typed`, lines from `read`, reusing `earlier`. Also gives the lines that may now differ."""
        edit = Splice.between(earlier.typed, typed)
        now = Hearing(
            typed,
            edit.blank(earlier.lines, None),
            edit.blank(earlier.mates, 0),
            edit.blank(earlier.links, ()),
            edit.blank(earlier.inherited, {}),
            edit.blank(earlier.groups, ()),
        )
        span = _widen(typed, range(edit.start, edit.stop), readings.END_REACH)
        for start, stanza in _stanzas(typed, _widen(typed, span, readings.END_REACH)):
            for index, line in enumerate(stanza):
                if start + index in span:
                    picks = line.choices and readings.pick_readings(stanza, index)
                    now.lines[start + index] = self._reread(line, picks) if picks else line

        span = _widen(typed, span, scheme.MARGIN)
        for start, stanza in _stanzas(now.lines, _widen(typed, span, scheme.MARGIN)):
            for index, mate in enumerate(scheme.find_mates(stanza, self._endings.likeness)):
                if start + index in span:
                    now.mates[start + index] = mate
                    before = stanza[max(0, index - links.REACH) : index][::-1]
                    now.links[start + index] = self._links(stanza[index], stanza[index - mate], mate, *before)
        return now, _regroup(now, span)

    def _read(self, text: str, chosen: tuple[tuple[int, str], ...] = ()) -> HeardLine:
        words = self.reader.read(text, chosen)
        facts = [self._about(word) for word in words]
        line = HeardLine(text, words, [sound for sound, _ in facts])
        fixed = dict(chosen)
        for index, (sound, has_choices) in enumerate(facts):
            if has_choices and words[index].start not in fixed and (index == line.last or not sound.common):
                line.choices[index] = self._choices(words[index], sound)
        return line

    def _about(self, word: Word) -> tuple[Sound, bool]:
        """A word's sound, and whether a partner could change its rhyme."""
        key = (word.text, *[syllable.reading for syllable in word.syllables])
        if (facts := self._words.get(key)) is None:
            if len(self._words) > _MEMORY:
                self._words.clear()
            sound = sound_of(word, self.ear.scheme)
            # A character's reading belongs to the word it is in: 银行 is not to be bent to rhyme with 星.
            facts = self._words[key] = sound, not sound.mandarin and bool(self._choices(word, sound))
        return facts

    def _choices(self, word: Word, sound: Sound) -> list[tuple[Word, Sound]]:
        others = [other for other in self.reader.alternatives(word) if other.syllables != word.syllables]
        choices = [(other, sound_of(other, self.ear.scheme)) for other in others]
        return [choice for choice in choices if choice[1].endings[0] != sound.endings[0]]

    def _with_picks(self, line: HeardLine, picks: readings.Picks) -> HeardLine:
        words, sounds = list(line.words), list(line.sounds)
        for word, choice in picks:
            words[word], sounds[word] = line.choices[word][choice]
        return HeardLine(line.text, tuple(words), sounds)

    def _find_links(
        self, line: HeardLine, mate: HeardLine, back: int, *before: HeardLine
    ) -> tuple[Link, ...]:
        found = links.find_links(self.ear, line, before)
        if back and (link := links.link_ends(self.ear, mate, line, back)):
            found.append(link)
        return tuple(sorted(found))


def _regroup(now: Hearing, span: range) -> range:
    """Give groups to the lines that links in `span` can touch, and to later ones while groups keep changing."""
    index, stop = span.start, min(len(now.lines), span.stop + scheme.REACH)
    while index < stop:
        inherited = inherit(now.lines, now.inherited, index, now.links[index])
        if inherited != now.inherited[index]:
            now.inherited[index] = inherited
            stop = min(len(now.lines), max(stop, index + 1 + scheme.REACH))
        index += 1
    touched = range(_widen(now.lines, span, scheme.REACH).start, stop)
    for index, groups in zip(touched, mark(now.lines, now.links, now.inherited, touched), strict=True):
        if groups != now.groups[index]:
            now.groups[index] = groups
    return touched


def _widen(lines: Passage, span: range, margin: int) -> range:
    """`span` with up to `margin` more lines on each side, but none from beyond a stanza's end."""
    start, stop = span.start, span.stop
    while start > max(0, span.start - margin) and lines[start - 1]:
        start -= 1
    while stop < min(len(lines), span.stop + margin) and lines[stop]:
        stop += 1
    return range(start, stop)


def _stanzas(lines: Passage, span: range) -> Iterator[tuple[int, list[HeardLine]]]:
    """The stanzas, or parts of stanzas, in `span`, each with the index of its first line."""
    start = span.start
    for _, group in groupby(lines[span.start : span.stop], key=bool):
        run = list(group)
        if stanza := [line for line in run if line]:
            yield start, stanza
        start += len(run)
