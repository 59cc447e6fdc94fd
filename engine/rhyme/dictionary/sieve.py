"""A rough hearing of every entry at once, so that the scorer need only hear the likeliest few.

The sieve guesses each entry's kind and strength, erring high. It never decides either: `Ear` does.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from ...meaning.tables import Array
from ...phonetics.syllable import Syllable
from ..score import KINDS, Ear, rhyme_tail, takes_a_beat
from ..sounds import CONSONANTS, Phones
from .index import Index
from .query import MOST_SYLLABLES

_PERFECT, _FAMILY, _ADDITIVE, _SUBTRACTIVE, _ASSONANCE, _CONSONANCE, _IDENTICAL = map(
    KINDS.index, ("perfect", "family", "additive", "subtractive", "assonance", "consonance", "identical")
)
_PHONE_BITS = {phone: 1 << place for place, phone in enumerate(CONSONANTS)}
_MANNERS = sorted({consonant.manner for consonant in CONSONANTS.values()})
_COUNT_SHIFT = 4 * len(_MANNERS)
_DEEPEST = 4
_ECHO_BY_STRESS = (0.05, 1.8, 0.5)  # The chief stress of "tomorrow" comes before its last, and matters most.


class Guesses(NamedTuple):
    """Columns, with a place for each entry that may rhyme."""

    rows: Array
    kinds: Array  # places in KINDS
    strengths: Array
    depths: Array
    echoes: Array  # how much better or worse it echoes the query than its strength says, in syllables

    def where(self, keep: Array) -> "Guesses":
        return Guesses(*(column[keep] for column in self))


def sift(index: Index, query: Sequence[Syllable], ear: Ear) -> Guesses:
    query = query[-MOST_SYLLABLES:]
    nuclei, _ = index.nuclei
    # For each syllable of the query from the back, which nuclei match it. The last stands for no syllable.
    matches = [np.array([*(ear.same_vowel(s, other) for other in nuclei), False]) for s in reversed(query)]
    if index.language == "zh":
        return _sift_mandarin(index, query, ear, matches)
    guesses = [_sift_english(index, query, ear, matches, anchor) for anchor in _anchors(query)]
    return Guesses(*map(np.concatenate, zip(*guesses, strict=True)))


def _runs(index: Index, rows: Array, matches: list[Array]) -> Array:
    """For each syllable from the back and each row, whether every vowel up to there matches."""
    _, nuclei = index.nuclei
    return np.logical_and.accumulate([match[nuclei[back][rows]] for back, match in enumerate(matches)])


def _sift_mandarin(index: Index, query: Sequence[Syllable], ear: Ear, matches: list[Array]) -> Guesses:
    nuclei, of_entries = index.nuclei
    heard = [ear.compare(query[-1:], [other._replace(reading="?" + query[-1].reading)]) for other in nuclei]
    kinds = np.array([KINDS.index(rhyme.kind) if rhyme else 0 for rhyme in heard] + [0])
    strengths = np.array([rhyme.strength if rhyme else 0 for rhyme in heard] + [0])
    rows = np.flatnonzero((strengths > 0)[of_entries[0]])
    runs = _runs(index, rows, matches[:_DEEPEST])
    echoes = np.zeros(len(rows))
    for back, (syllable, run) in enumerate(zip(reversed(query), runs, strict=False)):
        # Within one class, the very same final and the same tone each make the echo truer.
        same_final = np.array([other.vowel == syllable.vowel for other in nuclei] + [False])
        tones = index.accents[index.syllables[back][rows]]
        echoes += run * (
            (0.3 if back else 0.7) * same_final[of_entries[back][rows]]
            + 0.1 * (tones == int(syllable.reading[-1]))
        )
        if back:
            echoes += run
        elif syllable.stress:
            echoes -= 1.5 * (tones == 5)  # A neutral tone cannot carry a rhyme.
    last = of_entries[0][rows]
    return Guesses(rows, kinds[last], strengths[last], runs.sum(axis=0), echoes)


def _anchors(query: Sequence[Syllable]) -> list[int]:
    """Where a rhyme may start, in syllables from the end: at the last stress, the one before, or a sung ending."""
    stresses = [count for count in range(1, len(query) + 1) if query[-count].stress]
    return [*dict.fromkeys([len(rhyme_tail(query)), *stresses[:2], *([1] if takes_a_beat(query) else [])])]


def _sift_english(
    index: Index, query: Sequence[Syllable], ear: Ear, matches: list[Array], anchor: int
) -> Guesses:
    _, nuclei = index.nuclei
    tail = len(rhyme_tail(query))
    onset_prints, coda_prints = _syllable_prints(index)
    same_vowel = matches[anchor - 1][nuclei[anchor - 1]]
    likely = same_vowel.copy()
    if anchor == tail:  # Consonance needs the same last consonants.
        ending = query[-1].coda
        likely |= (coda_prints[0] == _fingerprint(ending)[0])[index.syllables[0]] & bool(ending or anchor > 1)
    rows = np.flatnonzero(likely & (index.lengths >= anchor))
    syllables = [index.syllables[back][rows] for back in range(anchor)]
    runs = _runs(index, rows, matches)
    depths, same_vowel = runs.sum(axis=0), same_vowel[rows]

    phones, tally = coda_prints[0][syllables[-1]], coda_prints[1][syllables[-1]]
    for later in syllables[:-1]:
        phones = phones | onset_prints[0][later] | coda_prints[0][later]
        tally = tally + onset_prints[1][later] + coda_prints[1][later]
    after = query[-anchor].coda + sum((s.onset + s.coda for s in query[len(query) - anchor + 1 :]), ())
    kinds, likeness = _guess_kinds(phones, tally, after)
    same_start = onset_prints[0][syllables[-1]] == _fingerprint(query[-anchor].onset)[0]
    consonance = ~same_vowel & (kinds == _PERFECT) & (depths >= anchor - 1)
    kinds[same_start & (kinds == _PERFECT)] = _IDENTICAL
    on_the_beat = index.accents[syllables[-1]] > 0
    weak = ~on_the_beat | (anchor < tail)
    kinds[(depths < anchor) | (weak & (kinds != _IDENTICAL))] = _ASSONANCE
    kinds[consonance] = _CONSONANCE

    strengths = np.array([getattr(ear.weights, kind) for kind in KINDS])[kinds] * (0.8 + 0.2 * likeness)
    strengths *= np.where(weak, 0.85 * likeness, 1) * np.where(same_vowel & (depths < anchor), 0.8, 1)
    strengths += (1 - strengths) * 0.2 * (np.clip(depths, 1, _DEEPEST) - 1)
    if anchor == 1:
        rhymes = same_vowel | (consonance & on_the_beat)
    else:
        rhymes = on_the_beat & ((depths >= anchor) | ((same_vowel | consonance) & (anchor == tail)))
    return Guesses(rows, kinds, strengths, depths, _echoes(index, rows, query, runs)).where(rhymes)


def _echoes(index: Index, rows: Array, query: Sequence[Syllable], runs: Array) -> Array:
    """What the ear enjoys beyond the rhyme's kind: earlier vowels that chime, and a rhythm that fits."""
    tail = len(rhyme_tail(query))
    echoes = runs[tail - 1] - 1.0
    for back in range(tail, min(len(query), _DEEPEST)):
        stressed = index.accents[index.syllables[back][rows]] > 0
        echoes += runs[back] * np.where(stressed, _ECHO_BY_STRESS[query[-1 - back].stress], 0.05)
    if query[-tail].stress == 1:  # "Radio" is a lamer answer to "go" than "snow" is.
        echoes -= 0.4 * (index.accents[index.syllables[tail - 1][rows]] != 1)
    if len(query) > 1:  # "Big deal" has the vowels of "city", but lands hard on a consonant that it lacks.
        last = index.syllables[0][rows]
        shut = np.array([bool(sound) for sound in index.sounds])[index.codas[last]]
        echoes -= 1.2 * ((index.accents[last] > 0) & (shut != bool(query[-1].coda)) & runs[1])
    spare = np.maximum(index.lengths[rows] - len(query), 0)
    mosaic = index.lengths[index.keywords[rows]] < runs.sum(axis=0)  # window / thin snow
    return echoes + np.where(rows < index.first_phrase, -0.2 * spare, 1.2 * mosaic - 0.1 * spare)


def _guess_kinds(phones: Array, tally: Array, wanted: Phones) -> tuple[Array, Array]:
    """The kind of rhyme that each run of consonants makes with `wanted`, and how alike they are from 0 to 1."""
    own_phones, own_tally = _fingerprint(wanted)
    shared, more = phones & own_phones, (tally >> _COUNT_SHIFT) - len(wanted)
    kinds = np.full(len(phones), _ASSONANCE)
    kinds[(more > 0) & (shared == own_phones)] = _ADDITIVE
    kinds[(more < 0) & (shared == phones)] = _SUBTRACTIVE
    kinds[tally == own_tally] = _FAMILY
    kinds[(tally == own_tally) & (phones == own_phones)] = _PERFECT
    likeness = (np.bitwise_count(shared) + 1.0) / (np.bitwise_count(phones | own_phones) + 1.0)
    return kinds, np.where(kinds == _FAMILY, np.maximum(likeness, 0.8), likeness)


def _fingerprint(consonants: Phones) -> tuple[int, int]:
    """A bit for each consonant present, and a tally with four bits for each manner and the count above them."""
    known = [phone for phone in consonants if phone in CONSONANTS]
    manners = sum(1 << 4 * _MANNERS.index(CONSONANTS[phone].manner) for phone in known)
    return sum(map(_PHONE_BITS.__getitem__, set(known))), manners + (len(known) << _COUNT_SHIFT)


@cache
def _syllable_prints(index: Index) -> tuple[Array, Array]:
    prints = np.array([_fingerprint(sound) for sound in index.sounds], np.int32).T
    return np.ascontiguousarray(prints[:, index.onsets]), np.ascontiguousarray(prints[:, index.codas])
