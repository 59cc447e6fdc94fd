"""The writer's lasting corrections to how words are read, as a `Reader` takes them."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from ..phonetics.reader import Reader, read_as, reading_of
from ..phonetics.syllable import Word, syllables_of
from ..phonetics.tokens import HAN_CHARACTER

Phrase = tuple[Word, ...]


def said_like(word: Word, typed: str, reader: Reader) -> Word | None:
    """`word` said as `typed`, which is ARPAbet, pinyin, or other words that sound the same."""
    if not (typed := " ".join(typed.split())):
        return None
    if any(map(str.isdigit, typed)):
        return read_as(word, typed.upper()) or read_as(word, typed.lower())
    if HAN_CHARACTER.match(word.text) and not HAN_CHARACTER.match(typed):
        return read_as(word, typed.lower())
    return read_as(word, " ".join(syllable.reading for syllable in syllables_of(reader.read(typed))))


def phrases_around(word: Word, line: Sequence[Word]) -> list[Phrase]:
    """What a lasting correction of `word` could be tied to. 行 is háng in 银行, but not everywhere."""
    pairs = (pair for pair in pairwise(line) if word in pair and pair[0].end == pair[1].start)
    return [*(pair for pair in pairs if all(HAN_CHARACTER.match(each.text) for each in pair)), (word,)]


def text_of(phrase: Phrase) -> str:
    return "".join(word.text for word in phrase).lower().replace("’", "'")


def with_correction(corrections: Mapping[str, str], phrase: Phrase, said: Word) -> dict[str, str]:
    """`corrections`, and that one of the words of `phrase` is read as `said`."""
    words = (said if word.start == said.start else word for word in phrase)
    return {**corrections, text_of(phrase): " ".join(map(reading_of, words))}


def without_corrections(corrections: Mapping[str, str], phrases: Sequence[Phrase]) -> dict[str, str]:
    dropped = set(map(text_of, phrases))
    return {text: reading for text, reading in corrections.items() if text not in dropped}
