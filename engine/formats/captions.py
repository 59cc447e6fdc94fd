"""What the readers of timed lyrics return, and what their files have in common."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ..song.edits import clean_text
from ..song.song import Song
from ..song.text import kind_of

# LRC, SRT and MIDI lyrics cannot escape their own markup. This invisible character breaks it up instead.
_JOINER = "\u2060"


class Caption(NamedTuple):
    """A line and when it starts. One with no text is a stanza break."""

    start_s: float
    text: str
    words: tuple[tuple[int, float], ...] = ()  # (offset in `text`, seconds), where the file times words


class Captions(NamedTuple):
    title: str
    lines: tuple[Caption, ...]  # in the order that they are sung

    def song(self) -> Song:
        return Song.from_text("\n".join(line.text for line in self.lines), self.title)


def tidy(lines: Sequence[Caption]) -> tuple[Caption, ...]:
    """Drop the empty lines that part no stanzas, such as those of a file that has one after every line."""
    kept = [line for before, line in pairwise([Caption(0, ""), *lines]) if line.text or before.text]
    if kept and not kept[-1].text:
        kept.pop()
    sung = [line for line in kept if kind_of(line.text) == "sung"]
    written = [line for line in kept if line.text]
    return tuple(written if len(kept) - len(written) > 0.75 * (len(sung) - 1) else kept)


def one_line(text: str) -> str:
    """`text` without anything that would end a line or that a file format forbids."""
    return re.sub("[\n\ufffe\uffff]", " ", clean_text(text))


def shield(text: str, markup: re.Pattern[str]) -> str:
    """`markup` matches the first character of anything in `text` that a reader would take for its own."""
    return markup.sub(rf"\g<0>{_JOINER}", text)


def unshield(text: str) -> str:
    return text.replace(_JOINER, "")


def clock(fields: Sequence[str], fraction: str | None) -> float:
    """The seconds in hours, minutes and seconds, or the last of them, and the digits after the point."""
    whole = sum(int(field) * 60**power for power, field in enumerate(reversed(fields)))
    return whole + float(f"0.{fraction or 0}")
