"""Names the rhyme that each rhyming syllable belongs to.

A group is named for its sound and not for its place in the song, so no edit elsewhere can renumber it, and
its colour stays put. A stressed syllable's group is its vowel class: "AY", "ang", or "AA/R" for car. An
unstressed one's also names the stress that it follows, so the ends of city and pity are "IY/IH". Where
partners differ in sound, as love and move do, or 楼 and flow, the later takes the earlier's group.
"""

from collections.abc import Iterator, Sequence

from .line import HeardLine
from .links import Link
from .scheme import REACH

Groups = tuple[str | None, ...]
"""One item for each syllable of a line: None if it rhymes with nothing."""


def colour_of(group: str) -> str:
    """The vowel class whose colour a group wears."""
    return group.partition("/")[0]


def inherit(
    lines: Sequence[HeardLine | None], inherited: Sequence[dict[int, str]], index: int, links: Sequence[Link]
) -> dict[int, str]:
    """The syllables of `lines[index]` whose strongest partner gives them another group than their own."""
    taken: dict[int, str] = {}
    for _, start, back, other, length in links:
        line, partner = lines[index], lines[index - back]
        assert line and partner
        theirs = inherited[index - back] if back else taken
        for step in range(length):
            group = theirs.get(other + step) or _own_group(partner, other + step)
            if group != _own_group(line, start + step):
                taken[start + step] = group
            elif taken:
                taken.pop(start + step, None)
    return taken


def mark(
    lines: Sequence[HeardLine | None],
    links: Sequence[Sequence[Link]],
    inherited: Sequence[dict[int, str]],
    span: range,
) -> Iterator[Groups]:
    """The groups of each line in `span`."""
    rhymed: dict[int, set[int]] = {index: set() for index in span}
    for index in range(span.start, min(len(lines), span.stop + REACH)):
        for _, start, back, other, length in links[index]:
            if index in span:
                rhymed[index].update(range(start, start + length))
            if index - back in span:
                rhymed[index - back].update(range(other, other + length))
    for index, syllables in rhymed.items():
        if (line := lines[index]) is None:
            yield ()
            continue
        groups: list[str | None] = [None] * len(line.syllables)
        for at in syllables:
            groups[at] = inherited[index].get(at) or _own_group(line, at)
        yield tuple(groups)


def _own_group(line: HeardLine, at: int) -> str:
    if line.stands_out(at) or line.syllables[at].language == "zh":
        return line.vowels[at]
    stress = next((index for index in range(at - 1, max(-1, at - 4), -1) if line.stands_out(index)), at)
    return f"{line.vowels[at]}/{line.vowels[stress]}"
