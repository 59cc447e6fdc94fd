"""Place a song's lines one after another, so that each takes the room that its neighbours leave."""

from collections.abc import Sequence, Set
from typing import NamedTuple

from ..phonetics.syllable import Word
from .cues import dangles
from .marks import NO_MARKS, PLAIN_GROOVE, FlowMarks, Groove
from .placement import MAX_PICKUP, Placement, Space, place
from .tempo import Meter

# Phrase-by-phrase lyrics next to never end a line on "the"; lyrics broken at bar lines do every few lines.
_CUT_SHARE, _CUT_LINES = 0.1, 2


class SungLine(NamedTuple):
    words: Sequence[Word]
    marks: FlowMarks = NO_MARKS
    rhymed: Set[int] = frozenset()


def cut_at_bars(dangling_lines: int, lines: int) -> bool:
    """Whether a writer breaks lines at bar lines, typing each pickup at the end of the line before."""
    return dangling_lines >= max(_CUT_LINES, _CUT_SHARE * lines)


def pickup_claimed(line: SungLine) -> float:
    """The beats before its downbeat that a line's pins need, and that the line before must give up."""
    if not line.marks.pins:
        return 0.0
    pin = min(line.marks.pins)
    earlier = sum(syllable.start < pin.offset for word in line.words for syllable in word.syllables)
    return min(max(earlier / 4 - pin.beat, 0.0), MAX_PICKUP) if pin.beat <= 0 else 0.0


def room_after(placement: Placement) -> float:
    """The beats that a line leaves free for the next line's pickup."""
    end = placement.onsets[-1] + placement.lengths[-1] if placement.onsets else 0.0
    return min(placement.beats - end, MAX_PICKUP)


def place_lines(
    lines: Sequence[SungLine], *, meter: Meter = "4/4", groove: Groove = PLAIN_GROOVE
) -> list[Placement]:
    cut = cut_at_bars(sum(dangles(line.words) for line in lines), len(lines))
    placements = []
    room = MAX_PICKUP
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        space = Space(room, pickup_claimed(following) if following else 0.0, cut)
        placement = place(
            line.words, meter=meter, groove=groove, marks=line.marks, rhymed=line.rhymed, space=space
        )
        placements.append(placement)
        room = room_after(placement)
    return placements
