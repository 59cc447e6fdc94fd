"""Which earlier line the next one should rhyme with."""

from collections.abc import Iterable, Sequence


def called_for(mates: Sequence[int], earlier_stanzas: Iterable[Sequence[int]]) -> int:
    """How many lines back the scheme points from the line after `mates`, the stanza so far. 0 if nowhere.

    A stanza is given as its mates: for each line, how far back the last line with its rhyme is, or 0.
    """
    count = len(mates)
    quatrain = mates[count - count % 4 :]
    if count > 4 and quatrain and quatrain == mates[count - count % 4 - 4 : count - 4] and mates[count - 4]:
        return mates[count - 4]
    for model in earlier_stanzas:
        if len(model) > count and any(model) and model[:count] == mates:
            return model[count]
    if count >= 3 and mates[-1] == 2 and not mates[-2]:  # ABA calls for B.
        return 2
    if quatrain == [0, 0, 1]:  # ABB calls for A.
        return 3
    return 0
