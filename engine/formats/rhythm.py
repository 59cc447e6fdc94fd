"""Turns onsets and lengths into written rhythm: note values, dots, ties, tuplets and rests."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

_SPLITS = (1, 2, 3, 4, 5, 6, 7, 8, 12, 16, 24, 32, 48, 64)  # the ways that a beat may be divided
_NEAR = 1 / 100  # of a beat: closer than this to a division counts as on it
_EIGHTH = Fraction(1, 2)


class Figure(NamedTuple):
    """One written note or rest. Lengths are in quarter notes."""

    note: int | None  # the index of the span that it sounds, or None for a rest
    length: Fraction
    value: Fraction  # as written, without its dot
    dotted: bool
    tuplet: tuple[int, int] | None  # so many in the time of so many


def notate(
    spans: Sequence[tuple[float, float]], beats: range, *, compound: bool
) -> Iterator[tuple[int, list[Figure]]]:
    """The figures of each beat. `spans` are (onset, end) in beats, in order. A compound beat is dotted.

    No figure crosses a beat, so every bar adds up and every tuplet is whole. Spans that are closer together
    than the finest division get one figure, which is the last one's.
    """
    inside = defaultdict(list)
    for index, (onset, end) in enumerate(spans):
        first = math.floor(onset + _NEAR / 2)
        for beat in range(first, max(first + 1, math.ceil(end - _NEAR / 2))):
            inside[beat].append((index, max(onset - beat, 0.0), min(end - beat, 1.0)))
    for beat in beats:
        yield beat, list(_beat(inside[beat], compound))


def joined(
    beats: Sequence[tuple[int, list[Figure]]], bar: int, marked: Set[int]
) -> list[tuple[int, list[Figure]]]:
    """Long notes and rests as one figure, in the first of their beats. None runs into a `marked` beat."""
    out: list[tuple[int, list[Figure]]] = []
    for beat, figures in beats:
        start, before = next(((at, each) for at, each in reversed(out) if each), (beat, []))
        if len(before) == 1 and before[0].length >= 1 and figures and beat % bar and beat not in marked:
            held, more = before[0], figures[0]
            length = held.length + more.length
            plain = Fraction(1 << max(int(length).bit_length() - 1, 0))
            whole_beats = len(figures) == 1 or (held.note is not None and length == Fraction(3, 2))
            hides_middle = bar == 4 and start % bar == 1 and (held.note is None or len(figures) > 1)
            writable = length in (plain, plain * 3 / 2) and not more.tuplet
            if held.note == more.note and whole_beats and writable and not hides_middle:
                before[0], figures = (
                    held._replace(length=length, value=plain, dotted=length != plain),
                    figures[1:],
                )
        out.append((beat, list(figures)))
    return out


def _beat(spans: list[tuple[int, float, float]], compound: bool) -> Iterator[Figure]:
    split = next((split for split in _SPLITS if _fits(spans, split)), _SPLITS[-1])
    changes: dict[int, int | None] = {0: None}
    for index, onset, end in spans:
        start = min(round(onset * split), split - 1)
        changes[start] = index
        changes.setdefault(max(round(end * split), start + 1), None)
    edges = sorted({*changes, split})
    for start, stop in pairwise(edges):
        yield from _figures(changes[start], stop - start, split, compound)


def _fits(spans: list[tuple[int, float, float]], split: int) -> bool:
    starts = {min(round(onset * split), split - 1) for _, onset, _ in spans}
    errors = (abs(time - round(time * split) / split) for span in spans for time in span[1:])
    return len(starts) == len(spans) and all(error < _NEAR for error in errors)


def _figures(note: int | None, slots: int, split: int, compound: bool) -> Iterator[Figure]:
    if compound and split == 1:
        slots = split = 3
    doublings = max(0, (split // 3 if compound else split).bit_length() - 1)
    normal = (3 if compound else 1) << doublings
    step = (_EIGHTH if compound else Fraction(1)) / (1 << doublings)
    tuplet = None if split == normal else (split, normal)
    while slots:
        plain = 1 << slots.bit_length() - 1
        dotted = plain > 1 and slots >= plain * 3 // 2
        taken = plain * 3 // 2 if dotted else plain
        yield Figure(note, taken * step * normal / split, plain * step, dotted, tuplet)
        slots -= taken
