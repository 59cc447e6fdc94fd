"""Finding what an edit changed in a list, so that only that part is worked out again."""

from collections.abc import Callable, Sequence
from itertools import compress, count
from operator import is_not
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")


class Splice(NamedTuple):
    """The items `start:old_stop` of an old list became `start:stop` of a new one."""

    start: int
    old_stop: int
    stop: int

    @classmethod
    def between(
        cls, old: Sequence[T], new: Sequence[T], differ: Callable[[Any, Any], Any] = is_not
    ) -> "Splice":
        shorter = min(len(old), len(new))
        start = next(compress(count(), map(differ, old, new)), shorter)
        same_end = next(
            compress(range(shorter - start), map(differ, reversed(old), reversed(new))), shorter - start
        )
        return cls(start, len(old) - same_end, len(new) - same_end)

    def apply(self, old: list[T], items: Sequence[T]) -> list[T]:
        """A copy of `old` with `items` in place of the part that changed."""
        return [*old[: self.start], *items, *old[self.old_stop :]]

    def blank(self, old: list[T], filler: T) -> list[T]:
        return self.apply(old, [filler] * (self.stop - self.start))
