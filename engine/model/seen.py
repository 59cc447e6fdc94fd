"""A Bloom filter of the lines that a model was trained on, so that it never offers one as its own."""

import hashlib
import re
import struct
from collections.abc import Collection
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

_BITS_PER_LINE = 8  # With five hashes, 2% of new lines are mistaken for old ones, and no old one is missed.


class SeenLines:
    TENSOR = "seen_lines"

    def __init__(self, bits: NDArray[np.uint8]) -> None:
        self.bits = bits

    @classmethod
    def of(cls, lines: Collection[str]) -> "SeenLines":
        flags = np.zeros(max(512, _BITS_PER_LINE * len(lines)), bool)
        for line in lines:
            flags[_places(line, len(flags))] = True
        return cls(np.packbits(flags))

    @classmethod
    def read(cls, model: Path) -> "SeenLines":
        with safe_open(model, "numpy") as file:
            return cls(file.get_tensor(cls.TENSOR))

    def __contains__(self, line: str) -> bool:
        return all(self.bits[place // 8] & (128 >> place % 8) for place in _places(line, 8 * len(self.bits)))


def _places(line: str, size: int) -> list[int]:
    letters = re.sub(r"\W+", "", line.casefold()).encode()
    return [value % size for value in struct.unpack("<5I", hashlib.blake2b(letters, digest_size=20).digest())]
