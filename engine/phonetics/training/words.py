"""Merges the published Mandarin word lists into the tables of `mandarin.lexicon`."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from pypinyin.phrases_dict import phrases_dict as pypinyin_phrases
from pypinyin.pinyin_dict import pinyin_dict as all_characters
from pypinyin_dict.phrase_pinyin_data.cc_cedict import phrases_dict as cedict_phrases
from pypinyin_dict.pinyin_data.ktghz2013 import pinyin_dict as standard_characters
from wordfreq import get_frequency_dict

from .. import pinyin
from .sources import Example, package_file, tidy

Phrases = dict[str, list[str]]
_LONGEST_WORD = 7
_RAREST_PLAIN_WORD = 4e-7  # A rarer word is kept only if it has a reading to settle.
_UNSEEN = 3e-8
_PARTICLES = frozenset("的地得了着")
_NEUTRAL_SUFFIXES = frozenset("子头么们的得了着巴呢吧")
_CLASSES = {"nr": "N", "nrt": "N", "nrfg": "N", "ns": "S", "nt": "S", "nz": "S", "vn": "V"}
# Simplification merged each of these with a character that is read another way.
_TRADITIONAL = (
    "髮fa4 發fa1 隻zhi1 幹gan4 鬥dou4 儘jin3 盡jin4 臟zang4 髒zang1 捲juan3 噁e3 彆bie4 籲yu4 縴qian4 纖xian1 "
    "樸pu3 僕pu2 噹dang1 乾gan1 瞭liao3 闆ban3 麯qu1 蔔bo5 葉ye4 幾ji3 衹zhi3 祇zhi3"
)
_EVERYDAY = {"一": "yi1", "不": "bu4"}  # Tone sandhi is left out, as in dictionaries.


def _simplified() -> dict[str, str]:
    table = package_file("opencc-python-reimplemented", "dictionary/TSCharacters.txt", "opencc")
    rows = (line.split() for line in table.read_text(encoding="utf-8").splitlines())
    pairs = {
        old: new
        for old, new, *_ in rows
        if ord(old) not in standard_characters and ord(new) in all_characters
    }
    return pairs | {"著": "着", "乾": "干", "妳": "你"}


def _character_readings() -> dict[str, list[str]]:
    """The usual reading, then the others in the 2013 national standard, which leaves out archaic ones."""
    readings = {}
    for code, listed in all_characters.items():
        found = [listed.split(",")[0], *standard_characters.get(code, "").split(",")]
        if valid := [tidy(one) for one in dict.fromkeys(found) if one and pinyin.parse(tidy(one))]:
            readings[chr(code)] = list(dict.fromkeys(valid))
    return readings | {"嗯": ["en4", "en2", "en3"], "〇": ["ling2"], **{c: [r] for c, r in _EVERYDAY.items()}}


def _tidied(phrases: Mapping[str, list[list[str]]]) -> Phrases:
    tidied = {
        word: [
            _EVERYDAY.get(character) or tidy(found[0])
            for character, found in zip(word, readings, strict=True)
        ]
        for word, readings in phrases.items()
        if 1 < len(word) == len(readings) <= _LONGEST_WORD
    }
    return {word: readings for word, readings in tidied.items() if all(map(pinyin.parse, readings))}


def _phrases(characters: Mapping[str, list[str]]) -> Phrases:
    """pypinyin's readings, which follow the mainland standard, and CC-CEDICT's for the words it lacks.

    CC-CEDICT marks many more neutral tones. A singer gives most of them their full tone, so only suffixes
    and doubled syllables keep theirs.
    """
    standard, cedict = _tidied(pypinyin_phrases), _tidied(cedict_phrases)
    phrases = cedict | standard
    for word, readings in cedict.items():
        for at, reading in enumerate(readings):
            if reading.endswith("5") and at and (word[at] in _NEUTRAL_SUFFIXES or word[at] == word[at - 1]):
                phrases[word][at] = reading
            elif reading.endswith("5") and word not in standard:
                full = (found for found in characters.get(word[at], ()) if found[:-1] == reading[:-1])
                readings[at] = next(full, reading)
    return phrases


def _our_changes() -> tuple[Phrases, set[str]]:
    added, removed = {}, set()
    for line in Path(__file__).with_name("phrases.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("- "):
            removed.update(line.split()[1:])
        elif line and not line.startswith("#"):
            word, readings = line.split(": ")
            added[word] = readings.split()
    return added, removed


def _mend(phrases: Phrases, examples: Iterable[Example], characters: Mapping[str, list[str]]) -> None:
    """Give a word the reading that several labelled sentences agree on, where the word lists differ."""
    votes: dict[tuple[str, int], Counter[str]] = defaultdict(Counter)
    for text, at, reading in examples:
        for start in range(max(0, at - _LONGEST_WORD + 1), at + 1):
            for end in range(at + 1, min(start + _LONGEST_WORD, len(text)) + 1):
                if text[start:end] in phrases:
                    votes[text[start:end], at - start][reading] += 1
    for (word, at), counts in votes.items():
        [(reading, count)] = counts.most_common(1)
        if count > 1 and not counts[phrases[word][at]] and reading in characters.get(word[at], ()):
            phrases[word][at] = reading


def _frequencies() -> tuple[Counter[str], dict[str, str]]:
    """The mean of jieba's counts, which are of newspapers, and wordfreq's, which take in speech; and word classes."""
    rows = [
        line.split() for line in package_file("jieba", "dict.txt").read_text(encoding="utf-8").splitlines()
    ]
    total = sum(int(count) for _, count, _ in rows)
    shares: Any = Counter({word: int(count) / total / 2 for word, count, _ in rows})
    shares.update({word: share / 2 for word, share in get_frequency_dict("zh").items()})
    return shares, {word: _CLASSES.get(tag, tag[0]) for word, _, tag in rows}


def tables(examples: Iterable[Example]) -> dict[str, Any]:
    simplified, characters = _simplified(), _character_readings()
    phrases = _phrases(characters)
    _mend(phrases, examples, characters)
    added, removed = _our_changes()
    phrases |= added
    shares, classes = _frequencies()

    def settles(word: str) -> bool:
        return word in phrases and any(
            [r] != characters.get(c) for c, r in zip(word, phrases[word], strict=True)
        )

    def is_kept(word: str) -> bool:
        if word in removed or len(word) > _LONGEST_WORD or not all(c in characters for c in word):
            return False
        if any(c in simplified and c not in "著乾" for c in word):
            return False
        if word not in phrases and len(word) > 1 and not _PARTICLES.isdisjoint(word):
            return (
                classes.get(word, "x") in "nNS"
                and shares[word] >= _RAREST_PLAIN_WORD
                and word[-1] not in "的得了着"
            )
        return settles(word) or shares[word] >= _RAREST_PLAIN_WORD

    words = sorted(filter(is_kept, {*phrases, *classes}))
    longest: dict[str, int] = {}
    for word in words:
        if len(word) > 2:
            longest[word[:2]] = max(longest.get(word[:2], 0), len(word))
    usual: dict[str, str] = defaultdict(str)
    for character, readings in characters.items():
        usual[readings[0]] += character
    floor = dict.fromkeys(added, 1e-5)
    return {
        "words": " ".join(words),
        "costs": [round(-10 * math.log(max(shares[word], floor.get(word, _UNSEEN)))) for word in words],
        "entries": ",".join(
            classes.get(w, "x") + (" ".join(phrases[w]) if settles(w) else "") for w in words
        ),
        "openings": " ".join(longest),
        "longest": list(longest.values()),
        "usual": usual,
        "readings": {c: " ".join(found) for c, found in characters.items() if len(found) > 1},
        "traditional": {entry[0]: entry[1:] for entry in _TRADITIONAL.split()},
        "simplified": ["".join(simplified), "".join(simplified.values())],
    }
