"""Reads every word and phrase, judges how gladly a line ends on it, and writes the index."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ....meaning.building.corpus import Corpus
from ....meaning.offence import is_slur, is_swearing
from ....meaning.tables import pack_texts, save_tables
from ....meaning.vocabulary import Vocabulary, class_bits
from ....phonetics.reader import Reader
from ....phonetics.syllable import Syllable
from ..index import FOLDER
from ..query import MOST_SYLLABLES, as_rhymed
from .phrases import Phrase

_FAMILIAR = 4.9  # Past this Zipf frequency, commoner is no better.
_USUAL_ENDING_RATE = 0.2
_SECOND_READING = 1.2  # what a word's appeal loses under a reading other than its usual one


class Entry(NamedTuple):
    text: str
    syllables: Sequence[Syllable]
    keyword: int
    appeal: float
    class_bits: int


def write_index(words: Vocabulary, phrases: Iterable[Phrase], corpus: Corpus) -> None:
    reader = Reader()
    usual = [_word(number, words, corpus, reader) for number in range(len(words.words))]
    others = list(_other_readings(usual, reader)) if words.language == "en" else []
    longer = {entry.text: entry for phrase in phrases if (entry := _phrase(phrase, words, usual, reader))}
    in_order = sorted(
        longer.values(), key=lambda entry: (entry.keyword, entry.text[::-1])
    )  # It packs smaller.
    _save(words, [*usual, *others], in_order)


def _word(number: int, words: Vocabulary, corpus: Corpus, reader: Reader) -> Entry:
    word, bits = words.words[number], words.class_bits.item(number)
    appeal = min(0.35 * words.zipf[number] + 0.65 * words.sung_zipf[number], _FAMILIAR)
    # "The" and "whose" are common, but nobody stops on them.
    rate = (corpus.count_endings(word) + 1) / (corpus.count(word.lower()) + 1 / _USUAL_ENDING_RATE)
    appeal += 1.1 * math.log10(min(rate / _USUAL_ENDING_RATE, 1.5))
    # Lyrics tell "enough" from "thereof", and 成长 from 政党.
    appeal += 0.2 * math.log2(1 + min(corpus.lyrics.endings[(word,)], 15))
    appeal -= 0.5 * (not corpus.lyrics.words[word.lower()])
    appeal += 0.5 * bool(bits & class_bits("idiom")) - 0.5 * bool(bits & class_bits("name"))
    if words.language == "zh" and len(word) == 1:  # Its count includes uses inside names and rare words.
        appeal -= 0.3 if corpus.lyrics.words[word] > 2 else 0.9
    syllables = as_rhymed(reader.read(word))
    sayable = len(syllables) <= MOST_SYLLABLES and all(s.language == words.language for s in syllables)
    return Entry(word, syllables if sayable else (), number, appeal, bits)


def _other_readings(usual: list[Entry], reader: Reader) -> Iterator[Entry]:
    for entry in usual:
        if entry.syllables and not entry.class_bits & class_bits("function"):
            heard = {_stressed_vowels(entry.syllables)}
            for word in reader.alternatives(reader.read(entry.text)[0]):
                sound = _stressed_vowels(word.syllables)
                if sound not in heard and len(word.syllables) <= len(entry.syllables):  # "Cod" is not C.O.D.
                    heard.add(sound)
                    yield entry._replace(syllables=word.syllables, appeal=entry.appeal - _SECOND_READING)


def _stressed_vowels(syllables: Sequence[Syllable]) -> tuple[object, ...]:
    return *(syllable.stress == 1 and syllable.vowel for syllable in syllables), syllables[-1].coda


def _phrase(phrase: Phrase, words: Vocabulary, usual: list[Entry], reader: Reader) -> Entry | None:
    text = (" " if words.language == "en" else "").join(phrase.words)
    parts = [usual[number] for number in map(words.number, phrase.words) if number is not None]
    content = [part for part in parts if not part.class_bits & class_bits("function")] or parts
    syllables = as_rhymed(reader.read(text))
    if is_slur(text) or len(syllables) > MOST_SYLLABLES:
        return None
    appeal = min(phrase.appeal, min(part.appeal for part in content) + 0.3)
    return Entry(text, syllables, content[-1].keyword, appeal, class_bits(phrase.word_class))


def _save(words: Vocabulary, single: list[Entry], phrases: list[Entry]) -> None:
    entries = single + phrases
    distinct = {syllable.reading: syllable for entry in entries for syllable in entry.syllables}
    numbers = {reading: number for number, reading in enumerate(distinct, 1)}
    table = np.zeros((MOST_SYLLABLES, len(entries)), np.uint16)
    for row, entry in enumerate(entries):
        table[: len(entry.syllables), row] = [numbers[s.reading] for s in reversed(entry.syllables)]
    sounds = {"": 0}
    parts = [[0, 0, 0, 0]]
    for syllable in distinct.values():
        spelt = " ".join(syllable.onset), syllable.vowel, " ".join(syllable.coda)
        accent = syllable.stress if words.language == "en" else int(syllable.reading[-1])
        parts.append([*(sounds.setdefault(sound, len(sounds)) for sound in spelt), accent])
    save_tables(
        FOLDER / f"{words.language}.npz",
        syllables=table,
        keywords=np.array([entry.keyword for entry in entries], np.uint16),
        appeal=np.array([max(0, round(20 * entry.appeal)) for entry in entries], np.uint8),
        classes=np.array([entry.class_bits for entry in entries], np.uint8),
        swearing=np.array([is_swearing(entry.text) for entry in entries]),
        phrases=pack_texts(entry.text for entry in phrases),
        sounds=pack_texts(sounds),
        parts=np.array(parts, np.uint16).T.copy(),
        readings=pack_texts(["", *distinct]),
    )
