"""Readings for words that the dictionary lacks: from words that it has where possible, else by the model."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise, product
from typing import TYPE_CHECKING

from . import lexicon
from .endings import with_ed, with_s, without_g

if TYPE_CHECKING:
    from .network import Network

Phones = list[str]
_LONGEST_WORD = 40
_MOST_GUESSED = 200  # letters, after which the rest are silent
_STEM_ZIPF = 2.3  # Rarer entries are mostly surnames, which make false stems.
_PART_ZIPF = 3.5
_COMMON_ZIPF = 4.3
_STRETCH = re.compile(r"(.)\1{2,}")
_OFTEN_MASKED = (
    "fuck", "shit", "bitch", "damn", "dick", "ass", "pussy", "hell", "cunt", "cock", "nigga",
    "motherfucker", "motherfucking", "bullshit",
)  # fmt: skip
_RESPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(.)\1$", r"\1"),  # yeahh
        (r"'(d|st)$", r"e\1"),  # lov'd
        (r"(?<=..)'(?=[nr])", "e"),  # pow'r
        (r"(?<=..)our", "or"),  # colour
        (r"(?<=...)is(e|ed|es|ing)$", r"iz\1"),  # realise
        (r"(?<=..[tb])re(s?)$", r"er\1"),  # centre
        (r"\$", "s"),
    )
]


def _adding(sounds: str) -> Callable[[Phones], Phones]:
    return lambda stem: stem + sounds.split()


_ENDINGS: dict[str, Callable[[Phones], Phones]] = {
    "'s": with_s, "s": with_s, "z": with_s, "es": with_s, "ed": with_ed, "'d": with_ed,
    "'ll": _adding("AH0 L"), "'ve": _adding("AH0 V"), "'re": _adding("ER0"),
    "ing": _adding("IH0 NG"), "er": _adding("ER0"), "est": _adding("AH0 S T"), "eth": _adding("AH0 TH"),
    "ly": lambda stem: [*stem, "IY0"] if stem[-1] == "L" else [*stem, "L", "IY0"],
    "ness": _adding("N AH0 S"), "less": _adding("L AH0 S"), "ful": _adding("F AH0 L"),
    "ment": _adding("M AH0 N T"), "ish": _adding("IH0 SH"), "able": _adding("AH0 B AH0 L"),
    "y": _adding("IY0"),
}  # fmt: skip
_PREFIXES = {
    "un": "AH0 N",
    "re": "R IY0",
    "dis": "D IH0 S",
    "mis": "M IH0 S",
    "pre": "P R IY0",
    "non": "N AA2 N",
}


def readings(word: str) -> list[Phones]:
    """At least one reading of a lower-case word that has a letter in it."""
    if len(word) > _LONGEST_WORD:
        word = _STRETCH.sub(r"\1\1\1", word)
    if len(word) <= _LONGEST_WORD and (found := respelt(word) or _built(word) or _compound(word)):
        return found
    if word.endswith("in'") and (dropped := without_g(guess(word[:-1] + "g"))):
        return [dropped]
    return [guess(_STRETCH.sub(lambda run: run[1] * (2 if run[1] in "eo" else 1), word))]


def guess(word: str) -> Phones:
    """What the grapheme-to-phoneme model alone makes of a word."""
    letters = re.sub("[^a-z']", "", word.replace("$", "s").replace("*", "u"))[:_MOST_GUESSED]
    phones = [phone for sound in _network().sounds(letters) for phone in sound]
    # Letters choose separately, so two neighbours sometimes claim the same sound.
    return [
        phone
        for before, phone in pairwise(["", *phones])
        if phone != before and (before[:2], phone) != ("ER", "R")
    ]


@cache
def _network() -> "Network":
    from .network import Network  # Many songs never need numpy.

    return Network()


def respelt(word: str) -> list[Phones]:
    """Readings of a dictionary word in disguise: "runnin'", "noooo", "sh*t", "hustla", "colour"."""
    bare = word.strip("'")
    if "*" in bare:
        return _unmasked(bare)
    if _STRETCH.search(bare):
        return _unstretched(bare)
    if word.endswith("in'") and (dropped := _g_dropped(bare)):
        return dropped
    if found := lexicon.phones(bare) or _g_dropped(bare):
        return found
    if found := _clipped(bare):
        return found
    spellings = (pattern.sub(replacement, bare) for pattern, replacement in _RESPELLINGS)
    return next(
        (lexicon.phones(s) for s in spellings if s != bare and lexicon.commonness(s) >= _STEM_ZIPF), []
    )


def _clipped(word: str) -> list[Phones]:
    """ "Killa" and "killah" for "killer"."""
    stem = re.fullmatch(r"(.{3,})ah?", word)
    if not stem or lexicon.commonness(stem[1] + "er") < max(_STEM_ZIPF, lexicon.commonness(word)):
        return []
    return [[*phones[:-1], "AH0"] for phones in lexicon.phones(stem[1] + "er")]


def _g_dropped(word: str) -> list[Phones]:
    if not word.endswith("in"):
        return []
    return [
        dropped for full in lexicon.phones(word + "g") or _built(word + "g") if (dropped := without_g(full))
    ]


def _unmasked(word: str) -> list[Phones]:
    mask = re.compile(re.escape(word).replace(r"\*", "."))
    for plain, ending in product(_OFTEN_MASKED, ("", "s", "es", "ed", "er", "ing", "in", "hole")):
        if mask.fullmatch(plain + ending):
            return readings(plain + ending)
    return lexicon.phones(word.rstrip("*"))


def _unstretched(word: str) -> list[Phones]:
    """Each run of a letter stands for one or two. Two if that is a common word, so "goood" is not "god"."""
    parts = _STRETCH.split(word, maxsplit=4)
    choices = [(part * 2, part) if index % 2 else (part,) for index, part in enumerate(parts)]
    spellings = ["".join(choice) for choice in product(*choices)]
    best = max(spellings, key=lambda spelling: min(lexicon.commonness(spelling), _COMMON_ZIPF))
    return lexicon.phones(best) or ([] if _STRETCH.search(spellings[-1]) else respelt(spellings[-1]))


def _built(word: str, depth: int = 2) -> list[Phones]:
    """Readings of a known stem with up to `depth` prefixes and endings."""
    for ending, join in _ENDINGS.items():
        if word.endswith(ending):
            for stem in _stems(word.removesuffix(ending), ending):
                if found := _stem_readings(stem, depth, any_word=ending[0] == "'"):
                    return [join(phones) for phones in found]
    for prefix, sounds in _PREFIXES.items():
        rest = word.removeprefix(prefix)
        if len(word) > len(rest) > 3 and (found := _stem_readings(rest, depth)):
            return [sounds.split() + phones for phones in found]
    return []


def _stem_readings(stem: str, depth: int, *, any_word: bool = False) -> list[Phones]:
    if stem.endswith("a") and (clipped := _clipped(stem)):
        return clipped
    if lexicon.commonness(stem) >= (0 if any_word else _STEM_ZIPF):
        return lexicon.phones(stem)
    if depth == 1 or len(stem) < 5:
        return []
    return _built(stem, depth - 1)


def _stems(base: str, ending: str) -> Iterator[str]:
    """What a stem may have been before an ending changed its spelling, likeliest first."""
    if len(base) < 3 and ending[0] != "'":
        return
    if base.endswith("i"):
        yield base[:-1] + "y"  # icier
    if ending == "es" and not base.endswith(("s", "x", "z", "ch", "sh", "o")):
        return
    if ending[0] in "aeiy":
        if re.search("(?<![aeiou])[aeiou][^aeiouwxy]$|[cgvu]$", base):
            yield base + "e"  # vibing
        yield base
        yield base[:-1] if base[-1] == base[-2] else base + "e"  # dripping, hustling
    else:
        yield base


def _compound(word: str) -> list[Phones]:
    """A repeated sound ("hahaha"), or two common words run together ("trapstar")."""
    if (repeated := re.fullmatch(r"(.{2,4}?)\1+", word)) and (unit := lexicon.phones(repeated[1])):
        return [unit[0] * (len(word) // len(repeated[1]))]
    splits = [(word[:cut], word[cut:]) for cut in range(3, len(word) - 3)]
    scored = [(min(map(lexicon.commonness, parts)), parts) for parts in splits]
    zipf, (head, tail) = max(scored, default=(0, ("", "")))
    if zipf < _PART_ZIPF:
        return []
    return [lexicon.phones(head)[0] + [phone.replace("1", "2") for phone in lexicon.phones(tail)[0]]]
