"""What is known of a word while its vocabulary is being made."""

from collections.abc import Mapping
from typing import NamedTuple

from ..vocabulary import WordClass


class Entry(NamedTuple):
    word: str
    zipf: float
    sung_zipf: float
    classes: tuple[WordClass, ...]
    root: str
    kin: Mapping[str, float]  # possible synonyms, each with the thesaurus's confidence from 0 to 1
