"""What rhyme detection needs to know about a word, worked out once for each word and reading."""

from collections.abc import Sequence
from typing import NamedTuple

from ..phonetics.syllable import Syllable, Word
from ..phonetics.vowels import FinalScheme, vowel_class
from .score import english_vowel, rhyme_tail, rime_of, takes_a_beat
from .sounds import CONSONANTS, FINAL_SOUNDS

# Words so common that a listener does not take their sound for a choice, unless they end a line.
_COMMON = frozenset(
    """a about after ain't all also am an and any are as at be because been but by can can't cause could cuz did
    didn't do does don't em for from get gon gonna got gotta had has have he he's her him his how i i'd i'll i'm
    i've if im imma in into is it it's its just let let's like me more my nah no not now o of oh on one only ooh or
    other our out she she's should so some than that that's the their them then there there's these they they're
    this those til till to tryna uh up us wanna was we we'll we're were what what's when where which who will
    with won't would y'all ya yeah yo you you'd you'll you're you've your
    的 了 是 不 我 你 他 她 它 们 們 在 一 这 這 那 个 個 就 都 也 和 着 著 把 被 吗 嗎 呢 吧 啊 呀 么 麼""".split()  # noqa: SIM905
)
# These lean on the word before them, which can then carry the line's rhyme: hit it, need you, 走了.
_LEANING = frozenset(
    """em her him in it man me now off on out them though up us ya yeah yo you
    的 了 着 著 吗 嗎 呢 吧 啊 呀 么 麼 们 們""".split()  # noqa: SIM905
)


class Anchor(NamedTuple):
    """A stressed syllable that a rhyme can start on."""

    at: int  # among the word's syllables
    length: int  # how many syllables its rime takes in
    rime: str  # equal in perfect rhymes
    family: str  # equal in family rhymes


class Sound(NamedTuple):
    """How a word sounds, to an ear listening for rhyme."""

    text: str  # in lower case, without the apostrophes that writers put in or leave out
    mandarin: bool
    vowels: tuple[str, ...]  # one name for each syllable, equal where vowels match
    anchors: tuple[Anchor, ...]  # the last is the word's own rhyme
    endings: tuple[str, ...]  # lines that share one rhyme outright; the last is the rime on the last beat
    common: bool
    leans: bool


def sound_of(word: Word, scheme: FinalScheme) -> Sound:
    text = word.text.lower().replace("’", "'").strip("'")
    syllables, final = word.syllables, word.syllables[-1]
    if final.language == "zh":
        vowels = tuple(vowel_class(syllable, scheme) for syllable in syllables)
        rime = " ".join(FINAL_SOUNDS[final.vowel])
        anchor = Anchor(len(syllables) - 1, 1, rime, rime)
        return Sound(text, True, vowels, (anchor,), vowels[-1:], text in _COMMON, text in _LEANING)

    tail = rhyme_tail(syllables)
    start = len(syllables) - len(tail)
    earlier = [_anchor(at, syllables[at : at + 1]) for at in range(start) if syllables[at].stress == 1]
    anchors = (*earlier, _anchor(start, tail))
    endings = [anchors[-1].rime]
    if len(tail) > 1 and takes_a_beat(syllables):
        endings.append(str(rime_of(syllables[-1:])))
    vowels = tuple(_vowel(syllable) for syllable in syllables)
    return Sound(text, False, vowels, anchors, tuple(endings), text in _COMMON, text in _LEANING)


def _anchor(at: int, tail: Sequence[Syllable]) -> Anchor:
    rime = rime_of(tail)
    manners = (CONSONANTS[phone].manner for phone in rime.consonants[0][:1])
    return Anchor(at, len(tail), str(rime), " ".join((*rime.vowels, *manners)))


def _vowel(syllable: Syllable) -> str:
    """Unstressed IH and AH are one sound, but -ing keeps its own."""
    reduced = not syllable.stress and syllable.vowel == "IH" and syllable.coda != ("NG",)
    return "AH" if reduced else english_vowel(syllable)
