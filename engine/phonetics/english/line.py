"""Reads an English token where it stands in its line."""

from collections.abc import Sequence

from . import context, words
from .syllables import Pronunciation, unstressed


def key_of(text: str) -> str:
    """The form in which words are compared: "Don’t" is "don't"."""
    return words.plain(text).lower()


def pronounce(text: str, keys: Sequence[str], index: int, shouted: bool) -> Pronunciation:
    """`keys` holds `key_of` each token of the line, with "" for a pause; `text` is the one at `index`."""
    key = keys[index]
    choices = words.pronunciations(text, shouted)
    if len(choices) > 1:
        if key in context.DEPENDENT:
            return context.choose(choices, keys, index)
        if key[-1].isdigit():
            return context.choose_number(choices, keys, index)
    elif not choices:
        return ()
    if key not in context.FUNCTION_WORDS or len(choices[0]) > 1:
        return choices[0]
    follows = index > 0 and bool(keys[index - 1])
    leads = index + 1 < len(keys) and bool(keys[index + 1])
    if text == "A" and _is_letter(keys, index, follows, leads):
        return choices[1]
    if leads or (follows and key in context.CLITICS):
        return (unstressed(choices[0][0]),)
    return choices[0]


def _is_letter(keys: Sequence[str], index: int, follows: bool, leads: bool) -> bool:
    """Whether "A" is the letter of "plan A" or "A to Z", and not an article that Title Case has raised."""
    if not leads:
        return True
    is_noun = follows and keys[index - 1] in ("an", "the", "my", "your", "plan", "grade", "straight")
    return is_noun or keys[index + 1] in ("to", "list", "game", "team", "plus", "side", "b")
