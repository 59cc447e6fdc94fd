"""Hears the rhymes of a whole song, and after an edit listens again only around it.

Each stage looks a fixed number of lines away: partners choose readings, line ends find their mates, syllables
link up, and linked syllables join groups. So an edit costs the same in a song of any length.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from operator import attrgetter

from ..phonetics.reader import Reader
from ..phonetics.syllable import Word
from . import links, readings, scheme
from .endings import Endings
from .groups import inherit, mark
from .hearing import Hearing, Passage
from .line import HeardLine
from .links import Link
from .score import Ear
from .splice import Splice
from .words import Sound, sound_of

_REMEMBERED_LINES = 4096
_REMEMBERED_WORDS = 50_000
_READING = attrgetter("reading")


class Listener:
    def __init__(self, reader: Reader, ear: Ear) -> None:
        self.reader = reader
        self.ear = ear
        self._words: dict[tuple[str, ...], tuple[Sound, bool]] = {}
        self._endings = Endings(ear)
        self.read = lru_cache(_REMEMBERED_LINES)(self._read)
        self._reread = lru_cache(_REMEMBERED_LINES)(self._with_picks)
        self._links = lru_cache(_REMEMBERED_LINES)(self._find_links)

    def hear(self, typed: Passage, earlier: Hearing) -> tuple[Hearing, range]:
        """Hear `typed`, lines from `read`, reusing `earlier`. Also gives the lines that may now differ."""
        edit = Splice.between(earlier.typed, typed)
        now = earlier.spliced(edit, typed)
        span = _widen(typed, range(edit.start, edit.stop), readings.END_REACH)
        self._settle_readings(now, span)
        relinked = self._link(now, _widen(typed, span, scheme.MARGIN))
        return now, _regroup(now, range(min([span.start, *relinked]), max([span.stop - 1, *relinked]) + 1))

    def _settle_readings(self, now: Hearing, span: range) -> None:
        for start, stanza in _stanzas(now.typed, _widen(now.typed, span, readings.END_REACH)):
            for index, line in enumerate(stanza):
                if start + index in span:
                    picks = readings.pick_readings(stanza, index) if line.choices else ()
                    now.lines[start + index] = self._reread(line, picks) if picks else line

    def _link(self, now: Hearing, span: range) -> list[int]:
        """Find the mates and links of the lines in `span`, and return the lines whose links changed."""
        changed = []
        for start, stanza in _stanzas(now.lines, _widen(now.lines, span, scheme.MARGIN)):
            for index, mate in enumerate(scheme.find_mates(stanza, self._endings.likeness)):
                if (at := start + index) in span:
                    before = reversed(stanza[max(0, index - links.REACH) : index])
                    found = self._links(stanza[index], stanza[index - mate], mate, *before)
                    if found != now.links[at]:
                        changed.append(at)
                    now.mates[at], now.links[at] = mate, found
        return changed

    def _read(self, text: str, chosen: tuple[tuple[int, str], ...] = ()) -> HeardLine:
        words = self.reader.read(text, chosen)
        facts = [self._about(word) for word in words]
        line = HeardLine(text, words, [sound for sound, _ in facts])
        fixed = dict(chosen)
        for index, (sound, has_choices) in enumerate(facts):
            if has_choices and words[index].start not in fixed and (index == line.last or sound.prominence):
                line.choices[index] = self._choices(words[index], sound)
        return line

    def _about(self, word: Word) -> tuple[Sound, bool]:
        """A word's sound, and whether a partner could change its rhyme."""
        key = word.text, *map(_READING, word.syllables)
        if (facts := self._words.get(key)) is None:
            if len(self._words) > _REMEMBERED_WORDS:
                self._words.clear()
            sound = sound_of(word, self.ear.scheme)
            # A character's reading belongs to the word it is in: 银行 is not to be bent to rhyme with 星.
            facts = self._words[key] = sound, not sound.mandarin and bool(self._choices(word, sound))
        return facts

    def _choices(self, word: Word, sound: Sound) -> list[tuple[Word, Sound]]:
        others = [other for other in self.reader.alternatives(word) if other.syllables != word.syllables]
        choices = [(other, sound_of(other, self.ear.scheme)) for other in others]
        return [choice for choice in choices if choice[1].rime != sound.rime]

    def _with_picks(self, line: HeardLine, picks: readings.Picks) -> HeardLine:
        words, sounds = list(line.words), list(line.sounds)
        for word, choice in picks:
            words[word], sounds[word] = line.choices[word][choice]
        return HeardLine(line.text, tuple(words), sounds)

    def _find_links(
        self, line: HeardLine, mate: HeardLine, back: int, *before: HeardLine
    ) -> tuple[Link, ...]:
        found = links.find_links(self.ear.weights, line, before)
        if back and (link := links.link_ends(self.ear, mate, line, back)):
            found.append(link)
        return tuple(sorted(found))


def _regroup(now: Hearing, span: range) -> range:
    """Group the lines that links in `span` can touch, and later ones for as long as groups change."""
    index, stop = span.start, min(len(now.lines), span.stop + scheme.REACH)
    while index < stop:
        inherited = inherit(now.lines, now.inherited, index, now.links[index])
        if inherited != now.inherited[index]:
            now.inherited[index] = inherited
            stop = min(len(now.lines), max(stop, index + 1 + scheme.REACH))
        index += 1
    touched = range(_widen(now.lines, span, scheme.REACH).start, stop)
    now.groups[touched.start : touched.stop] = mark(now.lines, now.links, now.inherited, touched)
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
