"""What the writer wants looked up, judging by the caret, and where a chosen word then goes."""

from typing import NamedTuple

from ...engine.meaning.vocabulary import vocabulary
from ...engine.phonetics.syllable import Word
from ...engine.rhyme.dictionary.query import LONGEST_QUERY, Query, as_rhymed
from ...engine.song.analysis import Analysis, LineAnalysis

_SUBJECT_LINES = 6  # on each side of the caret
_LONGEST_WORD = 4  # in Mandarin characters


class Slot(NamedTuple):
    """The code points `start:end` of a line, which a chosen word takes the place of. It may be empty."""

    line: int
    start: int
    end: int

    def fitted(self, word: str, text: str) -> str:
        """`word` as it should be typed here in the line `text`: with spaces, and the old word's capitals."""
        before, old, after = text[: self.start], text[self.start : self.end], text[self.end :]
        if len(old) > 1 and old.isupper():
            word = word.upper()
        elif old[:1].isupper() and (old != "I" or not before.strip()):
            word = word[0].upper() + word[1:]
        if word.isascii():
            word = " " * _needs_space(before[-1:], ",.;:!?)'’") + word + " " * _needs_space(after[:1], "(")
        return word


class Focus(NamedTuple):
    query: Query | None
    slot: Slot
    source: int | None = None  # the other line that the query ends, when the caret's line is to rhyme with it


def focus_at(analysis: Analysis, caret: Slot, mode: str, *, typing: bool) -> Focus:
    """The selection or the word at the caret; or the ending that an unfinished line should rhyme with."""
    line, subject = analysis.lines[caret.line], subject_around(analysis, caret.line)
    selected = [word for word in line.words if word.start < caret.end and caret.start < word.end]
    words = selected if caret.start < caret.end else _word_at(line, caret.start)
    unfinished = typing and caret.start == len(line.text) and line.kind == "sung"
    if mode == "rhymes" and (not words or unfinished):
        target = analysis.rhyme_target(caret.line)
        if target is not None and not (words and _is_finished(line, analysis.lines[target])):
            model = analysis.lines[target]
            ending = max((word.end for word in model.words if not word.adlib), default=len(model.text))
            return Focus(_query(model, _word_at(model, ending), subject), caret, target)
    if not words:
        ends = [word.end for word in line.words if word.end <= caret.start]
        return Focus(_query(line, _word_at(line, ends[-1]) if ends else [], subject), caret)
    start = words[-1].end if mode == "alliteration" else words[0].start  # That joins a word, not ousts it.
    return Focus(_query(line, words, subject), Slot(caret.line, start, words[-1].end))


def subject_around(analysis: Analysis, index: int) -> str:
    near = analysis.lines[max(0, index - _SUBJECT_LINES) : index + _SUBJECT_LINES + 1]
    return "\n".join(
        [analysis.song.title, *(line.text[:LONGEST_QUERY] for line in near if line.kind == "sung")]
    )


def _is_finished(line: LineAnalysis, model: LineAnalysis) -> bool:
    """Whether a line has about its model's length, and rhymes with it."""
    return (
        line.scheme is not None
        and line.scheme == model.scheme
        and 4 * len(line.syllables) >= 3 * len(model.syllables)
    )


def _word_at(line: LineAnalysis, column: int) -> list[Word]:
    """The English word that touches `column`, or the characters of the Mandarin word that does."""
    touching = [word for word in line.words if word.start <= column <= word.end]
    if not touching or touching[-1].syllables[-1].language == "en" or len(touching[-1].text) > 1:
        return touching[-1:]
    at = touching[-1].start
    reach = range(max(0, at - 4 * _LONGEST_WORD), at + 4 * _LONGEST_WORD)
    words = vocabulary("zh")
    nearby = words.fold(line.text[reach.start : reach.stop])
    end = 0
    for word in words.split(nearby):
        start = nearby.index(word, end)
        end = start + len(word)
        if start <= at - reach.start < end:
            return [each for each in line.words if start <= each.start - reach.start < end]
    return touching[-1:]


def _query(line: LineAnalysis, words: list[Word], subject: str) -> Query | None:
    if not (syllables := as_rhymed(words)):
        return None
    return Query(line.text[words[0].start : words[-1].end][-LONGEST_QUERY:], syllables, subject)


def _needs_space(neighbour: str, punctuation: str) -> bool:
    return bool(neighbour) and ((neighbour.isascii() and neighbour.isalnum()) or neighbour in punctuation)
