"""Songs to training batches. A batch depends on its seed alone, so a resumed run sees the same ones."""

import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor
from wordfreq import get_frequency_dict

from ..flow.placement import place
from ..phonetics.reader import Reader
from ..phonetics.syllable import syllables_of
from ..song.song import Line, Song
from .sequence import TAIL_SYLLABLES, Frequency, Script, entries_of, frequency_of, turn_after
from .vocabulary import Entry, Mark, Vocabulary

WINDOW = 128  # steps in a training sequence, and so the most that a prompt and its line should take
IGNORED = -1
Turns = dict[int | None, float]
"""How often a line turns after each number of syllables; None is never."""


@dataclass(frozen=True)
class Source:
    """Texts of one kind. A song is made from one only when it is drawn, as there may be a million."""

    size: int
    song: Callable[[int], Song]
    beats: bool = True  # False for prose, which has none

    @classmethod
    def of(cls, songs: Sequence[Song]) -> "Source":
        return cls(len(songs), songs.__getitem__)

    def lines(self) -> Iterable[str]:
        return (line.text for index in range(self.size) for line in self.song(index).lines if line.text)


class Batch(NamedTuple):
    steps: Tensor  # (B, T, 6)
    targets: Tensor  # (B, T) the next token's output column
    beats: Tensor  # (B, T) 1 where the word just read is on a beat


class ReadLine(NamedTuple):
    words: list[Entry]
    on_beat: set[int] | None
    frequency: Frequency | None


def read_line(line: Line, song: Song, vocabulary: Vocabulary, reader: Reader, beats: bool = True) -> ReadLine:
    """Readings are taken here, in reading order, before anything is reversed."""
    words = reader.read(line.text, line.readings)
    if not beats or not words:
        return ReadLine(entries_of(line.text, words, vocabulary)[0], None, None)
    placement = place(words, meter=song.tempo.meter, groove=song.groove, marks=line.flow)
    entries, on_beat = entries_of(line.text, words, vocabulary, placement.on_beat)
    return ReadLine(entries, on_beat, frequency_of(len(syllables_of(words)), placement.beats))


class Examples:
    def __init__(
        self, vocabulary: Vocabulary, reader: Reader, mix: Sequence[tuple[Source, float]], turns: Turns
    ) -> None:
        self.vocabulary, self._reader, self._turns = vocabulary, reader, turns
        self._sources, self._shares = zip(*mix, strict=True)

    def batch(self, seed: str, rows: int) -> Batch:
        chance = random.Random(seed)
        scripts = [Script(self.vocabulary) for _ in range(rows)]
        for script in scripts:
            source = chance.choices(self._sources, self._shares)[0]
            while len(script.steps) <= WINDOW:
                self._add_passage(script, source, chance)
        return to_batch(scripts, WINDOW)

    def _add_passage(self, script: Script, source: Source, chance: random.Random) -> None:
        """Some lines that follow one another, mostly from the top of a stanza, as a writer's opening is."""
        song = source.song(chance.randrange(source.size))
        tops = [
            i for i, line in enumerate(song.lines) if line.text and (i == 0 or not song.lines[i - 1].text)
        ]
        start = chance.choice(tops) if tops and chance.random() < 0.6 else chance.randrange(len(song.lines))
        lines = [
            read_line(line, song, self.vocabulary, self._reader, source.beats)
            for line in song.lines[start : start + chance.randint(4, 10)]
        ]
        script.mark(Mark.START)
        for index, line in enumerate(lines):
            if len(script.steps) > WINDOW:
                return
            if not line.words:
                if script.lines:
                    script.mark(Mark.STANZA)
                continue
            if source.beats:
                line = self._hinted(script, song, line, lines[index + 1 : index + 3], chance)
            depth = chance.choices(list(self._turns), list(self._turns.values()))[0]
            script.line(
                line.words,
                None if depth is None else turn_after(line.words, depth),
                frequency=line.frequency,
                on_beat=line.on_beat,
                slack=chance.choices((-1, 0, 1), (1, 3, 1))[0],
            )

    def _hinted(
        self, script: Script, song: Song, line: ReadLine, later: Sequence[ReadLine], chance: random.Random
    ) -> ReadLine:
        """Now and then give a line one of the hints that a writer can give. Returns what is left of it."""
        kind = chance.choices((None, Mark.TOPIC, Mark.WORD, Mark.BEGUN, Mark.NEXT), (76, 7, 6, 7, 4))[0]
        if kind == Mark.TOPIC:
            title = read_line(Line(song.title), song, self.vocabulary, self._reader, beats=False).words
            near = [phrase for other in (line, line, *later) for phrase in self._subjects(other.words)]
            script.hint(kind, chance.choice([title, *near] if title else near or [line.words[-1:]]))
        elif kind == Mark.WORD and (subjects := self._subjects(line.words)):
            script.hint(kind, chance.choice(subjects))
        elif kind == Mark.NEXT and later and later[0].words:
            script.hint(kind, later[0].words)
        elif kind == Mark.BEGUN and len(line.words) > 3:
            cut = chance.randint(1, len(line.words) - 2)
            script.hint(kind, line.words[:cut])
            return ReadLine(line.words[cut:], {i - cut for i in line.on_beat or ()}, line.frequency)
        return line

    def _subjects(self, words: list[Entry]) -> list[list[Entry]]:
        """The content words of a line. In Mandarin these are pairs of characters."""
        language = self.vocabulary.language
        size = TAIL_SYLLABLES[language]
        spans = [words[i : i + size] for i in range(len(words) - size + 1)]
        known = get_frequency_dict(language)
        return [span for span in spans if 0 < known.get(self.vocabulary.join(span).lower(), 0) < 3e-4]


def to_batch(scripts: Sequence[Script], length: int) -> Batch:
    """Scripts cut or padded to `length` steps."""
    batch = Batch(
        torch.zeros(len(scripts), length, 6, dtype=torch.long),
        torch.full((len(scripts), length), IGNORED),
        torch.full((len(scripts), length), IGNORED),
    )
    for row, script in enumerate(scripts):
        columns = script.vocabulary.columns
        chosen = zip(script.steps[1 : length + 1], script.free[1 : length + 1], strict=True)
        targets = [columns.get(step.token, IGNORED) if free else IGNORED for step, free in chosen]
        parts = map(torch.tensor, (script.steps[:length], targets, script.beats[:length]))
        for tensor, values in zip(batch, parts, strict=True):
            tensor[row, : len(values)] = values
    return batch
