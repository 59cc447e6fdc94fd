"""One reading for each Mandarin word, from word lists that disagree with each other and have slips."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from pypinyin.phrases_dict import phrases_dict as pypinyin_phrases
from pypinyin_dict.phrase_pinyin_data.cc_cedict import phrases_dict as cedict_phrases

from .. import pinyin
from .sources import Example, tidy
from .teacher import Teacher

Phrases = dict[str, list[str]]
LONGEST_WORD = 7
WITHOUT_SANDHI = {"一": "yi1", "不": "bu4"}  # as dictionaries give them
_NEUTRAL_SUFFIXES = frozenset("子头么们的得了着巴呢吧")
# Votes: for a list's first reading and for its others, for the teacher's, and for each labelled sentence.
_LISTS = ((pypinyin_phrases, 1.0, 0.6), (cedict_phrases, 1.05, 0.7))
_TEACHER_VOTE, _LABEL_VOTE = 0.8, 0.9


def merged(characters: Mapping[str, Sequence[str]], examples: Iterable[Example]) -> Phrases:
    ballots = _listed(characters)
    doubtful = [word for word, votes in ballots.items() if any(len(vote) > 1 for vote in votes)]
    for word, readings in Teacher().label(doubtful):
        for votes, reading in zip(ballots[word], readings, strict=True):
            if reading in votes:
                votes[reading] += _TEACHER_VOTE
    for text, at, reading in examples:
        for start in range(max(0, at - LONGEST_WORD + 1), at + 1):
            for end in range(at + 1, min(start + LONGEST_WORD, len(text)) + 1):
                if text[start:end] in ballots and reading in characters.get(text[at], ()):
                    ballots[text[start:end]][at - start][reading] += _LABEL_VOTE
    return {
        word: [_elected(word, at, votes) for at, votes in enumerate(found)] for word, found in ballots.items()
    }


def _listed(characters: Mapping[str, Sequence[str]]) -> dict[str, list[dict[str, float]]]:
    """For each character of each word, the votes that the lists give its readings."""
    ballots: dict[str, list[dict[str, float]]] = {}
    for phrases, first, other in _LISTS:
        for word, listed in phrases.items():
            if 1 < len(word) == len(listed) <= LONGEST_WORD and all(pinyin.parse(tidy(r[0])) for r in listed):
                ballot = ballots.setdefault(word, [defaultdict(float) for _ in word])
                for at, readings in enumerate(listed):
                    for rank, reading in enumerate(map(tidy, readings)):
                        ballot[at][_sung(word, at, reading, characters)] += other if rank else first
    return ballots


def _sung(word: str, at: int, reading: str, characters: Mapping[str, Sequence[str]]) -> str:
    """A singer gives most neutral syllables their full tone. Suffixes and doubled ones stay neutral."""
    if reading.endswith("5") and not _is_light(word, at):
        known = characters.get(word[at], ())
        reading = next((full for full in known if full[:-1] == reading[:-1]), reading)
    return WITHOUT_SANDHI.get(word[at], reading)


def _is_light(word: str, at: int) -> bool:
    return at > 0 and (word[at] in _NEUTRAL_SUFFIXES or word[at] == word[at - 1])


def _elected(word: str, at: int, votes: Mapping[str, float]) -> str:
    return max(
        votes, key=lambda reading: votes[reading] + (reading.endswith("5") and _is_light(word, at)) / 2
    )
