"""Joins timed syllables into lines, and finds where lines end in files that do not say."""

import math
import statistics
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ..phonetics.tokens import HAN_CHARACTER
from .captions import Caption, one_line

_USUAL, _LONGEST = 8, 24  # pieces in a line
_STOPS = dict.fromkeys(".!?;:。！？；", 2.0) | dict.fromkeys(",—–，、", 1.2)
_CLOSERS = " \"'”’)）"


class Piece(NamedTuple):
    """A syllable or a word, with the spaces around it."""

    text: str
    start: float
    end: float
    held: bool = False  # it only carries on the piece before


def spaced(text: str) -> str:
    """A word, ready to have the next put after it. Chinese takes no space."""
    return text if HAN_CHARACTER.search(text.rstrip("，。！？；：、")[-1:]) else f"{text} "


def caption_of(pieces: Sequence[Piece]) -> Caption:
    text, words = "", []
    for piece in pieces:
        letters = one_line(piece.text)
        letters = letters.lstrip() if not text or text[-1] == " " else letters
        if not piece.held and any(map(str.isalnum, letters)):
            words.append((len(text) + len(letters) - len(letters.lstrip()), piece.start))
        text += letters
    return Caption(pieces[0].start, text.rstrip(), tuple(words))


def phrases(pieces: Sequence[Piece]) -> list[Sequence[Piece]]:
    """Lines of a usual length that end at punctuation, rests and long notes, or before a capital."""
    steps = [after.start - before.start for before, after in pairwise(pieces)]
    step = max(statistics.median(steps or [1]), 1e-3)
    worth = [*(_as_line_end(before, after, step) for before, after in pairwise(pieces)), 0.0]
    best = [(0.0, 0)]  # for each count of pieces: the score of their best lines, and where the last starts
    for stop in range(1, len(pieces) + 1):
        best.append(
            max(
                (best[start][0] + worth[stop - 1] - 1.5 * math.log((stop - start) / _USUAL) ** 2, start)
                for start in range(max(stop - _LONGEST, 0), stop)
            )
        )
    lines, stop = [], len(pieces)
    while stop:
        lines.append(pieces[best[stop][1] : stop])
        stop = best[stop][1]
    return lines[::-1]


def _as_line_end(before: Piece, after: Piece, step: float) -> float:
    if before.text[-1:].isascii() and not before.text.endswith(" "):
        return -100.0
    word = after.text.lstrip("\"'“‘(")
    capital = word[:1].isupper() and not word[1:2].isupper() and word[1:2] not in (" ", "'", "’")
    wait = math.log2(min(max((after.start - before.start) / step, 0.5), 8))
    rest = min(max(after.start - before.end, 0) / step, 4)
    return _STOPS.get(before.text.rstrip(_CLOSERS)[-1:], 0) + 2 * capital + 0.8 * wait + 0.6 * rest - 2
