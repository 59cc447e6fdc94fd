"""What a line's words tell a performer: which syllables to lean on, and where a pause would fit."""

from collections.abc import Sequence, Set
from typing import NamedTuple

from ..phonetics.syllable import Word


class Cue(NamedTuple):
    accent: float  # the chance, from 0 to 1, that the syllable is performed stressed
    pause: float  # how much the text invites a gap after it; negative binds it to the next syllable
    rhymed: bool = False
    opens: bool = False  # it starts a phrase inside the line
    adlib: bool = False


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# The dictionary stresses nearly every one-syllable word, but a speaker swallows these.
_LIGHT_WORDS = {
    0.06: "a an the em 的 了 着 著 们 們 吗 嗎 呢 么 麼",
    0.15: "of to ya da 地 得 吧 啊 呀 过 過 个 個",
    0.25: "and or as at for than is am are was were be it its my your his her their our me him them "
    "和 与 與 是",
    0.38: "i in from with but so it's you we he she they us on by if can could would will has had been do "
    "does did cause cuz till til i'll i've i'd you're you'll you've we're we'll we've he's she's they're "
    "在 把 被 也 就 都 一 里 裡 而 向 从 從 给 給 又",
    0.52: "i'm that that's this these those there's what who how where when while then just not no don't "
    "should have like get got some gon 我 你 他 她 它 不 这 這 那 有 要 会 會 像 让 讓",
    0.7: "ain't can't won't all now off up out there here why too let go through yo",
}
_LIGHT = {word: accent for accent, words in _LIGHT_WORDS.items() for word in words.split()}
_BY_STRESS = {1: 0.97, 2: 0.6, 0: 0.06}
_CONTENT, _HANZI = 0.9, 0.68

# No clause ends on one of these, so a line that does was broken at a bar line.
_DANGLING = _words(
    "a an the of and or but my your their our i i'm i'll i've i'd we're you're they're he's she's it's "
    "that's cause cuz if as than from with at to for we he she they when"
)
_OPENERS = _words(
    "and but so cause cuz now when if while then or i i'm i'll i've i'd we we're he he's she she's they "
    "they're you're it's that's don't yo 我 你 他 她 但 却 卻"
)
_INSIDE, _LEANS, _OPEN, _CLAUSE, _COMMA = -1.4, -1.1, 0.3, 1.0, 1.6
_LEANS_BACK = _words("it me him em them ya us up out 的 了 着 著 们 們 吗 嗎 呢 么 麼 吧 啊 呀 里 裡")
_AFTER_RHYME = 0.5


def _plain(word: Word) -> str:
    return word.text.lower().replace("’", "'").strip("'‘")


def dangles(words: Sequence[Word]) -> bool:
    """Whether the line stops in mid-phrase, on a word such as "the"."""
    return bool(words) and _plain(words[-1]) in _DANGLING


def accents(word: Word) -> list[float]:
    if len(word.syllables) != 1:
        return [_BY_STRESS[syllable.stress] for syllable in word.syllables]
    [syllable] = word.syllables
    if (light := _LIGHT.get(_plain(word))) is not None:
        return [light]
    if syllable.language == "zh":
        return [_HANZI if syllable.stress else _BY_STRESS[0]]
    return [_CONTENT]


def _pause_between(word: Word, following: Word, accent: float) -> float:
    unspaced = word.syllables[-1].language == following.syllables[0].language == "zh"
    if following.start - word.end > (0 if unspaced else 1) or word.adlib != following.adlib:
        return _COMMA
    if _plain(word) in _DANGLING or _plain(following) in _LEANS_BACK:
        return _LEANS
    if len(word.syllables) == 1 and accent < 0.55 and _plain(word) not in _LEANS_BACK:
        return _LEANS / 2
    return _CLAUSE if _plain(following) in _OPENERS else _OPEN


def read_cues(words: Sequence[Word], rhymed: Set[int] = frozenset()) -> tuple[Cue, ...]:
    """A cue for each syllable. `rhymed` holds the indices of the syllables that rhyme."""
    words = [word for word in words if word.syllables]
    cues: list[Cue] = []
    opens = False
    for word, following in zip(words, [*words[1:], None], strict=False):
        chances = accents(word)
        pause = _pause_between(word, following, chances[-1]) if following else 0.0
        if len(cues) + len(chances) - 1 in rhymed:
            pause += _AFTER_RHYME
        for position, accent in enumerate(chances, 1):
            after = pause if position == len(chances) else _INSIDE
            cues.append(Cue(accent, after, len(cues) in rhymed, opens and position == 1, word.adlib))
        opens = pause >= _CLAUSE
    return tuple(cues)
