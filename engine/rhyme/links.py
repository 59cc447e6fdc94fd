"""Finds the rhymes that end in one line: at its end, inside it, and across several words.

Far more vowels match than listeners hear as rhyme. The chances here start from counts over MCFlow, Nat
Condit-Schultz's rap transcriptions: the share of word pairs with one stressed vowel that it labels a rhyme.
"""

from collections.abc import Sequence
from typing import NamedTuple

from .line import CLAUSE_END, INSIDE, LINE_END, HeardLine, Spot
from .score import Ear, Weights, rhyme_tail

REACH = 2  # lines

_HEARD = 0.3
_NEAR = 6  # words
_LONGEST = 6  # syllables on either side of the one that a rhyme is found by
_MOST_PARTNERS = 8  # for one spot in one line, which keeps an enormous line from taking quadratic time

# (perfect, vowel only)
_BOTH_END, _ONE_ENDS, _CLOSE, _APART = (0.95, 0.77), (0.66, 0.34), (0.58, 0.25), (0.50, 0.21)
_SEVERAL_VOWELS, _NEIGHBOURS_TOO = 0.60, 0.39
_FAMILY = 1.3  # times as likely as a vowel alone
_BY_DISTANCE = (1.1, 1.0, 0.85)
_USUAL = Weights()


class Link(NamedTuple):
    """`length` syllables from `start` rhyme with as many from `other`, in the line `back` lines earlier."""

    chance: float  # that a listener hears it
    start: int
    back: int
    other: int
    length: int


def find_links(ear: Ear, line: HeardLine, before: Sequence[HeardLine]) -> list[Link]:
    """The rhymes within `line`, and with the lines `before` it, which are given nearest first."""
    weights = ear.weights
    tastes = weights.perfect, weights.family / _USUAL.family, weights.assonance / _USUAL.assonance
    links = []
    for back, other in enumerate((line, *before)):
        if back and other.key == line.key:
            continue
        for vowels in line.spots.keys() & other.spots.keys():
            spots = other.spots[vowels]
            for count, spot in enumerate(line.spots[vowels]):
                for partner in (
                    spots[-_MOST_PARTNERS:] if back else spots[max(0, count - _MOST_PARTNERS) : count]
                ):
                    if partner.sound.text != spot.sound.text and (
                        link := _link(other, partner, line, spot, back, tastes)
                    ):
                        links.append(link)
    return links


def link_ends(ear: Ear, first: HeardLine, second: HeardLine, back: int) -> Link | None:
    """The syllables that carry the rhyme between two lines' ends. Words merely repeated carry none."""
    a, b = first.ending, second.ending
    depth = min(ear.depth(a, b), _LONGEST)
    if first.sounds[first.last].text == second.sounds[second.last].text:
        length = _furthest_new(first, len(a) - 1, second, len(b) - 1, -1, depth)
        return Link(1.0, len(b) - length, back, len(a) - length, length) if length else None
    tail_a, tail_b = (len(rhyme_tail(line.words[line.last].syllables)) for line in (first, second))
    if tail_a != tail_b and not depth and ear.same_vowel(a[-tail_a], b[-tail_b]):  # mind / grinding
        return Link(1.0, len(b) - tail_b, back, len(a) - tail_a, 1)
    length = max(
        min(tail_a, tail_b) if depth < max(tail_a, tail_b) else max(tail_a, tail_b),
        _furthest_new(first, len(a) - 1, second, len(b) - 1, -1, depth),
    )
    if depth < length and depth and not ear.same_vowel(a[-length], b[-length]) and tail_a != tail_b:
        length = depth
    return Link(1.0, len(b) - length, back, len(a) - length, length)


def _link(
    first: HeardLine, a: Spot, second: HeardLine, b: Spot, back: int, tastes: tuple[float, float, float]
) -> Link | None:
    if (a.sound.common or b.sound.common) and not (
        a.place == b.place == LINE_END and a.anchor.rime == b.anchor.rime
    ):
        return None
    room = _LONGEST if back else min(_LONGEST, b.at - a.at - 1)
    after = _run(first, a.at, second, b.at, 1, room)
    lead = _run(first, a.at, second, b.at, -1, room - after if not back else room)
    if b.sound.mandarin:
        chance = _mandarin_chance(first, a, second, b, lead) * tastes[0]
    else:
        chance = _english_chance(a, b, back, lead, after, tastes)
    if (chance := chance * _BY_DISTANCE[back]) < _HEARD:
        return None
    return Link(chance, b.at - lead, back, a.at - lead, lead + 1 + after)


def _english_chance(
    a: Spot, b: Spot, back: int, lead: int, after: int, tastes: tuple[float, float, float]
) -> float:
    if min(a.place, b.place) >= CLAUSE_END and max(a.place, b.place) == LINE_END:
        perfect, vowel_only = _BOTH_END
    elif LINE_END in (a.place, b.place) or a.place == b.place == CLAUSE_END:
        perfect, vowel_only = _ONE_ENDS
    else:
        perfect, vowel_only = _CLOSE if not back and b.word - a.word <= _NEAR else _APART
    if a.anchor.rime == b.anchor.rime:
        return perfect * tastes[0]
    if after and max(a.anchor.length, b.anchor.length) > 1:
        vowel_only = max(vowel_only, _SEVERAL_VOWELS)
    elif after or lead:
        vowel_only = max(vowel_only, _NEIGHBOURS_TOO)
    elif a.anchor.length != b.anchor.length:
        vowel_only *= 0.8
    if a.anchor.family == b.anchor.family:
        return min(perfect, vowel_only * _FAMILY) * tastes[1]
    return vowel_only * tastes[2]


def _mandarin_chance(first: HeardLine, a: Spot, second: HeardLine, b: Spot, lead: int) -> float:
    """There are no counts for Mandarin, so these follow the English table's shape."""
    if first.vowels[a.at] != second.vowels[b.at]:
        return 0.0
    if a.place != INSIDE and b.place != INSIDE:
        return _BOTH_END[1]
    if not lead:
        return 0.0
    if lead > 1 or a.place != INSIDE or b.place != INSIDE:
        return _SEVERAL_VOWELS
    tones = (first.syllables[a.at - i].reading[-1] == second.syllables[b.at - i].reading[-1] for i in (0, 1))
    return _NEIGHBOURS_TOO if all(tones) else _APART[1]


def _run(first: HeardLine, a: int, second: HeardLine, b: int, step: int, room: int) -> int:
    """How many syllables beside two that rhyme, going in the direction `step`, are part of the rhyme."""
    x, y = first.vowels, second.vowels
    room = min(room, a, b) if step < 0 else min(room, len(x) - a - 1, len(y) - b - 1)
    count = 0
    while count < room and (vowel := x[a + step * (count + 1)]) and vowel == y[b + step * (count + 1)]:
        count += 1
    if not count:
        return 0
    kept = _furthest_new(first, a + step, second, b + step, step, count)
    if step > 0:  # The rest of either word belongs to the rhyme, stressed or not.
        while kept < count and (
            first.owners[a + kept + 1] == first.owners[a] or second.owners[b + kept + 1] == second.owners[b]
        ):
            kept += 1
    return kept


def _furthest_new(first: HeardLine, a: int, second: HeardLine, b: int, step: int, count: int) -> int:
    """Of `count` matching syllables, how many lie up to the last stressed pair in two different, telling words."""
    for kept in range(count, 0, -1):
        i, j = a + step * (kept - 1), b + step * (kept - 1)
        x, y = first.sounds[first.owners[i]], second.sounds[second.owners[j]]
        telling = x.mandarin or not (x.common and y.common)
        stressed = first.syllables[i].stress and second.syllables[j].stress
        if x.text != y.text and telling and stressed and first.vowels[i] and second.vowels[j]:
            return kept
    return 0
