"""A writer's changes to one line's flow. Each method returns the line's new marks."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from ..phonetics.syllable import Syllable
from .marks import FlowMarks, Pin
from .placement import MAX_PICKUP, Placement, syllable_at


class FlowEditor:
    """Beats given to it are as performed, from the line's downbeat, and snap to `1 / divisions` of a step."""

    def __init__(
        self, syllables: Sequence[Syllable], marks: FlowMarks, placement: Placement, divisions: int = 1
    ) -> None:
        self._syllables, self._marks, self._placement = syllables, marks, placement
        self._swing = placement.swing
        self._written = [round(self._swing.written(onset), 9) for onset in placement.onsets]
        # A crowded line already has gaps under a step, and must be editable at that grain.
        self._per_beat = placement.swing.steps
        shortest = min((after - before for before, after in pairwise(self._written)), default=1)
        while len(syllables) > placement.beats * self._per_beat and shortest * self._per_beat < 0.99:
            self._per_beat *= 2
        self._per_beat *= divisions
        by_index = ((syllable_at(syllables, pin.offset, pin.part), pin) for pin in marks.pins)
        self._pins = {
            index: pin for index, pin in by_index if index in placement.pinned and index is not None
        }

    def move(self, index: int, beat: float) -> FlowMarks:
        """Pin a syllable as near `beat` as its line and the pins on either side allow."""
        slot = round(self._swing.written(beat) * self._per_beat)
        first, last = self._limits(index)
        if first > last:
            return self._marks
        length = self._pins[index].length if index in self._pins else None
        return self._with({index: self._pin(index, min(max(slot, first), last) / self._per_beat, length)})

    def nudge(self, index: int, slots: int) -> FlowMarks:
        return self.move(index, self._swing.performed(self._written[index] + slots / self._per_beat))

    def stretch(self, index: int, end: float) -> FlowMarks:
        """Hold a syllable until `end`, pushing those after it along."""
        onset = self._written[index]
        until = min(round(self._swing.written(end) * self._per_beat), self._limits(index)[1] + 1)
        return self._with(
            {index: self._pin(index, onset, max(until / self._per_beat - onset, 1 / self._per_beat))}
        )

    def lengthen(self, index: int, slots: int) -> FlowMarks:
        end = self._swing.written(self._placement.onsets[index] + self._placement.lengths[index])
        return self.stretch(index, self._swing.performed(end + slots / self._per_beat))

    def toggle_pin(self, index: int) -> FlowMarks:
        return self._with({index: None if index in self._pins else self._pin(index, self._written[index])})

    def tap(self, beats: Iterable[float]) -> FlowMarks:
        """Pin the first syllables to tapped beats, one each, and free the rest."""
        pins, earliest = [], round(-MAX_PICKUP * self._per_beat)
        for index, beat in zip(range(len(self._syllables)), beats, strict=False):
            latest = round(self._placement.beats * self._per_beat) - len(self._syllables) + index
            slot = max(min(round(self._swing.written(beat) * self._per_beat), latest), earliest)
            pins.append(self._pin(index, slot / self._per_beat))
            earliest = slot + 1
        return replace(self._marks, pins=tuple(pins))

    def _limits(self, index: int) -> tuple[int, int]:
        """The first and last slots that leave one for each syllable between this and the nearest fences."""
        fences = {at: pin.beat for at, pin in self._pins.items() if at != index}
        fences |= {-1: -MAX_PICKUP - 1 / self._per_beat, len(self._syllables): self._placement.beats}
        left, right = max(at for at in fences if at < index), min(at for at in fences if at > index)
        return (
            round(fences[left] * self._per_beat) + index - left,
            round(fences[right] * self._per_beat) - (right - index),
        )

    def _pin(self, index: int, beat: float, length: float | None = None) -> Pin:
        offset = self._syllables[index].start
        return Pin(
            offset, beat, length, sum(syllable.start == offset for syllable in self._syllables[:index])
        )

    def _with(self, changes: dict[int, Pin | None]) -> FlowMarks:
        pins = sorted((self._pins | changes).items())
        return replace(self._marks, pins=tuple(pin for _, pin in pins if pin))
