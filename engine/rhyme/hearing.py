"""The rhymes heard in a song, and the questions that can be asked about them."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, pairwise

from . import scheme
from .groups import Groups
from .line import HeardLine
from .links import Link
from .splice import Splice
from .target import called_for

_STANZAS_TO_FOLLOW = 8

Passage = Sequence[HeardLine | None]
"""Lines in order, with None wherever a stanza ends."""


@dataclass
class Hearing:
    """Each list has an item for every line of a passage. Once the listener has filled them, none changes."""

    typed: Passage = ()
    lines: list[HeardLine | None] = field(default_factory=list)  # with the readings that partners chose
    mates: list[int] = field(default_factory=list)  # lines back to the last with the same end rhyme, or 0
    links: list[tuple[Link, ...]] = field(default_factory=list)  # to this line and earlier, weakest first
    inherited: list[dict[int, str]] = field(default_factory=list)
    groups: list[Groups] = field(default_factory=list)
    _letters: dict[range, Sequence[str | None]] = field(default_factory=dict)  # of the stanzas looked at

    def spliced(self, edit: Splice, typed: Passage) -> "Hearing":
        """A copy for the passage `typed`, with nothing yet heard in the edited lines."""
        return Hearing(
            typed,
            edit.blank(self.lines, None),
            edit.blank(self.mates, 0),
            edit.blank(self.links, ()),
            edit.blank(self.inherited, {}),
            edit.blank(self.groups, ()),
        )

    def letter(self, index: int) -> str | None:
        """The letter of a line's end rhyme within its stanza."""
        if self.lines[index] is None:
            return None
        after = bisect_left(self._breaks, index)
        stanza = range(self._breaks[after - 1] + 1, self._breaks[after])
        if stanza not in self._letters:
            self._letters[stanza] = scheme.letter(tuple(self.mates[stanza.start : stanza.stop]))
        return self._letters[stanza][index - stanza.start]

    def letters(self) -> list[str | None]:
        """Every line's letter."""
        found: list[str | None] = []
        for before, after in pairwise(self._breaks):
            found += (*scheme.letter(tuple(self.mates[before + 1 : after])), None)
        return found[:-1]

    def partners(self, index: int, syllable: int) -> list[tuple[range, int, range]]:
        """Each rhyme that a syllable is in: its own run of syllables, the other line, and the run there."""
        found = {}
        for later in range(index, min(len(self.lines), index + scheme.REACH + 1)):
            for _, start, back, other, length in self.links[later]:
                ends = [(later, range(start, start + length)), (later - back, range(other, other + length))]
                for (here, own), (there, theirs) in (ends, ends[::-1]):
                    if here == index and syllable in own:  # Of two links to one syllable the stronger stays.
                        found[there, theirs[own.index(syllable)]] = own, there, theirs
        return list(found.values())

    def target(self, index: int) -> int | None:
        """The line that one at `index` should rhyme with: as the scheme calls for, else the last sung."""
        stanzas = self._stanzas_before(index)
        if (stanza := next(stanzas, None)) is None:
            return None
        back = 0
        if stanza.stop == index:
            models = (self.mates[each.start : each.stop] for each in islice(stanzas, _STANZAS_TO_FOLLOW))
            back = called_for(self.mates[stanza.start : stanza.stop], models)
        return stanza.stop - (back or 1)

    def _stanzas_before(self, stop: int) -> Iterator[range]:
        """The runs of sung lines before `stop`, last first."""
        for end in reversed(self._breaks[: bisect_left(self._breaks, stop)]):
            if end + 1 < stop:
                yield range(end + 1, stop)
            stop = end

    @cached_property
    def _breaks(self) -> list[int]:
        return [-1, *[index for index, line in enumerate(self.lines) if line is None], len(self.lines)]
