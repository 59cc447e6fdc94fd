"""The paper's own rule: of the words that an operation suggests, take the nearest that passes the filters."""

import random
from collections.abc import Collection

import numpy as np

from .pools import Pools
from .request import Choices

_TRIES = 8  # words, before it is taken that any would break the verse's shape


def top_cosine(pools: Pools, free: Collection[str], start: Choices) -> tuple[dict[str, str], dict[str, str]]:
    """Change words one by one, in an order that the seed picks. Gives the choices, and what stopped any."""
    uses, choices, stopped = pools.template.uses, dict(start), {}
    wanted = pools.request.amount * sum(map(len, uses.values()))
    for key in random.Random(pools.request.seed).sample(list(free), len(free)):
        if key in choices or sum(len(uses[each]) for each in choices) >= wanted:
            continue
        pool, words = pools.of(key), pools.lexicon(key).words
        rhyming = np.isfinite(pools.rhyme_merit(key, pools.anchor(key), choices))
        nearest = (words[row] for row in pool.rows[rhyming][np.argsort(-pool.closeness[rhyming])])
        unused = [word for word in nearest if word not in choices.values()][:_TRIES]
        if word := next((word for word in unused if pools.holds(choices | {key: word})), None):
            choices[key] = word
        else:
            stopped[key] = pools.blame(key)
    return choices, stopped
