"""Lets a rhyme partner choose a word's reading: `wind` is one word beside `kind` and another beside `pinned`."""

from collections.abc import Iterator, Sequence

from .line import HeardLine

END_REACH = 3  # lines
_INNER_REACH = 1

Picks = tuple[tuple[int, int], ...]  # (word, which of its choices)


def pick_readings(stanza: Sequence[HeardLine], index: int) -> Picks:
    """The words of `stanza[index]` that have no perfect rhyme as first read, but have one read another way."""
    line, picks = stanza[index], []
    for word, choices in line.choices.items():
        own = line.sounds[word].endings
        others = [sound.endings for _, sound in choices]
        for endings, can_yield in _partners(stanza, index, word):
            if own[0] in endings or own[0] in can_yield:
                break
            if fits := [at for at, other in enumerate(others) if other[0] in endings]:
                picks.append((word, fits[0]))
                break
    return tuple(picks)


def _partners(
    stanza: Sequence[HeardLine], index: int, word: int
) -> Iterator[tuple[Sequence[str], Sequence[str]]]:
    """The endings that could draw `word`, nearest first, each with those it could change to itself.

    Of two words that could each go either way only the later one gives way, or they would swap.
    """
    line = stanza[index]
    text, ends = line.sounds[word].text, word == line.last
    reach = END_REACH if ends else _INNER_REACH
    near = sorted(
        range(max(0, index - reach), min(len(stanza), index + reach + 1)), key=lambda at: abs(at - index)
    )
    for at in near:
        other = stanza[at]
        if other.sounds[other.last].text != text:
            choices = other.choices.get(other.last, ()) if at >= index else ()
            yield other.sounds[other.last].endings, [sound.endings[0] for _, sound in choices]
    for at, sound in enumerate(line.sounds[max(0, word - 12) : word + 12], max(0, word - 12)):
        if sound.text != text and not sound.common and at not in line.choices:
            yield sound.endings, ()
