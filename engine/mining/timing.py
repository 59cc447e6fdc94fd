"""Turns letters' frames into the lines of a performance, with a start and an end for each syllable."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

import numpy as np

from .alignment import LEAD_S, Placed
from .evidence import Curve, Evidence, smooth
from .frames import FPS
from .performance import SungLine, syllables_at
from .sheet import Sheet
from .spelling import spell

_FADED = 1.6  # how far the voice's log power falls before a held syllable is over: 7 dB
_LONGEST_HOLD = 2 * FPS
_SYLLABLE_S = 0.25
_CHORUS = re.compile("chorus|hook|refrain|副歌", re.IGNORECASE)
_JOINED = 5  # frames. A shorter gap before the next syllable is no rest.


def sung_lines(sheet: Sheet, placed: Sequence[Placed], evidence: Evidence) -> Iterator[SungLine]:
    """Every row of the sheet in its place, and each repeat as a stanza where it is sung."""
    level, row, end_s = smooth(evidence.power, 5), 0, 0.0
    last: Placed | None = None
    for at, line in enumerate(placed):
        lyric = sheet.lyrics[line.number]
        joined = last is not None and line.number == last.number + 1 and not lyric.opens_stanza
        upto = lyric.row if not line.repeat else row if joined else _past_reminder(sheet, row)
        above = [SungLine(each.text) for each in sheet.rows[row:upto]]
        yield from [SungLine("")] if last and not above and not joined else above
        row, last = upto + (not line.repeat), line
        firsts = spell(lyric.words).firsts
        stop = next((each.frames[0] for each in placed[at + 1 :] if each.frames), evidence.frames)
        if line.frames:
            starts_s, ends_s = _spans(line.frames, firsts, stop, level)
        else:  # It waits just before the next line, for the user to say whether it is sung.
            stop_s = max(_seconds(stop), end_s)
            start_s = max(end_s, stop_s - _SYLLABLE_S * len(firsts))
            starts_s = ends_s = np.linspace(start_s, stop_s, len(firsts), endpoint=False).tolist()
        end_s = ends_s[-1]
        typed, syllables = sheet.rows[lyric.row], syllables_at(lyric.words, starts_s, ends_s)
        confidence = 1.0 if lyric.may_be_title and not line.frames else line.confidence
        yield SungLine(typed.text, syllables, confidence, line.repeat, bool(line.frames), typed.readings)
    yield from (SungLine(each.text) for each in sheet.rows[row:])


def _past_reminder(sheet: Sheet, row: int) -> int:
    """The row after a `[Chorus]` that comes next and has no words of its own, or else `row`."""
    sung = {lyric.row for lyric in sheet.lyrics}
    for at in takewhile(lambda at: at not in sung, range(row, len(sheet.rows))):
        if _CHORUS.search(sheet.rows[at].text) and at + 1 not in sung:
            return at + 1
    return row


def _spans(
    frames: Sequence[int], firsts: Sequence[int], stop: int, level: Curve
) -> tuple[list[float], list[float]]:
    """A syllable lasts past its last letter for as long as the voice holds up."""
    starts, ends = [frames[first] for first in firsts], []
    for start, following, after in zip(starts, [*starts[1:], stop], [*firsts[1:], len(frames)], strict=True):
        last = min(frames[after - 1] + 1, following)
        faded = level[last : min(following, last + _LONGEST_HOLD)] < level[start : last + 3].max() - _FADED
        end = last + int(np.append(faded, True).argmax())
        ends.append(following if following - end < _JOINED else end)
    return list(map(_seconds, starts)), list(map(_seconds, ends))


def _seconds(frame: int) -> float:
    return max(frame / FPS - LEAD_S, 0.0)
