"""Choosing the reading of a character that no dictionary word settles: by grammar, else by a linear model."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ....resources import RESOURCES

GRAMMAR = RESOURCES / "phonetics" / "grammar.txt"
_REACH = 10  # characters either way that a rule can see
_TOPIC_REACH = 6
_PERSONAL = re.compile("[我你妳您咱吗嗎呢]")
_BOOKISH = re.compile(r"[。；《]|\d{4}年")
_LONGEST_SPOKEN = 30
_SHORTEST_BOOKISH = 14


class Place(NamedTuple):
    """A character in its clause. Each of the three words starts with the letter of its class."""

    clause: str
    at: int
    before: str
    word: str
    after: str


def is_spoken(line: str) -> bool:
    """Whether a line is like speech or a lyric. Alone, 藏 is "hide" there, and "Tibet" in a reference book."""
    if len(line) < _SHORTEST_BOOKISH or _PERSONAL.search(line):
        return True
    return len(line) <= _LONGEST_SPOKEN and not _BOOKISH.search(line)


def features(place: Place) -> list[str]:
    clause, at, before, word, after = place
    left, right = clause[max(0, at - _TOPIC_REACH) : at], clause[at + 1 : at + 1 + _TOPIC_REACH]
    return [
        "",
        "<" + left[-1:],
        ">" + right[:1],
        "[" + left[-2:],
        "]" + right[:2],
        "(" + before[:1],
        ")" + after[:1],
        "{" + before[1:],
        "}" + after[1:],
        "=" + word,
        "~" + word[0],
        *left,
        *right,
    ]


class _Rule(NamedTuple):
    reading: str
    pattern: str
    before: str
    after: str
    spoken: bool

    @classmethod
    def parse(cls, reading: str, conditions: Sequence[str]) -> "_Rule":
        classes = {condition[0]: condition[1:] for condition in conditions}
        pattern = next((condition for condition in conditions if "_" in condition), "")
        return cls(reading, pattern, classes.get("<", ""), classes.get(">", ""), "spoken" in conditions)


class Chooser:
    def __init__(self, model: Mapping[str, tuple[list[str], dict[str, list[int]]]]) -> None:
        """`model` gives a character's readings, and what each feature adds to the score of each."""
        self._model = model
        self._rules: dict[str, list[_Rule]] = {}
        for line in GRAMMAR.read_text(encoding="utf-8").splitlines():
            if line and not line.startswith("#"):
                character, reading, *conditions = line.split()
                self._rules.setdefault(character, []).append(_Rule.parse(reading, conditions))
        self._patterns = {r.pattern: re.compile(r.pattern) for rules in self._rules.values() for r in rules}
        self.characters = frozenset(model) | frozenset(self._rules)

    def choose(self, place: Place, spoken: bool) -> str | None:
        clause, at, before, _, after = place
        character = clause[at]
        window = f"{clause[max(0, at - _REACH) : at]}_{clause[at + 1 : at + 1 + _REACH]}"
        for rule in self._rules.get(character, ()):
            if (
                (spoken or not rule.spoken)
                and (not rule.before or before[0] in rule.before)
                and (not rule.after or after[0] in rule.after)
                and self._patterns[rule.pattern].search(window)
            ):
                return rule.reading
        if character not in self._model:
            return None
        readings, weights = self._model[character]
        scores = list(map(sum, zip(*filter(None, map(weights.get, features(place))), strict=True)))
        return readings[scores.index(max(scores))]
