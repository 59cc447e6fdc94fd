"""The CMU Pronouncing Dictionary, and the part of it that the unknown-word model never sees."""

import re
import zlib

import pronouncing


def entries() -> dict[str, list[list[str]]]:
    """Each word's pronunciations, in the dictionary's order."""
    pronouncing.init_cmu()
    words: dict[str, list[list[str]]] = {}
    for word, phones in pronouncing.pronunciations:
        words.setdefault(word, []).append(phones.partition("#")[0].split())
    return words


def is_plain(word: str) -> bool:
    return bool(re.fullmatch("[a-z']+", word))


def is_held_out(word: str) -> bool:
    """True of one word in twenty. Inflections go with their stem, or "walks" would give away "walked"."""
    stem = re.sub("(e?'?s'?|ed|ing|er|e)$", "", word)
    return zlib.crc32(stem.encode()) % 20 == 0
