"""Choosing the reading of a character that no dictionary word settles: by grammar, else by a linear model."""

import json
import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from ....resources import RESOURCES

_GRAMMAR = RESOURCES / "phonetics" / "grammar.txt"
_REACH = 10  # characters either way that a rule can see
_TOPIC_REACH = 6
_PERSONAL = re.compile("[我你妳您咱吗嗎呢]")
_BOOKISH = re.compile(r"[；《（、亦于其\d]")
_LONGEST_SPOKEN = 48
_LONGEST_SPOKEN_SENTENCE = 20  # Lyrics seldom have full stops.
_SHORTEST_BOOKISH = 12


class Place(NamedTuple):
    """A character in its clause. Each of the three words starts with the letter of its class."""

    clause: str
    at: int
    before: str
    word: str
    after: str


def is_spoken(line: str) -> bool:
    """Whether a line is like speech or a lyric. Alone, 藏 is "hide" there, but "Tibet" in an atlas."""
    if len(line) < _SHORTEST_BOOKISH or _PERSONAL.search(line):
        return True
    if "。" not in line:
        return len(line) <= _LONGEST_SPOKEN
    return len(line) <= _LONGEST_SPOKEN_SENTENCE and not _BOOKISH.search(line)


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


def read_rules() -> dict[str, list[_Rule]]:
    rules: dict[str, list[_Rule]] = {}
    for line in _GRAMMAR.read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            character, reading, *conditions = line.split()
            rules.setdefault(character, []).append(_Rule.parse(reading, conditions))
    return rules


class Chooser:
    def __init__(self, model: Mapping[str, str]) -> None:
        """For each character, `model` has JSON: its readings, and what each feature adds to their scores."""
        self._model = model
        self._weights = cache(lambda character: json.loads(model[character]))
        self._rules = read_rules()
        self._compiled = cache(re.compile)  # on first use: a song needs few of them
        # In a lyric these need no look at their neighbours, which saves time: 的 is one.
        self.always_spoken = {
            character: rules[0].reading
            for character, rules in self._rules.items()
            if not (rules[0].pattern or rules[0].before or rules[0].after)
        }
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
                and self._compiled(rule.pattern).search(window)
            ):
                return rule.reading
        if character not in self._model:
            return None
        readings, weights = self._weights(character)
        scores = list(map(sum, zip(*filter(None, map(weights.get, features(place))), strict=True)))
        return readings[scores.index(max(scores))]
