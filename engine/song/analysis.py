"""What can be worked out from a song (syllables, rhymes and beats), kept up to date as it is edited."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, compress, count
from typing import NamedTuple, overload

from ..flow.placement import Placement
from ..flow.verse import Placer, SungLine
from ..phonetics.reader import Reader
from ..phonetics.syllable import Syllable, Word
from ..rhyme.groups import Groups, colour_of
from ..rhyme.hearing import Hearing
from ..rhyme.line import HeardLine
from ..rhyme.listener import Listener
from ..rhyme.score import Ear, Kind
from ..rhyme.splice import Splice
from .song import Line, Song
from .text import LineKind, kind_of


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
    heard: HeardLine | None = None
    groups: Groups = ()


class Analysis:
    """One song's analysis, which never changes. What depends on the whole song is found when asked for."""

    def __init__(
        self,
        song: Song,
        rows: list[_Row],
        placements: list[Placement | None],
        hearing: Hearing,
        places: list[int],
        ear: Ear,
    ) -> None:
        self.song = song
        self._rows = rows
        self.placements = placements  # each line's, and quicker than going through `lines`
        self._hearing = hearing
        self._places = places  # for each line of the hearing, its index in the song
        self._ear = ear

    @property
    def lines(self) -> Sequence[LineAnalysis]:
        """One for each line of the song."""
        return _Lines(self)

    @property
    def beats(self) -> float:
        """The song's length."""
        return self._start_beats[-1]

    @cached_property
    def density(self) -> Density:
        firsts = {heard.key: (heard.length, groups) for _, heard, groups in reversed(self._rows) if heard}
        rhymed = sum([len(groups) - groups.count(None) for _, groups in firsts.values()])
        return Density(rhymed, sum([length for length, _ in firsts.values()]))

    def partners(self, line: int, syllable: int) -> list[Partner]:
        """What a syllable rhymes with, strongest first."""
        if (index := self._heard_at(line)) is None:
            return []
        found = [
            self._partner(line, own, self._places[there], theirs)
            for own, there, theirs in self._hearing.partners(index, syllable)
        ]
        return sorted(found, key=lambda partner: (-partner.strength, partner.line))

    def rhyme_target(self, index: int) -> int | None:
        """The earlier line that one at `index` should rhyme with: as the scheme says, else the last sung."""
        target = self._hearing.target(bisect_left(self._places, index))
        return None if target is None else self._places[target]

    def _partner(self, line: int, own: range, other: int, theirs: range) -> Partner:
        runs = sorted([(line, own.start, own.stop), (other, theirs.start, theirs.stop)])
        rhyme = self._ear.compare(*(self._line(at).syllables[start:stop] for at, start, stop in runs))
        if rhyme is None:  # Only the eye or tradition joins them.
            return Partner(other, theirs, own, "consonance", self._ear.weights.consonance / 2)
        return Partner(other, theirs, own, rhyme.kind, rhyme.strength)

    def _heard_at(self, line: int) -> int | None:
        index = bisect_left(self._places, line)
        return index if index < len(self._places) and self._places[index] == line else None

    @cached_property
    def _start_beats(self) -> list[float]:
        return list(accumulate([each.beats if each else 0 for each in self.placements], initial=0.0))

    @cached_property
    def _every_line(self) -> list[LineAnalysis]:
        """Several times as fast as making them one by one."""
        letters = dict(zip(self._places, self._hearing.letters(), strict=True))
        columns = zip(self._rows, self.song.lines, self.placements, self._start_beats, count(), strict=False)
        return [
            _line_analysis(row, line.text, placement, letters.get(index), beat)
            for row, line, placement, beat, index in columns
        ]

    def _line(self, index: int) -> LineAnalysis:
        letter = None if (at := self._heard_at(index)) is None else self._hearing.letter(at)
        text, placement = self.song.lines[index].text, self.placements[index]
        return _line_analysis(self._rows[index], text, placement, letter, self._start_beats[index])


def _line_analysis(
    row: _Row, text: str, placement: Placement | None, letter: str | None, start_beat: float
) -> LineAnalysis:
    kind, heard, groups = row
    words, syllables = (heard.words, heard.syllables) if heard else ((), ())
    return LineAnalysis(kind, text, words, syllables, groups, placement, letter, start_beat)


class _Lines(Sequence[LineAnalysis]):
    """An edit can shift every later line's letter and beat, so lines are not stored with them."""

    def __init__(self, analysis: Analysis) -> None:
        self._indices = range(len(analysis.song.lines))
        self._analysis, self._line = analysis, analysis._line

    def __iter__(self) -> Iterator[LineAnalysis]:
        return iter(self._analysis._every_line)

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
        self._counts: list[bool] = []
        self._last = Analysis(Song(lines=()), [], [], Hearing(), [], self.ear)

    def analyse(self, song: Song) -> Analysis:
        last = self._last
        edit = Splice.between(last.song.lines, song.lines)
        fresh = [self._read(line) for line in song.lines[edit.start : edit.stop]]
        self._typed = edit.apply(self._typed, [row.heard for row in fresh])
        self._counts = edit.apply(self._counts, list(map(_counts, fresh)))
        places = list(compress(count(), self._counts))
        hearing, touched = self._listener.hear(list(compress(self._typed, self._counts)), last._hearing)

        rows = edit.apply(last._rows, fresh)
        changed = set(range(edit.start, edit.stop))
        # An edited line may sound as it did, and so be untouched, when only its marks are new.
        for index in {*touched, *range(bisect_left(places, edit.start), bisect_left(places, edit.stop))}:
            row = _Row("sung", hearing.lines[index], hearing.groups[index])
            if row.heard and row != rows[places[index]]:
                rows[places[index]] = row
                changed.add(places[index])

        placements = edit.blank(last.placements, None)
        sung = {index: _sung(rows[index], song.lines[index]) for index in changed}
        for index, placement in self._placer.update(edit, sung, song.tempo.meter, song.groove).items():
            placements[index] = placement
        self._last = Analysis(song, rows, placements, hearing, places, self.ear)
        return self._last

    def _read(self, line: Line) -> _Row:
        if (kind := kind_of(line.text)) != "sung":
            return _Row(kind)
        heard = self._listener.read(line.text, line.readings)
        return _Row(kind, heard, (None,) * len(heard.syllables))


def _counts(row: _Row) -> bool:
    """Whether a line rhymes or ends a stanza. Notes and lines of ad-libs do neither, and are passed over."""
    return bool(row.heard.key) if row.heard else row.kind != "note"


def _sung(row: _Row, line: Line) -> SungLine | None:
    if row.heard is None:
        return None
    return SungLine(row.heard.words, line.flow, frozenset(compress(count(), row.groups)))
