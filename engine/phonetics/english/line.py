"""Reads the English tokens of a line where they stand."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from . import context, words
from .syllables import Pronunciation, unstressed


class Token(NamedTuple):
    """All that can be known of a typed word before its neighbours are."""

    key: str  # the form in which words are compared: "Don’t" is "don't"
    choices: tuple[Pronunciation, ...]
    weak: Pronunciation = ()  # a function word's, inside a phrase
    choose: Callable[[Sequence[Pronunciation], Sequence[str], int], Pronunciation] | None = None


PAUSE = Token("", ())


@lru_cache(maxsize=32768)
def token(text: str, shouted: bool) -> Token:
    key, choices = words.plain(text).lower(), words.pronunciations(text, shouted)
    if not choices:
        return PAUSE
    if text == "A":
        return Token(key, choices, choose=_article_or_letter)
    is_light = key in context.FUNCTION_WORDS and len(choices[0]) == 1
    choose = (
        context.choose if key in context.DEPENDENT else context.choose_number if key[-1].isdigit() else None
    )
    return Token(key, choices, (unstressed(choices[0][0]),) if is_light else (), choose)


def pronounce(tokens: Sequence[Token]) -> list[Pronunciation]:
    """How each token of a line is said there. A pause is not."""
    keys = [token.key for token in tokens]
    keys.append("")  # A pause ends the line, and by wrapping round it also begins it.
    said = []
    for index, (key, choices, weak, choose) in enumerate(tokens):
        chosen = choose(choices, keys, index) if choose else choices[0] if choices else ()
        leans = weak and (keys[index + 1] or (keys[index - 1] and key in context.CLITICS))
        said.append(weak if leans and chosen is choices[0] else chosen)
    return said


def _article_or_letter(choices: Sequence[Pronunciation], keys: Sequence[str], index: int) -> Pronunciation:
    """The letter in "plan A" and "A to Z"; elsewhere a capital is only Title Case or the start of a line."""
    article, letter = choices
    is_noun = keys[index - 1] in ("an", "the", "my", "your", "plan", "grade", "straight")
    return letter if is_noun or keys[index + 1] in ("", "to", "plus", "b") else article
