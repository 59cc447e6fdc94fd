"""Several lines merged where their words agree, as TRAViz draws the variants of a text."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from ..phonetics.tokens import TOKEN


@dataclass(eq=False)
class Vertex:
    word: str
    lines: list[int] = field(default_factory=list)  # that pass through it


def variant_graph(lines: Sequence[str]) -> list[Vertex]:
    """The vertices in an order in which every line's words appear as written, so no edge points back."""
    order: list[Vertex] = []
    for number, line in enumerate(lines):
        words = _words(line)
        matcher = SequenceMatcher(None, [vertex.word for vertex in order], words, autojunk=False)
        merged: list[Vertex] = []
        for kind, start, stop, own_start, own_stop in matcher.get_opcodes():
            fresh = [] if kind == "equal" else list(map(Vertex, words[own_start:own_stop]))
            for vertex in order[start:stop] if kind == "equal" else fresh:
                vertex.lines.append(number)
            merged += order[start:stop] + fresh
        order = merged
    return order


def _words(line: str) -> list[str]:
    """Each Chinese character is one."""
    words: list[str] = []
    for token in TOKEN.finditer(line.replace("’", "'")):
        words += [token["word"].lower()] if token["word"] else token["han"] or ""
    return words
