"""Templates and textures extracted from the training pieces, and batches of them."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from .. import features
from ..features import GAPS, KEYS, MELODY_SIZES, SIXTEENTH, TICKS, Cadence, Harmony, Ints, Move, Template
from ..network import CONTEXT
from .pieces import Piece

LONGEST_PATTERN, _PATTERNS_EACH = 16, 400
_COLUMNS = {name: column for column, name in enumerate(MELODY_SIZES)}


def phrases_of(onsets: Ints) -> list[slice]:
    """A phrase ends on a note that is long for its song, once it has three notes."""
    spans = np.diff(onsets)
    stops = [0]
    for stop in np.flatnonzero(spans >= max(TICKS + 1, 2.4 * np.median(spans))) + 1:
        if stop - stops[-1] >= 3 or spans[stop - 1] >= 4 * TICKS:
            stops.append(int(stop))
    return [part for pair in pairwise([*stops, len(onsets)]) for part in _breaths(spans, *pair)]


def _breaths(spans: Ints, start: int, stop: int) -> list[slice]:
    """A phrase too long for one breath is cut after its longest note."""
    if stop - start <= LONGEST_PATTERN:
        return [slice(start, stop)]
    cut = start + 4 + int(spans[start + 3 : stop - 4].argmax())
    return _breaths(spans, start, cut) + _breaths(spans, cut, stop)


def moves_of(onsets: Ints, pitches: Ints, harmony: Harmony) -> Ints:
    """The pitch pattern of one phrase."""
    steps = np.diff(pitches)
    chordal = harmony.holds(onsets[1:], pitches[1:]) & harmony.holds(onsets[1:], pitches[:-1])
    kinds = {
        Move.REPEATED: steps == 0,
        Move.AUXILIARY: (abs(steps) <= 2) & (np.append(steps, 0)[1:] == -steps),
        Move.CONJUNCT: abs(steps) <= 2,
        Move.OTHER: abs(steps) > 7,
        Move.CHORDAL: chordal,
    }
    return np.append(Move.OTHER, np.select(list(kinds.values()), list(kinds), Move.DISJUNCT))


def template_of(piece: Piece) -> Template:
    onsets, pitches, harmony = piece.tune[:, 0], piece.pitches, piece.harmony
    # The centre is blurred, or it would give the pitches away.
    blur = np.repeat(np.random.default_rng(len(onsets)).normal(0, 1, len(onsets)), 24)[: len(onsets)]
    centres = np.convolve(np.pad(pitches, 14, "reflect"), np.ones(29) / 29, "valid") + blur
    template = Template(
        onsets, np.diff(onsets, append=onsets[-1] + 8 * TICKS), *np.zeros((6, len(onsets)), int)
    )
    for phrase in phrases_of(onsets):
        times = onsets[phrase]
        on_tonic = pitches[phrase][-1] % 12 == (9 if harmony.minor else 0)
        template.left[phrase] = np.arange(len(times))[::-1]
        template.moves[phrase] = moves_of(times, pitches[phrase], harmony)
        template.cadences[phrase] = Cadence.AUTHENTIC if on_tonic else Cadence.HALF
        template.centres[phrase] = round(centres[phrase].mean())
        lags = [bars * harmony.quarters * TICKS for bars in (2, 4, 1)]
        shares = [np.isin(times - lag, onsets[: phrase.start]).mean() for lag in lags]
        if max(shares) >= 0.8:
            earlier = times - lags[int(np.argmax(shares))]
            sources = (np.searchsorted(onsets, earlier, "right") - 1).clip(0, phrase.start - 1)
            template.echoes[phrase] = pitches[sources]
            template.same_chords[phrase] = harmony.at(earlier)[:, 0] == harmony.at(times)[:, 0]
    return template


def pitch_patterns(pieces: Sequence[Piece]) -> dict[str, np.ndarray]:
    """The paper's database: for each length of phrase, the patterns of some pop phrases."""
    found = defaultdict(set)
    for piece in pieces:
        if piece.harmony.pop:
            moves = template_of(piece).moves
            for phrase in phrases_of(piece.tune[:, 0]):
                found[phrase.stop - phrase.start].add((piece.name, *moves[phrase].tolist()))
    random, patterns = np.random.default_rng(0), {}
    for length in range(3, LONGEST_PATTERN + 1):
        rows = np.array([row[1:] for row in sorted(found[length])], np.uint8).reshape(-1, length)
        patterns[f"patterns.{length}"] = random.permutation(rows)[:_PATTERNS_EACH]
    return patterns


def melody_examples(piece: Piece) -> Ints:
    """A row for each note: its features, and then the pitch to predict."""
    rows = features.melody_rows(template_of(piece), piece.harmony, piece.pitches)
    return np.column_stack([rows, features.pitch_row(piece.pitches)])


def piano_examples(piece: Piece) -> Ints:
    """A row for each note, from the bass up: its features, and then the key and the gap to predict."""
    harmony, slots_in_bar = piece.harmony, piece.harmony.quarters * TICKS // SIXTEENTH
    bars = len(harmony.chords) // harmony.quarters
    notes = np.column_stack([(piece.piano[:, 0] + 1) // SIXTEENTH, piece.piano[:, 2]])
    slots, pitches = np.unique(notes[notes[:, 0] < bars * slots_in_bar], axis=0).T
    strokes = np.bincount(np.unique(slots) // slots_in_bar, minlength=bars)
    per_stroke = np.bincount(slots // slots_in_bar, minlength=bars) / strokes.clip(min=1)
    textures = np.column_stack([strokes, np.searchsorted((1.15, 1.6, 2.4), per_stroke)])
    setting = features.setting_rows(harmony, piece.key, piece.tune, textures)
    rows = features.hand_rows(setting, slots, features.shifted(slots), features.shifted(pitches))
    keys = pitches - features.piano_floors(harmony, piece.key, slots * SIXTEENTH)
    return np.column_stack([rows, keys.clip(0, KEYS - 1), np.diff(slots, append=2**20).clip(max=GAPS - 1)])


def batch(examples: Ints, seed: int, count: int) -> Ints:
    """(count, CONTEXT, columns): runs of notes from anywhere in `examples`."""
    starts = np.random.default_rng(seed).integers(len(examples) - CONTEXT, size=count)
    return examples[starts[:, None] + np.arange(CONTEXT)]


def with_less_help(rows: Ints) -> Ints:
    """Some sequences lose their pitch pattern or their echoes, so that the model can also do without."""
    rows[::4, :, [_COLUMNS["move"], _COLUMNS["next move"]]] = Move.UNKNOWN
    rows[::3, :, [_COLUMNS["echo"], _COLUMNS["sequence"]]] = 0
    return rows
