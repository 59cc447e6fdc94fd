"""From a place in a song to a request: which lines are its context, and which one it rhymes with."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import dropwhile, islice
from typing import Literal

from ..phonetics.reader import language_of
from ..phonetics.syllable import Language
from ..song.analysis import Analysis
from ..song.edits import Position, excerpt, splice
from ..song.song import Line, Song
from .request import Request

Task = Literal["next", "finish", "lead-up", "replace"]
"""A new line after this one (on it, if it is blank); its rest; its lead-up; another in its place."""

_LINES_OF_CONTEXT = 16
_UNFINISHED = 0.6  # A line with at most this share of its partner's syllables is taken to be only begun.


def likely_task(analysis: Analysis, index: int) -> Task:
    """What a writer whose caret is at the end of line `index` most probably wants."""
    if not is_sung(analysis, index) or is_sung(analysis, index + 1):
        return "next"
    partner = analysis.rhyme_target(index)
    expected = 6 if partner is None else len(analysis.lines[partner].syllables)
    return "finish" if len(analysis.lines[index].syllables) <= _UNFINISHED * expected else "next"


def is_new_line(analysis: Analysis, index: int, task: Task) -> bool:
    """Whether the answer goes on a new line after `index`, and not in its place."""
    kind = analysis.lines[index].kind
    return kind != "blank" and (task == "next" or kind != "sung")


def request_at(analysis: Analysis, index: int, task: Task, wishes: Request) -> Request:
    """`wishes`, with all that the song says about line `index` filled in."""
    song = analysis.song
    typed = song.lines[index].text if is_sung(analysis, index) else ""
    place = index + is_new_line(analysis, index, task)
    after = song.lines[index + 1] if is_sung(analysis, index + 1) else None
    target = analysis.rhyme_target(place)
    return replace(
        wishes,
        before=_before(analysis, place),
        after=after,
        rhyme_with=wishes.rhyme_with or (after if target is None else song.lines[target]),
        meter=song.tempo.meter,
        groove=song.groove,
        opening=typed if task == "finish" else wishes.opening,
        ending=typed if task == "lead-up" else wishes.ending,
    )


def language_wanted(request: Request) -> Language:
    """That of the writer's own words in the line, else of the nearest line."""
    near = (request.rhyme_with, *request.before[::-1], request.after)
    texts = (
        request.opening + request.ending,
        *(line.text for line in near if line),
        request.word,
        request.topic,
    )
    return language_of(next(filter(str.strip, texts), "a"))


def is_sung(analysis: Analysis, index: int) -> bool:
    return 0 <= index < len(analysis.song.lines) and bool(analysis.lines[index].syllables)


def _before(analysis: Analysis, place: int) -> tuple[Line, ...]:
    """The last sung lines, with one blank line wherever a stanza ends."""
    lines: list[Line] = []
    for index in islice(reversed(range(place)), 20 * _LINES_OF_CONTEXT):
        if is_sung(analysis, index):
            lines.append(Line(analysis.song.lines[index].text, analysis.song.lines[index].readings))
        elif analysis.lines[index].kind in ("blank", "heading") and (not lines or lines[-1].text):
            lines.append(Line(""))
        if len(lines) == _LINES_OF_CONTEXT:
            break
    return tuple(dropwhile(lambda line: not line.text, reversed(lines)))


def answered(analysis: Analysis, index: int, task: Task, lines: Sequence[Line]) -> tuple[Song, int]:
    """The song with the model's `lines` in it, and the index of the last. Typed words keep their marks."""
    song, typed = analysis.song, analysis.song.lines[index].text
    start, end = Position(index, 0), Position(index, len(typed))
    if is_new_line(analysis, index, task):
        start, lines = end, (Line(""), *lines)
    elif task == "finish" and is_sung(analysis, index):
        start, lines = end, _part(lines[0], len(typed), len(lines[0].text))
    elif task == "lead-up" and is_sung(analysis, index):
        end = Position(index, len(typed) - len(typed.lstrip()))
        lines = _part(lines[0], 0, len(lines[0].text) - len(typed.strip()))
    return splice(song, start, end, lines), index + len(lines) - 1


def _part(line: Line, start: int, end: int) -> tuple[Line, ...]:
    return excerpt(Song(lines=(line,)), Position(0, start), Position(0, end))
