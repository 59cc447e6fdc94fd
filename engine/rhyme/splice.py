"""Finding what an edit changed in a list, so that only that part is worked out again."""

from collections.abc import Sequence
from itertools import compress
from operator import is_not
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class Splice(NamedTuple):
    """The items `start:old_stop` of an old list became `start:stop` of a new one."""

    start: int
    old_stop: int
    stop: int

    @classmethod
    def between(cls, old: Sequence[T], new: Sequence[T]) -> "Splice":
        """The shortest splice that turns `old` into `new`."""
        shorter = min(len(old), len(new))
        start = _first_difference(old, new, shorter)
        same_end = _first_difference(old[::-1], new[::-1], shorter - start)
        return cls(start, len(old) - same_end, len(new) - same_end)

    def apply(self, old: list[T], items: Sequence[T]) -> list[T]:
        """A copy of `old` with `items` in place of the part that changed."""
        return [*old[: self.start], *items, *old[self.old_stop :]]

    def blank(self, old: list[T], filler: T) -> list[T]:
        return self.apply(old, [filler] * (self.stop - self.start))


def _first_difference(a: Sequence[T], b: Sequence[T], limit: int) -> int:
    """Most items are the very same objects, which are passed over without running any Python."""
    return next((index for index in compress(range(limit), map(is_not, a, b)) if a[index] != b[index]), limit)
