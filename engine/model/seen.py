"""Bloom filters of the lines that a model was trained on, so that it never offers one as its own."""

import hashlib
import re
import struct
from collections.abc import Collection, Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

Bits = NDArray[np.uint8]

_LINES, _OWN = "seen_lines", "seen_own"  # their tensors' names
# With five hashes, 8 bits an item mistake 2% of new lines for old ones, and 20 bits 0.05%. None is missed.
_BITS = {_LINES: 8, _OWN: 20}
_WORD = re.compile(r"[\u3400-\u9fff]|[^\W\u3400-\u9fff]+")
_PHRASE_WORDS, _PHRASE_CHARACTERS = 6, 8


class SeenLines:
    """A writer would also know their own line with a word changed, so of theirs each long phrase is kept."""

    def __init__(self, filters: dict[str, Bits]) -> None:
        self.filters = filters

    @classmethod
    def of(cls, lines: Collection[str]) -> "SeenLines":
        return cls({_LINES: _filter(list(map(_letters, lines)), _BITS[_LINES])})

    @classmethod
    def read(cls, model: Path) -> "SeenLines":
        with safe_open(model, "numpy") as file:
            return cls({name: file.get_tensor(name) for name in _BITS.keys() & file.keys()})

    def with_own(self, lines: Iterable[str]) -> "SeenLines":
        phrases = {phrase for line in lines for phrase in _phrases(line)}
        return SeenLines({**self.filters, _OWN: _filter(phrases, _BITS[_OWN])})

    def __contains__(self, line: str) -> bool:
        return any(
            all(bits[place // 8] & (128 >> place % 8) for place in _places(item, 8 * len(bits)))
            for name, bits in self.filters.items()
            for item in (_phrases(line) if name == _OWN else [_letters(line)])
        )


def _letters(line: str) -> str:
    return re.sub(r"\W+", "", line.casefold())


def _phrases(line: str) -> list[str]:
    words = _WORD.findall(re.sub("['’]", "", line.casefold()))
    size = _PHRASE_WORDS if "".join(words).isascii() else _PHRASE_CHARACTERS
    return ["".join(words[start : start + size]) for start in range(max(1, len(words) - size + 1))]


def _filter(items: Collection[str], bits_each: int) -> Bits:
    flags = np.zeros(8 * max(64, bits_each * len(items) // 8), bool)
    for item in items:
        flags[_places(item, len(flags))] = True
    return np.packbits(flags)


def _places(item: str, size: int) -> list[int]:
    digest = hashlib.blake2b(item.encode(), digest_size=20).digest()
    return [value % size for value in struct.unpack("<5I", digest)]
