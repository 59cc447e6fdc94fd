"""Lines as the network reads them. Training and decoding both write through `Pen`, so they cannot differ.

A line is its beat frequency, its last words from right to left, a turn, and then the whole line in
reading order, which now knows where it must land:

    [MEDIUM] stone of [TURN] got a heart of stone [END]

With no turn the whole line runs from right to left, as in DeepRapper. Hints go before the line that they
are about: `[TOPIC] winter [END]`.
"""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from ..phonetics.syllable import Word
from .card import Order
from .vocabulary import Entry, Mark, Tokens, Vocabulary

Frequency = Literal["slow", "medium", "fast"]
FREQUENCY_MARKS: dict[Frequency, Mark] = {"slow": Mark.SLOW, "medium": Mark.MEDIUM, "fast": Mark.FAST}

TAIL_SYLLABLES = {"en": 1, "zh": 2}
"""The least that is written right to left before a turn: about one word."""

FEATURE_SIZES = {"vowel": 32, "position": 32, "line": 16, "left": 48}
_LEFT_ZERO = 9  # The count of syllables left goes negative while the ending is written for the second time.


class Step(NamedTuple):
    """One position of the network's input: a token, and the rows of the extra embeddings added to it."""

    token: int
    vowel: int = 0
    position: int = 0
    line: int = 0
    left: int = 0
    beat: int = 0  # 1 adds [BEAT] to this position: the word before it is on a beat


class Pen(NamedTuple):
    """Where the writing of a line stands."""

    line: int
    left: int  # syllables still to write
    position: int = 0  # words written since the line's start or its turn
    beat: bool = False  # the last word is on a beat, and no step has said so yet

    def step(self, token: int, word: Entry | None = None) -> Step:
        """The input for `token`, which completes `word` if there is one."""
        left = self.left - (len(word.syllables) if word else 0)
        return Step(
            token,
            word.vowel if word else 0,
            min(self.position + 1, FEATURE_SIZES["position"] - 1),
            min(self.line + 1, FEATURE_SIZES["line"] - 1),
            max(1, min(left + _LEFT_ZERO, FEATURE_SIZES["left"] - 1)),
            int(self.beat),
        )

    def spell(self, word: Entry, vocabulary: Vocabulary) -> list[Step]:
        """A word's steps. Its first tokens pass for any word that they spell, as they must in decoding."""
        steps = [
            self.within(word.tokens[:n], vocabulary.spelt(word.tokens[:n]))
            for n in range(1, len(word.tokens))
        ]
        return [*steps, self.within(word.tokens, word)]

    def within(self, tokens: Tokens, word: Entry | None) -> Step:
        """The step of the last of `tokens`, which open a word."""
        return (self if len(tokens) == 1 else self._replace(beat=False)).step(tokens[-1], word)

    def after(self, word: Entry, beat: bool) -> "Pen":
        return Pen(self.line, self.left - len(word.syllables), self.position + 1, beat)

    def turned(self) -> "Pen":
        return Pen(self.line, self.left)


class Script:
    """A growing sequence, with what a model should predict at each step."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.steps: list[Step] = []
        self.free: list[bool] = []  # the model chooses this step's token; it is not given
        self.beats: list[int] = []  # whether the word that ends at this step is on a beat; -1 if unknown
        self.lines = 0

    def mark(self, mark: Mark) -> None:
        if mark == Mark.START:
            self.lines = 0
        self._add(Step(mark))

    def hint(self, mark: Mark, words: Sequence[Entry]) -> None:
        for token in (mark, *(token for word in words for token in word.tokens), Mark.END):
            self._add(Step(token))

    def open_line(self, frequency: Frequency | None, syllables: int) -> Pen:
        pen = Pen(self.lines, syllables)
        self._add(pen.step(FREQUENCY_MARKS[frequency] if frequency else Mark.PLAIN))
        self.lines += 1
        return pen

    def line(
        self,
        words: Sequence[Entry],
        turn: int | None,
        *,
        frequency: Frequency | None = None,
        on_beat: Collection[int] | None = None,
        slack: int = 0,
    ) -> None:
        """Add a line that turns after `turn` words, or never. `on_beat` holds indices of `words`.

        `slack` misstates the syllable count, so that grammar and not arithmetic decides where a line lands.
        """
        pen = self.open_line(frequency, sum(len(word.syllables) for word in words) + slack)
        backward = range(len(words))[::-1]
        pen = self._words(pen, words, backward[:turn], on_beat)
        if turn is not None:
            self._add(pen.step(Mark.TURN))
            pen = self._words(pen.turned(), words, range(len(words)), on_beat)
        self._add(pen.step(Mark.END), free=True)

    def _words(self, pen: Pen, words: Sequence[Entry], order: range, on_beat: Collection[int] | None) -> Pen:
        for index in order:
            for step in pen.spell(words[index], self.vocabulary):
                self._add(step, free=True)
            if on_beat is not None and words[index].syllables:
                self.beats[-1] = int(index in on_beat)
            pen = pen.after(words[index], self.beats[-1] == 1)
        return pen

    def _add(self, step: Step, *, free: bool = False) -> None:
        self.steps.append(step)
        self.free.append(free)
        self.beats.append(-1)


def entries_of(
    text: str, words: Sequence[Word], vocabulary: Vocabulary, on_beat: Collection[int] = ()
) -> tuple[list[Entry], set[int]]:
    """A read line's entries, pauses in and ad-libs out, and which of them hold a syllable of `on_beat`."""
    entries: list[Entry] = []
    beats: set[int] = set()
    syllable = end = 0
    for word in words:
        if word.syllables and not word.adlib:
            gap = text[end : word.start]
            if entries and (gap if vocabulary.language == "zh" else set(gap) & set(",;:.!?—")):
                entries.append(vocabulary.pause)
            if any(syllable + i in on_beat for i in range(len(word.syllables))):
                beats.add(len(entries))
            entries.append(vocabulary.entry(word.text, word.syllables))
        syllable += len(word.syllables)
        end = word.end
    return entries, beats


def turns_for(order: Order, language: str) -> int | None:
    """The syllables after which a line turns, when it is written in `order`."""
    return {"rhyme-first": TAIL_SYLLABLES[language], "right-to-left": None, "left-to-right": 0}[order]


def turn_after(words: Sequence[Entry], syllables: int) -> int:
    """How many of the last words it takes to cover some syllables."""
    for count, word in enumerate(reversed(words)):
        if syllables <= 0:
            return count
        syllables -= len(word.syllables)
    return len(words)


def frequency_of(syllables: int, beats: float) -> Frequency:
    """DeepRapper's classes: under three, about three, or over three syllables to a beat."""
    rate = syllables / beats
    return "slow" if rate < 2.3 else "medium" if rate < 3.3 else "fast"
