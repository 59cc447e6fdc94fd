"""Which words rhyme with a sound, and how well: the paper's Rhyme-complete, on Barsmith's own ear."""

from collections.abc import Collection
from functools import lru_cache

import numpy as np

from ..meaning.tables import Array
from ..phonetics.syllable import Syllable
from ..rhyme.dictionary.sieve import Guesses, sift
from ..rhyme.score import KINDS, Ear
from .lexicon import Lexicon

Sound = tuple[Syllable, ...]


def strengths(lexicon: Lexicon, sound: Sound, ear: Ear, kinds: Collection[str] = KINDS) -> Array:
    """For each word, how well it rhymes with `sound` in one of `kinds`, from 0 to 1."""
    guesses = _guesses(lexicon, sound, ear)
    wanted = np.array([kind in kinds for kind in KINDS])[guesses.kinds]
    found = np.zeros(lexicon.size, np.float32)
    found[guesses.rows[wanted]] = guesses.strengths[wanted]
    if lexicon.language == "zh" and "identical" not in kinds:  # The sieve does not tell 光 from 光.
        last = lexicon.index.syllables[0, : lexicon.size]
        same = [
            each
            for each in np.unique(last[found > 0]).tolist()
            if lexicon.index.syllable(each).reading == sound[-1].reading
        ]
        found[np.isin(last, same)] = 0
    return found


@lru_cache(maxsize=256)
def _guesses(lexicon: Lexicon, sound: Sound, ear: Ear) -> Guesses:
    """Of single words as they are usually read, weakest first, so that a word's best guess is set last."""
    guesses = sift(lexicon.index, sound, ear)
    kept = np.flatnonzero(guesses.rows < lexicon.size)
    kept = kept[np.argsort(guesses.strengths[kept], kind="stable")]
    return Guesses(*(column[kept] for column in guesses))
