"""Which lines of a stanza rhyme at their ends.

Lines with the same rime rhyme outright. A line left over then takes the best slant rhyme near it, helped by
the stanza's pattern. Two rhymes that are each complete stay apart, so day / late / way / fate is ABAB.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import chain, count
from string import ascii_uppercase

from .line import HeardLine

REACH = 8  # the furthest apart that two rhyming lines can be
MARGIN = 2 * REACH  # how far away a line can change another's mate

_SURE_REACH = 5  # further apart, two rhymes that are each complete are taken for a coincidence

# A slant rhyme is heard when the likeness of its ends, with the amounts for its place, comes to enough.
_ENOUGH = 0.5
_BY_DISTANCE = {1: 0.05, 2: 0.0, 3: -0.1, 4: -0.2}
_COMPLETES_PATTERN = 0.3  # two left-over lines, where the rhymes beside them call for another
_AMONG_RHYMES = 0.15
_MAY_BE_BALLAD = 0.05  # the first and third lines of a quatrain, which often do not rhyme
_CONTINUES_PATTERN = 0.25  # a left-over line joins a rhyme, as in ABABAB
_JOINS = -0.05
_AGAINST_PATTERN = -0.2  # the C of ABCB joins the Bs

Likeness = Callable[[HeardLine, HeardLine], float]


def find_mates(stanza: Sequence[HeardLine], likeness: Likeness) -> list[int]:
    """For each line, how many lines back the last one with its rhyme is, or 0 if there is none."""
    rhymes = _outright(stanza)
    counts = Counter(rhymes)
    alone = [counts[rhyme] == 1 for rhyme in rhymes]
    slants = [
        (index, _best_slant(stanza, index, rhymes, alone, likeness))
        for index in range(len(stanza))
        if alone[index]
    ]
    for index, partner in slants:
        _join(rhymes, index, partner)

    mates = []
    last: dict[int, int] = {}
    for index in range(len(stanza)):
        rhyme = _first(rhymes, index)
        mates.append(index - last.get(rhyme, index))
        last[rhyme] = index
    return mates


@lru_cache(maxsize=1024)  # Most stanzas have one of a few patterns.
def letter(mates: tuple[int, ...]) -> Sequence[str | None]:
    """A to Z, then A2 and so on, for each rhyme in a stanza. A line that rhymes with none has no letter."""
    answered = {index - mate for index, mate in enumerate(mates) if mate}
    unused = (name + suffix for suffix in chain([""], map(str, count(2))) for name in ascii_uppercase)
    letters: list[str | None] = []
    for index, mate in enumerate(mates):
        letters.append(letters[-mate] if mate else next(unused) if index in answered else None)
    return letters


def _outright(stanza: Sequence[HeardLine]) -> list[int]:
    """For each line, the first line that it rhymes with outright, which may be itself."""
    rhymes = list(range(len(stanza)))
    seen: dict[str, int] = {}
    near: set[int] = set()
    far = []
    for index, line in enumerate(stanza):
        endings = line.sounds[line.last].endings
        earlier = max([seen.get(ending, -REACH - 1) for ending in endings])
        for ending in endings:
            seen[ending] = index
        if index - earlier <= _SURE_REACH:
            _join(rhymes, index, earlier)
            near.update((index, earlier))
        elif index - earlier <= REACH:
            far.append((index, earlier))
    for pair in far:
        if not near.issuperset(pair):
            _join(rhymes, *pair)
    return [_first(rhymes, index) for index in range(len(stanza))]


def _best_slant(
    stanza: Sequence[HeardLine], index: int, rhymes: Sequence[int], alone: Sequence[bool], likeness: Likeness
) -> int:
    """The line that a left-over line should join, or its own index."""
    best, partner = _ENOUGH, index
    for distance, nearness in _BY_DISTANCE.items():
        for other in (index - distance, index + distance):
            if not 0 <= other < len(stanza):
                continue
            first, second = min(index, other), max(index, other)
            if score := likeness(stanza[first], stanza[second]):
                score += nearness + _pattern(rhymes, alone, first, second)
                if score > best:
                    best, partner = score, other
    return partner


def _pattern(rhymes: Sequence[int], alone: Sequence[bool], first: int, second: int) -> float:
    """What the outright rhymes around two lines say about their rhyming."""

    def rhyme(a: int, b: int) -> bool:
        return a >= 0 and b < len(rhymes) and rhymes[a] == rhymes[b]

    distance = second - first
    step = 2 if distance == 1 else 1
    follows, leads = rhyme(first - step, second - step), rhyme(first + step, second + step)
    if not (alone[first] and alone[second]):
        if distance == 1:
            return _AGAINST_PATTERN if rhyme(first - 1, second) or rhyme(first, second + 1) else _JOINS
        return _CONTINUES_PATTERN if (follows or leads) and not rhyme(first, first + 1) else _JOINS
    if distance == 2 and leads and not follows:
        return _MAY_BE_BALLAD
    nested = rhyme(first - 1, second + 1) or (distance == 3 and rhyme(first + 1, second - 1))
    if follows or leads or nested:
        return _COMPLETES_PATTERN
    return 0.0 if all(alone[max(0, first - 2) : second + 3]) else _AMONG_RHYMES


def _first(rhymes: list[int], index: int) -> int:
    while rhymes[index] != index:
        rhymes[index] = rhymes[rhymes[index]]
        index = rhymes[index]
    return index


def _join(rhymes: list[int], a: int, b: int) -> None:
    a, b = _first(rhymes, a), _first(rhymes, b)
    rhymes[max(a, b)] = min(a, b)
