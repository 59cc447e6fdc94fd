"""What a writer asks the dictionary for, and what it offers. Importing this loads no data."""

import re
from dataclasses import asdict, dataclass
from typing import Literal, NamedTuple

from ...errors import BarsmithError
from ...phonetics.syllable import Syllable
from ..score import Kind

PartOfSpeech = Literal["noun", "verb", "adjective", "adverb", "idiom"]
Relation = Literal["synonym", "related", "alliteration"]

MOST_SYLLABLES = 6
MOST_OFFERS = 5000
LONGEST_QUERY = 1000
STRESS_PATTERN = f"[01?]{{0,{MOST_SYLLABLES}}}"
TONE_PATTERN = "[1-5?平仄]{0,4}"


@dataclass(frozen=True)
class Ranking:
    """How much each thing counts towards an offer's place in the list, from 0 to 1."""

    sound: float = 0.7
    commonness: float = 0.5
    subject: float = 0.5

    def __post_init__(self) -> None:
        for name, value in asdict(self).items():
            if not 0 <= value <= 1:
                raise BarsmithError(f"The ranking weight “{name}” must be from 0 to 1, not {value}.")


@dataclass(frozen=True)
class Filters:
    """An offer must pass every filter that is set."""

    kinds: frozenset[Kind] = frozenset()  # By default, all but "identical".
    syllables: int | None = None
    stress: str = ""  # for each syllable 1, 0 or ?: "10" is a trochee. A secondary stress is either.
    tones: str = ""  # of the last syllables, each 1 to 5, 平, 仄 or ?
    part_of_speech: PartOfSpeech | None = None
    phrases: bool | None = None  # True for phrases only, False for single words only
    depth: int | None = None  # how many final vowels match: 2 is 双押
    swearing: bool = False

    def __post_init__(self) -> None:
        if not re.fullmatch(STRESS_PATTERN, self.stress):
            raise BarsmithError(
                f"“{self.stress}” is not a stress pattern: write 1, 0 or ? for each of up to six syllables."
            )
        if not re.fullmatch(TONE_PATTERN, self.tones):
            raise BarsmithError(
                f"“{self.tones}” is not a tone pattern: write 1 to 5, 平, 仄 or ? for each of up to four syllables."
            )


class Query(NamedTuple):
    text: str  # a word, a phrase or a line
    syllables: tuple[Syllable, ...]  # as it is said where it stands
    subject: str = ""  # the verse around it, or a few words on what the song is about


class Offer(NamedTuple):
    text: str
    kind: Kind | Relation
    syllables: tuple[Syllable, ...]  # Their spans mean nothing.
    strength: float | None = None  # as the scorer hears it, for a rhyme
    depth: int = 0
    phrase: bool = False
