"""Finds the rhymes that end in one line: at its end, inside it, and across several words.

Far more vowels match than listeners hear as rhyme. The chances here start from counts over MCFlow, Nat
Condit-Schultz's rap transcriptions: the share of word pairs with one stressed vowel that it labels a rhyme.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .line import CLAUSE_END, INSIDE, LINE_END, HeardLine, Spot
from .score import Ear, Weights

REACH = 2  # lines

_HEARD = 0.27  # Colouring a pair pays once its chance passes about half the F-score to be had.
_NEAR = 6  # words
_LONGEST = 6  # syllables on either side of the one that a rhyme is found by
_MOST_PARTNERS = 8  # for one spot in one line, which keeps an enormous line from taking quadratic time

# (perfect, vowel only)
_BOTH_END, _ONE_ENDS, _CLOSE, _APART = (0.95, 0.77), (0.66, 0.34), (0.58, 0.25), (0.50, 0.21)
_SEVERAL_VOWELS, _NEIGHBOURS_TOO = 0.60, 0.39
_FAMILY = 1.3  # times as likely as a vowel alone
_UNEVEN = 0.8  # and so for words with more syllables after one's stress than the other's
_COMMON_AT_END = 0.55  # the prominence that ending a line gives to a word such as "me"
_BY_DISTANCE = (1.1, 1.0, 0.85)


class Link(NamedTuple):
    """`length` syllables from `start` rhyme with as many from `other`, in the line `back` lines earlier."""

    chance: float  # that a listener hears it
    start: int
    back: int
    other: int
    length: int


def find_links(weights: Weights, line: HeardLine, before: Sequence[HeardLine]) -> list[Link]:
    """The rhymes within `line`, and with the lines `before` it, which are given nearest first."""
    links = []
    for back, other in enumerate((line, *before)):
        if back and other.key == line.key:
            continue
        for partner, spot in _candidates(other, line, back):
            if link := _link(weights, other, partner, line, spot, back):
                links.append(link)
        if other.mandarin_ends or line.mandarin_ends:
            links += _across_languages(weights, other, line, back)
    return links


def link_ends(ear: Ear, first: HeardLine, second: HeardLine, back: int) -> Link | None:
    """The syllables that carry the rhyme between two lines' ends. Words merely repeated carry none."""
    a, b = first.ending, second.ending
    x, y = first.sounds[first.last], second.sounds[second.last]
    tail_a, tail_b = x.anchors[-1].length, y.anchors[-1].length
    depth = ear.depth(a[-_LONGEST:], b[-_LONGEST:])
    length = _furthest_new(first, first.stop - 1, second, second.stop - 1, -1, depth)
    if x.text == y.text:
        return Link(1.0, second.stop - length, back, first.stop - length, length) if length else None
    if depth >= max(tail_a, tail_b):
        length = max(length, tail_a, tail_b)
    elif ear.same_vowel(a[-tail_a], b[-tail_b]):  # mind / grinding
        return Link(1.0, second.stop - tail_b, back, first.stop - tail_a, 1)
    else:  # heaven / given, or free / memory
        length = 2 if tail_a == tail_b == 2 else 1
    return Link(1.0, second.stop - length, back, first.stop - length, length)


def _candidates(first: HeardLine, second: HeardLine, back: int) -> list[tuple[Spot, Spot]]:
    """Pairs of spots with one vowel, the earlier first."""
    if back:
        return [
            (partner, spot)
            for vowel, spots in second.spots.items()
            if vowel in first.spots
            for partner in first.spots[vowel][-_MOST_PARTNERS:]
            for spot in spots
        ]
    return [
        (partner, spots[index])
        for spots in second.spots.values()
        for index in range(1, len(spots))
        for partner in spots[max(0, index - _MOST_PARTNERS) : index]
    ]


def _link(weights: Weights, first: HeardLine, a: Spot, second: HeardLine, b: Spot, back: int) -> Link | None:
    if a.sound.text == b.sound.text:
        return None
    room = _LONGEST if back else min(_LONGEST, b.at - a.at - 1)  # A run must not reach its own partner.
    after = _run(first, a.at, second, b.at, 1, room)
    lead = _run(first, a.at, second, b.at, -1, room if back else room - after)
    if b.sound.mandarin:
        chance = _mandarin_chance(first, a, second, b, lead) * weights.perfect
    else:
        neighbours = bool(lead or after) or _neighbours_match(first, a.word, second, b.word)
        chance = _english_chance(weights, a, b, back, after, neighbours)
    chance *= _BY_DISTANCE[back] * min(_prominence(a), _prominence(b))
    return Link(chance, b.at - lead, back, a.at - lead, lead + 1 + after) if chance >= _HEARD else None


def _across_languages(weights: Weights, first: HeardLine, second: HeardLine, back: int) -> Iterator[Link]:
    """English words that sound like the end of a Mandarin clause: flow and 楼."""
    chance = _ONE_ENDS[0] * weights.perfect * _BY_DISTANCE[back]
    for mandarin, english in ((first, second), (second, first)):
        for end in mandarin.mandarin_ends[-_MOST_PARTNERS:]:
            for word in english.spots.get(end.anchor.vowel, ())[-_MOST_PARTNERS:]:
                a, b = (end, word) if mandarin is first and (back or end.at < word.at) else (word, end)
                if word.anchor.rime == end.anchor.rime and chance * _prominence(word) >= _HEARD:
                    yield Link(chance, b.at, back, a.at, 1)


def _prominence(spot: Spot) -> float:
    if spot.place != LINE_END:
        return spot.sound.prominence
    return 1.0 if spot.sound.prominence else _COMMON_AT_END


def _english_chance(weights: Weights, a: Spot, b: Spot, back: int, after: int, neighbours: bool) -> float:
    if a.place + b.place >= LINE_END + CLAUSE_END:  # The end of a clause counts as half a line's.
        perfect, vowel_only = _BOTH_END
    elif a.place + b.place >= LINE_END:
        perfect, vowel_only = _ONE_ENDS
    else:
        perfect, vowel_only = _CLOSE if not back and b.word - a.word <= _NEAR else _APART
    if a.anchor.rime == b.anchor.rime:
        return perfect * (weights.identical if a.anchor.onset == b.anchor.onset else weights.perfect)
    if after and max(a.anchor.length, b.anchor.length) > 1:
        vowel_only = max(vowel_only, _SEVERAL_VOWELS)
    elif neighbours:
        vowel_only = max(vowel_only, _NEIGHBOURS_TOO)
    elif a.anchor.length != b.anchor.length:
        vowel_only *= _UNEVEN
    # The counts describe the usual ear, so a writer's own weights count against the defaults.
    if a.anchor.family == b.anchor.family:
        return min(perfect, vowel_only * _FAMILY) * weights.family / Weights.family
    return vowel_only * weights.assonance / Weights.assonance


def _neighbours_match(first: HeardLine, a: int, second: HeardLine, b: int) -> bool:
    """Whether the words beside two words share a vowel too, though their syllables do not line up."""
    for i, j in ((a - 1, b - 1), (a + 1, b + 1)):
        if 0 <= i <= first.last and 0 <= j <= second.last:
            x, y = first.sounds[i], second.sounds[j]
            alike = x.anchors[-1].vowel == y.anchors[-1].vowel and x.text != y.text
            if alike and x.prominence and y.prominence:
                return True
    return False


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
    i, j, count = a + step, b + step, 0
    while 0 <= i < len(x) and 0 <= j < len(y) and x[i] == y[j] and x[i] and count < room:
        i, j, count = i + step, j + step, count + 1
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
    """Of `count` matching syllables, how many reach to the last pair that a listener would notice."""
    for kept in range(count, 0, -1):
        i, j = a + step * (kept - 1), b + step * (kept - 1)
        repeated = first.sounds[first.owners[i]].text == second.sounds[second.owners[j]].text
        if not repeated and first.stands_out(i) and second.stands_out(j):
            return kept
    return 0
