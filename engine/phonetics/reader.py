"""Reads a line of typed text into words and syllables, in English, Mandarin or both."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from . import pinyin
from .english import line as english
from .english import syllables as english_syllables
from .english import words as english_words
from .english.syllables import Pronunciation
from .mandarin import clauses, numbers
from .mandarin.polyphones import is_spoken
from .syllable import Language, Syllable, Word
from .tokens import HAN_CHARACTER, TOKEN

_REMEMBERED_LINES = 8192
_FIGURE = re.compile(r"\d[\d,]*(?:\.\d+)?%?")
_LATIN_WORD = re.compile("[A-Za-z][A-Za-z'’]*")
_new = tuple.__new__  # Twice as fast as calling a named tuple's class, and it runs for every syllable.


def language_of(text: str) -> Language:
    """Mandarin if the text has more Chinese characters than English words."""
    return "zh" if len(HAN_CHARACTER.findall(text)) > len(_LATIN_WORD.findall(text)) else "en"


def reading_of(word: Word) -> str:
    """The form that corrections take: ARPAbet ("W AY1 N D") or numbered pinyin ("zhao2")."""
    return " ".join(syllable.reading for syllable in word.syllables)


def read_as(word: Word, reading: str) -> Word | None:
    """The word under a reading in ARPAbet or pinyin, or None if the reading is neither."""
    sounds = [pinyin.numbered(syllable) for syllable in reading.split()]
    if sounds and reading[0].islower() and all(map(pinyin.parse, sounds)):
        if len(sounds) > 1 and HAN_CHARACTER.match(word.text):
            return None
        return word._replace(syllables=_mandarin_syllables(sounds, word.start, word.end))
    if phones := english_syllables.parse(reading):
        return word._replace(
            syllables=_moved(english_syllables.syllabify(word.text.lower(), phones), word.start)
        )
    return None


class Reader:
    """Reads lines. `corrections` are the writer's lasting readings, by word.

    A Mandarin key may be several characters, such as {"朝阳": "chao2 yang2"}.
    """

    def __init__(self, corrections: Mapping[str, str] | None = None) -> None:
        self._corrections = {_correction_key(word): reading for word, reading in (corrections or {}).items()}
        phrases = sorted((w for w in self._corrections if len(w) > 1 and HAN_CHARACTER.match(w)), key=len)
        self._phrases = re.compile("|".join(map(re.escape, reversed(phrases)))) if phrases else None
        self._read = lru_cache(_REMEMBERED_LINES)(self._corrected)

    def read(self, text: str, readings: Iterable[tuple[int, str]] = ()) -> tuple[Word, ...]:
        """The words of one line. `readings` pairs a word's offset with the reading that the writer chose there.

        A reading that cannot be parsed, or that no word starts at, is ignored.
        """
        return _with_readings(self._read(text), dict(readings)) if readings else self._read(text)

    def alternatives(self, word: Word) -> tuple[Word, ...]:
        """The word under each plausible reading: the one that it has, then the others, likeliest first."""
        if HAN_CHARACTER.match(word.text):
            found = [
                _mandarin_syllables([one], word.start, word.end) for one in clauses.readings_of(word.text)
            ]
        else:
            choices = english_words.pronunciations(word.text, False)
            if (
                len(choices) == 1
                and len(word.syllables) == 1
                and choices[0][0][4:7] == word.syllables[0][4:7]
            ):
                return (word,)
            found = [_moved(choice, word.start) for choice in choices]
        others = [word._replace(syllables=syllables) for syllables in found]
        distinct = {_sound(word): word}
        for other in others:
            distinct.setdefault(_sound(other), other)
        return tuple(distinct.values())

    def knows(self, text: str) -> bool:
        """Whether an English word is in the dictionary or the slang list, so that its reading is no guess."""
        return english_words.is_known(text)

    def is_corrected(self, word: Word) -> bool:
        """Whether the writer has given this word a lasting reading, which a rhyme partner should not change."""
        return _correction_key(word.text) in self._corrections

    def _corrected(self, text: str) -> tuple[Word, ...]:
        words = _words(text)
        if not self._corrections:
            return words
        keys = ((word.start, _correction_key(word.text)) for word in words)
        chosen = {start: self._corrections[key] for start, key in keys if key in self._corrections}
        for phrase in self._phrases.finditer(text) if self._phrases else ():
            chosen.update(zip(range(*phrase.span()), self._corrections[phrase[0]].split(), strict=False))
        return _with_readings(words, chosen)


def _correction_key(text: str) -> str:
    return text.lower().replace("’", "'")


def _sound(word: Word) -> str:
    """What tells readings apart. Stress does not in one English syllable, where it comes from the line."""
    reading = reading_of(word)
    return re.sub(r"\d", "", reading) if len(word.syllables) == 1 and reading.isupper() else reading


def _with_readings(words: Sequence[Word], chosen: Mapping[int, str]) -> tuple[Word, ...]:
    return tuple((word.start in chosen and read_as(word, chosen[word.start])) or word for word in words)


def _words(text: str) -> tuple[Word, ...]:
    tokens = list(TOKEN.finditer(text))
    keys = [english.key_of(token[0]) if token.lastgroup in ("plain", "word") else "" for token in tokens]
    has_han = not text.isascii() and any(token.lastgroup == "han" for token in tokens)
    spoken = has_han and is_spoken(text)
    shouted = len(tokens) > 1 and text.isupper() and not has_han
    words: list[Word] = []
    brackets = 0
    for index, token in enumerate(tokens):
        start, end = token.span()
        if keys[index]:
            if has_han and _is_mandarin_figure(tokens, index):
                said = numbers.spoken(token[0], text[end : end + 2].strip()[:1])
                syllables = _mandarin_syllables(list(filter(None, clauses.read(said, True))), start, end)
            else:
                syllables = _moved(english.pronounce(token[0], keys, index, shouted), start)
            if syllables:
                words.append(_new(Word, (token[0], start, end, syllables, brackets > 0)))
        elif token.lastgroup == "han":
            words += _characters(token[0], start, spoken, brackets > 0)
        elif token.lastgroup == "open":
            brackets += 1
        elif token.lastgroup == "close":
            brackets = max(0, brackets - 1)
    return tuple(words)


def _is_mandarin_figure(tokens: Sequence[re.Match[str]], index: int) -> bool:
    """Digits in a line with Chinese in it are Mandarin, unless their only neighbours are English."""
    kinds = {token.lastgroup for token in tokens[max(0, index - 1) : index + 2] if not token[0][0].isdigit()}
    return bool(_FIGURE.fullmatch(tokens[index][0])) and (
        "han" in kinds or kinds.isdisjoint(("plain", "word"))
    )


def _characters(clause: str, start: int, spoken: bool, adlib: bool) -> Iterator[Word]:
    for at, (character, reading) in enumerate(zip(clause, clauses.read(clause, spoken), strict=True), start):
        if reading and (sound := pinyin.parse(reading)):
            syllable = _new(Syllable, (at, at + 1, "zh", reading, sound[0], sound[1], (), sound[2]))
            yield _new(Word, (character, at, at + 1, (syllable,), adlib))


def _mandarin_syllables(readings: Sequence[str], start: int, end: int) -> tuple[Syllable, ...]:
    """Laid evenly over `start:end`, where some must share a character if they outnumber them."""
    cuts = [start + (end - start) * index // len(readings) for index in range(len(readings) + 1)]
    return tuple(
        Syllable(
            cuts[index],
            max(cuts[index + 1], cuts[index] + 1),
            "zh",
            reading,
            sound[0],
            sound[1],
            (),
            sound[2],
        )
        for index, reading in enumerate(readings)
        if (sound := pinyin.parse(reading))
    )


def _moved(syllables: Pronunciation, offset: int) -> tuple[Syllable, ...]:
    return tuple([_new(Syllable, (s[0] + offset, s[1] + offset, *s[2:])) for s in syllables])
