"""Everything that can be worked out from a song: syllables, rhymes and beats, kept up to date as it is edited."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, compress, count, islice
from operator import is_not
from typing import NamedTuple, overload

from ..flow.placement import Placement
from ..flow.verse import Placer, SungLine
from ..phonetics.reader import Reader
from ..phonetics.syllable import Syllable, Word
from ..rhyme import scheme
from ..rhyme.groups import Groups, colour_of
from ..rhyme.line import HeardLine
from ..rhyme.listener import Hearing, Listener
from ..rhyme.score import Ear, Kind
from ..rhyme.splice import Splice
from ..rhyme.target import called_for
from .song import Line, Song
from .text import LineKind, kind_of

_STANZAS_TO_FOLLOW = 8


class LineAnalysis(NamedTuple):
    kind: LineKind
    text: str
    words: tuple[Word, ...]
    syllables: tuple[Syllable, ...]
    groups: Groups  # each syllable's rhyme group, or None
    placement: Placement | None  # None if the line is not sung
    scheme: str | None  # the end rhyme's letter within its stanza
    start_beat: float  # the line's downbeat, in beats from the song's first

    @property
    def colours(self) -> tuple[str | None, ...]:
        """For each rhyming syllable, the vowel class whose colour it wears. It stays put through edits."""
        return tuple(group and colour_of(group) for group in self.groups)


class Partner(NamedTuple):
    """Syllables of the song's line `line` that rhyme with the syllables `own` of the line asked about."""

    line: int
    syllables: range
    own: range
    kind: Kind
    strength: float

    @property
    def depth(self) -> int:
        """1 for a single rhyme (单押), 2 for a double (双押), 3 for a triple (三押)."""
        return len(self.syllables)


class Density(NamedTuple):
    """Rhyming syllables among sung ones, leaving out ad-libs and lines that repeat an earlier line."""

    rhymed: int
    syllables: int

    @property
    def share(self) -> float:
        return self.rhymed / self.syllables if self.syllables else 0.0


class _Row(NamedTuple):
    """The part of a line's analysis that distant edits leave alone."""

    kind: LineKind
    heard: HeardLine | None
    groups: Groups = ()
    placement: Placement | None = None


class Analysis:
    """One song's analysis. It never changes, and what depends on the whole song is worked out when asked for."""

    def __init__(self, song: Song, rows: list[_Row], hearing: Hearing, places: list[int], ear: Ear) -> None:
        self.song = song
        self._rows = rows
        self._hearing = hearing
        self._places = places  # for each line of the hearing, its index in the song
        self._ear = ear

    @property
    def lines(self) -> Sequence[LineAnalysis]:
        """One for each line of the song, built as it is asked for."""
        return _Lines(self)

    def changed_since(self, earlier: "Analysis") -> list[int]:
        """The lines whose words, groups or placement may differ from those they had in `earlier`."""
        edit = Splice.between(earlier.song.lines, self.song.lines, _differ)
        before = edit.blank(earlier._rows, _Row("blank", None))
        return list(compress(count(), map(is_not, before, self._rows)))

    @property
    def beats(self) -> float:
        """The song's length."""
        return self._start_beats[-1]

    @cached_property
    def density(self) -> Density:
        firsts = {row.heard.key: row for row in reversed(self._rows) if row.heard}.values()
        return Density(
            sum([len(row.groups) - row.groups.count(None) for row in firsts]),
            sum([row.heard.length for row in firsts if row.heard]),
        )

    def partners(self, line: int, syllable: int) -> list[Partner]:
        """What a syllable rhymes with, strongest first."""
        if (index := self._heard_at(line)) is None:
            return []
        hearing, found = self._hearing, {}
        for later in range(index, min(len(hearing.lines), index + 2 * scheme.REACH + 1)):
            for link in hearing.links[later]:
                ends = [(later, link.start), (later - link.back, link.other)]
                for (here, own), (there, other) in (ends, ends[::-1]):
                    if here == index and own <= syllable < own + link.length:
                        runs = range(other, other + link.length), range(own, own + link.length)
                        found[there, other + syllable - own] = self._partner(here, there, *runs)
        return sorted(found.values(), key=lambda partner: (-partner.strength, partner.line))

    def rhyme_target(self, index: int) -> int | None:
        """The earlier line that one at `index` should rhyme with: as the scheme calls for, else the last sung."""
        lines, mates = self._hearing.lines, self._hearing.mates
        stop = bisect_left(self._places, index)
        stanzas = self._stanzas_before(stop)
        if (stanza := next(stanzas, None)) is None:
            return None
        back = 0
        if lines[stop - 1]:
            models = (mates[each.start : each.stop] for each in islice(stanzas, _STANZAS_TO_FOLLOW))
            back = called_for(mates[stanza.start : stanza.stop], models)
        return self._places[stanza.stop - (back or 1)]

    def _partner(self, here: int, there: int, theirs: range, own: range) -> Partner:
        runs = sorted([(here, own.start, own.stop), (there, theirs.start, theirs.stop)])
        first, second = (self.lines[self._places[at]].syllables[start:stop] for at, start, stop in runs)
        kind, strength = self._ear.name(first, second)
        return Partner(self._places[there], theirs, own, kind, strength)

    def _stanzas_before(self, stop: int) -> Iterator[range]:
        """The runs of sung lines in the hearing before `stop`, last first."""
        for end in reversed(self._stanza_ends[: bisect_left(self._stanza_ends, stop)]):
            if end + 1 < stop:
                yield range(end + 1, stop)
            stop = end

    def _heard_at(self, line: int) -> int | None:
        index = bisect_left(self._places, line)
        return index if index < len(self._places) and self._places[index] == line else None

    @cached_property
    def _stanza_ends(self) -> list[int]:
        return [-1, *[index for index, line in enumerate(self._hearing.lines) if line is None]]

    @cached_property
    def _letters(self) -> dict[int, list[str | None]]:
        """Each stanza's letters by the end of the stanza before it, filled in as stanzas are looked at."""
        return {}

    @cached_property
    def _start_beats(self) -> list[float]:
        return list(accumulate([row[3].beats if row[3] else 0 for row in self._rows], initial=0.0))

    def _scheme(self, line: int) -> str | None:
        if (index := self._heard_at(line)) is None or self._hearing.lines[index] is None:
            return None
        after = bisect_left(self._stanza_ends, index)
        start = self._stanza_ends[after - 1] + 1
        if start not in self._letters:
            stop = self._stanza_ends[after] if after < len(self._stanza_ends) else None
            self._letters[start] = scheme.letter(self._hearing.mates[start:stop])
        return self._letters[start][index - start]

    def _line(self, index: int) -> LineAnalysis:
        kind, heard, groups, placement = self._rows[index]
        words, syllables = (heard.words, heard.syllables) if heard else ((), ())
        text, start = self.song.lines[index].text, self._start_beats[index]
        return LineAnalysis(kind, text, words, syllables, groups, placement, self._scheme(index), start)


class _Lines(Sequence[LineAnalysis]):
    """An edit can shift every later line's letter and beat, so lines are not stored with them."""

    def __init__(self, analysis: Analysis) -> None:
        self._indices = range(len(analysis.song.lines))
        self._line = analysis._line

    def __len__(self) -> int:
        return len(self._indices)

    @overload
    def __getitem__(self, index: int) -> LineAnalysis: ...
    @overload
    def __getitem__(self, index: slice) -> list[LineAnalysis]: ...
    def __getitem__(self, index: int | slice) -> LineAnalysis | list[LineAnalysis]:
        if isinstance(index, slice):
            return list(map(self._line, self._indices[index]))
        return self._line(self._indices[index])


class Analyser:
    """Remembers the last song it saw, and works out only what the next one changes."""

    def __init__(self, reader: Reader | None = None, ear: Ear | None = None) -> None:
        self.reader = reader or Reader()
        self.ear = ear or Ear()
        self._listener = Listener(self.reader, self.ear)
        self._placer = Placer()
        self._typed: list[HeardLine | None] = []
        self._counts: list[bool] = []  # whether each line counts: it is sung, or it ends a stanza
        self._last = Analysis(Song(lines=()), [], Hearing.silence(), [], self.ear)

    def analyse(self, song: Song) -> Analysis:
        last = self._last
        edit = Splice.between(last.song.lines, song.lines, _differ)
        fresh = [self._read(line) for line in song.lines[edit.start : edit.stop]]
        typed = edit.apply(self._typed, [row.heard for row in fresh])
        counts = edit.apply(self._counts, [_counts(row) for row in fresh])
        places = list(compress(count(), counts))
        hearing, touched = self._listener.hear(list(compress(typed, counts)), last._hearing)

        rows = edit.apply(last._rows, fresh)
        renewed = range(
            bisect_left(places, edit.start), bisect_left(places, edit.stop)
        )  # A mark may be all that changed.
        for index in {*touched, *renewed}:
            row, heard, groups = rows[places[index]], hearing.lines[index], hearing.groups[index]
            if heard and (heard is not row.heard or groups != row.groups):
                rows[places[index]] = _Row("sung", heard, groups)
        stale = {*range(edit.start, edit.stop), *(places[index] for index in touched)}
        sung = {index: _sung(rows[index], song.lines[index]) for index in stale}
        for index, placement in self._placer.update(edit, sung, song.tempo.meter, song.groove).items():
            if placement != rows[index].placement:
                rows[index] = rows[index]._replace(placement=placement)
        self._typed, self._counts = typed, counts
        self._last = Analysis(song, rows, hearing, places, self.ear)
        return self._last

    def _read(self, line: Line) -> _Row:
        if (kind := kind_of(line.text)) != "sung":
            return _Row(kind, None)
        heard = self._listener.read(line.text, line.readings)
        return _Row(kind, heard, (None,) * len(heard.syllables))


def _differ(a: Line, b: Line) -> bool:
    return a is not b and a != b


def _counts(row: _Row) -> bool:
    """Notes and lines of ad-libs neither rhyme nor come between lines that do."""
    return row.heard.is_lead() if row.heard else row.kind != "note"


def _sung(row: _Row, line: Line) -> SungLine | None:
    return SungLine(row.heard.words, line.flow, frozenset(compress(count(), row.groups))) if row.heard else None
