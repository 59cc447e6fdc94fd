"""Lets a rhyme partner choose a word's reading: `wind` is one word by `kind` and another by `pinned`."""

from collections.abc import Iterator, Sequence

from .line import HeardLine

END_REACH = 3  # lines
_END_STEPS = (-1, 1, -2, 2, -END_REACH, END_REACH)
_INNER_STEPS = (0, -1)
_NEAR = 6  # words

Picks = tuple[tuple[int, int], ...]  # (word, which of its choices)


def pick_readings(stanza: Sequence[HeardLine], index: int) -> Picks:
    """The words of `stanza[index]` whose nearest perfect rhyme needs them read another way."""
    line, picks = stanza[index], []
    for word, choices in line.choices.items():
        own, others = line.sounds[word].rime, [sound.rime for _, sound in choices]
        for rimes in _partners(stanza, index, word):
            if own in rimes:
                break
            if rimes[0] in others:
                picks.append((word, others.index(rimes[0])))
                break
    return tuple(picks)


def _partners(stanza: Sequence[HeardLine], index: int, word: int) -> Iterator[list[str]]:
    """The words that could draw `word`, likeliest first: each as its rime, then those it could change to.

    Of two words that could each go either way only the later one gives way, or they would swap.
    """
    line = stanza[index]
    text = line.sounds[word].text
    for step in _END_STEPS if word == line.last else _INNER_STEPS:
        if 0 <= index + step < len(stanza):
            other = stanza[index + step]
            if other.sounds[other.last].text != text:
                choices = other.choices.get(other.last, ()) if step >= 0 else ()
                yield [other.sounds[other.last].rime, *[sound.rime for _, sound in choices]]
    for at in range(max(0, word - _NEAR), min(len(line.sounds), word + _NEAR + 1)):
        if line.sounds[at].prominence and line.sounds[at].text != text and at not in line.choices:
            yield [line.sounds[at].rime]
