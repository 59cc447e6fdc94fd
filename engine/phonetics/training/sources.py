"""The published word lists and labelled sentences that the Mandarin reader is made from."""

import json
import lzma
import re
import zlib
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import NamedTuple

from .. import pinyin

# Hums and the retroflex ending have no vowel on paper, but are sung on one.
_SUNG_AS = {"r": "er", "n": "en", "ng": "en", "m": "en", "hm": "hen", "hng": "heng", "e\u0302": "ei"}
_MARK = re.compile("[a-z]+[1-5]")


class Example(NamedTuple):
    text: str
    at: int
    reading: str


def package_file(package: str, name: str, folder: str = "") -> Path:
    return Path(str(distribution(package).locate_file(f"{folder or package}/{name}")))


@cache
def tidy(syllable: str) -> str:
    """A word list's pinyin as one of our readings."""
    numbered = pinyin.numbered(syllable)
    return _SUNG_AS.get(numbered[:-1], numbered[:-1]) + numbered[-1]


def cpp(data: Path) -> tuple[list[Example], list[Example]]:
    """The CPP development sentences: seven tenths to learn from, and the rest, held out to measure on."""
    parts: tuple[list[Example], list[Example]] = [], []
    with lzma.open(data / "text" / "gold_zh_polyphone_cpp.jsonl.xz", "rt", encoding="utf-8") as file:
        for row in map(json.loads, file):
            held_out = zlib.crc32(row["text"].encode()) % 10 < 3
            parts[held_out].append(Example(row["text"], row["index"], tidy(row["pinyin"])))
    return parts


def marked(path: Path) -> list[Example]:
    """Lines in which a reading follows the character that it labels: 我得dei3走了le5."""
    examples = []
    for line in path.read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            text = _MARK.sub("", line)
            for mark in _MARK.finditer(line):
                examples.append(Example(text, len(_MARK.sub("", line[: mark.start()])) - 1, mark[0]))
    return examples
