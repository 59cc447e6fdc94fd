"""Which letters spell which sounds, and so which letters belong to which syllable."""

from collections.abc import Sequence
from itertools import pairwise

from ..vowels import ENGLISH_VOWELS

CONSONANTS = frozenset({
    "B", "CH", "D", "DH", "F", "G", "HH", "JH", "K", "L", "M", "N", "NG", "P", "R", "S", "SH", "T", "TH",
    "V", "W", "Y", "Z", "ZH",
})  # fmt: skip
_CLUSTERS = """
    P-R P-L P-Y B-R B-L B-Y T-R T-W D-R D-W K-R K-L K-W K-Y G-R G-L G-W G-Y F-R F-L F-Y V-Y M-Y HH-Y HH-W
    TH-R SH-R S-P S-T S-K S-M S-N S-L S-W S-P-R S-P-L S-P-Y S-T-R S-K-R S-K-W S-K-Y
"""
_ONSETS = {tuple(onset.split("-")) for onset in (*_CLUSTERS.split(), *CONSONANTS - {"NG"})} | {()}

# What each letter may spell, likeliest first. In a digraph the first letter takes the sound.
_SPELLS = {
    "a": "AE AH EY AA AO EH ER IH AW AY OW IY EY-AH",
    "b": "B",
    "c": "K S CH SH T-S",
    "d": "D JH T",
    "e": "EH ER IY AH IH EY UW AY OW AA Y-UW Y UH OY AO Y-UH",
    "f": "F V",
    "g": "G JH ZH F K",
    "h": "HH",
    "i": "IH AY IY AH ER Y AE AA AY-AH",
    "j": "JH Y HH ZH",
    "k": "K",
    "l": "L AH-L Y",
    "m": "M AH-M M-AH M-IH",
    "n": "N NG AH-N N-Y",
    "o": "OW AA AO AH UW AW ER UH OY W-AH W IH W-AA",
    "p": "P F",
    "q": "K",
    "r": "R ER",
    "s": "S Z SH ZH CH",
    "t": "T TH DH SH CH D",
    "u": "AH UW Y-UW ER W UH Y-AH Y-UH IH Y-ER EH AH-W UW-W Y-UW-W",
    "v": "V F",
    "w": "W V F HH-W",
    "x": "K-S G-Z Z K-SH G-ZH",
    "y": "IY Y AY IH AH ER",
    "z": "Z S ZH T-S",
    "'": "IH AH",
}
_COSTS = {
    letter: {tuple(sound.split("-")): rank / 20 for rank, sound in enumerate(sounds.split())}
    for letter, sounds in _SPELLS.items()
}
_SILENCE_COSTS = dict.fromkeys("ehrwy'-.", 0.5) | dict.fromkeys("aiou", 0.9)
_ODD_COST = 4.0  # for each sound that a letter is not known to spell
_MOST_SOUNDS = 2  # that one letter spells, as "x" does


def align(word: str, phones: Sequence[str]) -> list[tuple[str, ...]] | None:
    """The phones that each letter spells, or None if the word has too few letters for them.

    >>> align("taxi", ["T", "AE1", "K", "S", "IY0"])
    [('T',), ('AE1',), ('K', 'S'), ('IY0',)]
    """
    bare = tuple(phone.rstrip("012") for phone in phones)
    if len(bare) > _MOST_SOUNDS * len(word):
        return None
    # For each count of phones used so far: the lowest cost, and the count after each letter.
    paths: dict[int, tuple[float, tuple[int, ...]]] = {0: (0.0, (0,))}
    for index, letter in enumerate(word):
        costs, silence = _COSTS.get(letter, {}), _SILENCE_COSTS.get(letter, 1.2)
        fewest = len(bare) - _MOST_SOUNDS * (len(word) - index - 1)
        lateness = index / 1000  # Breaks ties, so that the first of two like letters is the sounded one.
        extended: dict[int, tuple[float, tuple[int, ...]]] = {}
        for used, (cost, path) in paths.items():
            for stop in range(max(used, fewest), min(used + _MOST_SOUNDS, len(bare)) + 1):
                sounds = bare[used:stop]
                total = cost + (costs.get(sounds, _ODD_COST * len(sounds)) + lateness if sounds else silence)
                if stop not in extended or total < extended[stop][0]:
                    extended[stop] = total, (*path, stop)
        paths = extended
    return [tuple(phones[start:stop]) for start, stop in pairwise(paths[len(bare)][1])]


def is_regular(word: str, sounds: Sequence[tuple[str, ...]]) -> bool:
    """Whether an alignment uses only known spellings, which is false of "mr" and "fbi"."""
    bare = (tuple(phone.rstrip("012") for phone in sound) for sound in sounds)
    return all(not sound or sound in _COSTS.get(letter, ()) for letter, sound in zip(word, bare, strict=True))


def is_vowel(phone: str) -> bool:
    return phone[:2] in ENGLISH_VOWELS


def syllable_starts(phones: Sequence[str]) -> list[int]:
    """The index of each syllable's first phone. A syllable takes the longest onset that English allows."""
    vowels = [index for index, phone in enumerate(phones) if is_vowel(phone)]
    starts = [0]
    for before, vowel in pairwise(vowels):
        starts.append(next(at for at in range(before + 1, vowel + 1) if tuple(phones[at:vowel]) in _ONSETS))
    return starts


def letter_starts(word: str, sounds: Sequence[tuple[str, ...]], starts: Sequence[int]) -> list[int]:
    """The index of each syllable's first letter, for a word with at least as many letters as syllables."""
    owners = [index for index, sound in enumerate(sounds) for _ in sound]
    cuts = [0]
    for number, start in enumerate(starts[1:], 1):
        cut = owners[start]
        pair = word[cut : cut + 2]
        if pair == "ck":
            cut += 2  # pock-et
        elif owners[start - 1] == cut or (
            pair == word[cut] * 2 and not sounds[cut + 1] and pair[0] not in "aeiou"
        ):
            cut += 1  # tax-i, run-ning
        cuts.append(min(max(cut, cuts[-1] + 1), len(word) - len(starts) + number))
    return cuts
