"""Which lines to play, given where the caret is."""

from collections.abc import Sequence

from ..song.song import Line
from ..song.text import kind_of


def line_at(lines: Sequence[Line], caret: int) -> int | None:
    """The sung line that the caret stands for: its own, the one under a heading, or the one just written."""
    before = (index for index in range(caret, -1, -1) if kind_of(lines[index].text) == "sung")
    after = (index for index in range(caret, len(lines)) if kind_of(lines[index].text) == "sung")
    first, second = (after, before) if kind_of(lines[caret].text) == "heading" else (before, after)
    return next(first, next(second, None))


def section_at(lines: Sequence[Line], line: int) -> range:
    """From the heading above `line` to the next, or its stanza if no heading is above it."""
    headed = any(kind_of(above.text) == "heading" for above in lines[: line + 1])
    fences = ("heading",) if headed else ("heading", "blank")
    start = next((index for index in range(line, -1, -1) if kind_of(lines[index].text) in fences), 0)
    stop = next(
        (index for index in range(line + 1, len(lines)) if kind_of(lines[index].text) in fences), None
    )
    return range(start, len(lines) if stop is None else stop)
