"""Compiles the English dictionary: `python -m barsmith.engine.phonetics.training.lexicon`."""

import gzip
import re

from wordfreq import zipf_frequency

from ...storage import replacing
from ..english import initials, lexicon
from ..english.endings import without_g
from ..english.spelling import is_vowel
from ..english.syllables import Pronunciation, syllabify
from . import cmu

SLANG = lexicon.PATH.with_name("slang.txt")
Entries = dict[str, list[list[str]]]
# The dictionary lists these in alphabetical order of sound. Out of context, the one with this phone is meant.
_USUAL = {
    "live": "IH1", "lives": "AY1", "read": "IY1", "lead": "IY1", "wind": "IH1", "wound": "UW1",
    "tears": "IH1", "use": "Z", "bass": "EY1", "sow": "OW1", "record": "EH1", "records": "EH1",
    "perfect": "ER1",
}  # fmt: skip
_WEAK_SPELLING = re.compile(r"(?:o|o'?s|(?:ll|rr|ad|lb|ind)ow(?:'?s|ed)?|ough|[^e]y|i|ies?)$")
_WEAK_SOUND = re.compile(r"(1(?: [A-Z]+)* (?:OW|IY))2(?=(?: [ZD])?$)")
_GLIDE_INTO_R = re.compile(r"(A[YW][12]) R(?=(?: [ZD])?$)")


def slang() -> Entries:
    entries: Entries = {}
    for line in SLANG.read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            spellings, readings = line.split(": ")
            for word in spellings.split(","):
                entries[word] = [reading.split() for reading in readings.split("|")]
    return entries


def with_dropped_gs(entries: Entries) -> Entries:
    """In a lyric "makin" is "making", though the dictionary knows it as a surname. "Robin" stays."""
    mended = {}
    for word in entries:
        bare = word.removesuffix("'")
        if not bare.endswith("in"):
            continue
        if word != bare or zipf_frequency(bare + "g", "en") > zipf_frequency(bare, "en") + 0.3:
            dropped = [phones for full in entries.get(bare + "g", ()) if (phones := without_g(full))]
            mended[word] = dropped or entries[word]
    return entries | mended


def as_sung(word: str, found: list[list[str]]) -> list[list[str]]:
    """Evens out two things that the dictionary writes in two ways.

    It stresses the end of "shadow" but not of "window", which would make only one a perfect rhyme for "go".
    And it gives "desire" a syllable that it denies "inspire", though either is sung both ways.
    """
    readings = [" ".join(phones) for phones in found]
    if _WEAK_SPELLING.search(word):
        readings = [_WEAK_SOUND.sub(r"\g<1>0", reading) for reading in readings]
    readings += [_GLIDE_INTO_R.sub(r"\1 ER0", reading) for reading in readings]
    return [reading.split() for reading in dict.fromkeys(readings)]


def pronounce(word: str, phones: list[str]) -> Pronunciation:
    """Initials get a syllable on each letter, and "hmm" a vowel to be sung on."""
    if not any(map(is_vowel, phones)):
        phones = [phones[0], "AH1", *phones[1:]]
    syllables = syllabify(word, phones)
    if word.isalpha() and len(word) <= 6:
        spelt = initials.spelt_out(word)
        if re.sub(r"\d", "", " ".join(s.reading for s in spelt)) == re.sub(r"\d", "", " ".join(phones)):
            return tuple(
                letter._replace(reading=re.sub(r"\d", str(said.stress), letter.reading))
                for letter, said in zip(spelt, syllables, strict=True)
            )
    if len(syllables) == 1 and syllables[0].stress == 2:
        return syllabify(word, [phone.replace("2", "1") for phone in phones])
    return syllables


def main() -> None:
    # The reader parts words at hyphens and spells out dotted initials itself.
    listed = {word: as_sung(word, found) for word, found in cmu.entries().items() if cmu.is_plain(word)}
    entries = with_dropped_gs(listed) | slang()
    for word, phone in _USUAL.items():
        entries[word].sort(key=lambda phones: phone not in phones)
    rows = sorted(
        lexicon.encode(word, zipf_frequency(word, "en"), [*dict.fromkeys(pronounce(word, p) for p in found)])
        for word, found in entries.items()
    )
    with replacing(lexicon.PATH) as draft:
        draft.write_bytes(gzip.compress("\n".join(rows).encode(), mtime=0))


if __name__ == "__main__":
    main()
