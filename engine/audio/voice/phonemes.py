"""Barsmith's readings, spelt in the IPA that each speech model was trained on."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from ...phonetics.mandarin.clauses import word_lengths
from ...phonetics.syllable import Word


class Spelling(NamedTuple):
    """One syllable. The beat falls at the start of `vowel`."""

    onset: str
    vowel: str
    coda: str
    after: str = ""  # a space where a word ends


def _table(text: str) -> dict[str, str]:
    return dict(pair.split(":") for pair in text.split())


_CONSONANTS = _table(
    "B:b CH:tʃ D:d DH:ð F:f G:ɡ HH:h JH:dʒ K:k L:l M:m N:n NG:ŋ "
    "P:p R:ɹ S:s SH:ʃ T:t TH:θ V:v W:w Y:j Z:z ZH:ʒ"
)
# A vowel's key may go on with the consonant after it, or with its stress. "AH." is the bare "a" of "gonna".
# This speaker is American, but her recordings were labelled with British symbols.
PIPER_ENGLISH = _CONSONANTS | _table(
    "AA:ɒ AAR:ɑː AE:a AH:ʌ AH0:ə AH.:ɐ AO:ɔː AW:aʊ AY:aɪ EH:ɛ EHR:eə ER:ɜː ER0:ə EY:eɪ IH:ɪ IHR:iə "
    "IY:iː IY0:i IYR:iə OW:əʊ OY:ɔɪ UH:ʊ UHR:ʊə UW:uː UWR:ʊə "
    "AOF:ɒ AOS:ɒ AOTH:ɒ AONG:ɒ AOG:ɒ AON:ɒ"
)
KOKORO_ENGLISH = _CONSONANTS | _table(
    "CH:ʧ JH:ʤ AA:ɑ AE:æ AH:ʌ AH0:ə AO:ɔ AW:W AY:I EH:ɛ ER:ɜ ER0:ə EY:A IH:ɪ IY:i OW:O OY:Y UH:ʊ UW:u"
)
_STRESS = {0: "", 1: "ˈ", 2: "ˌ"}
_TO, _THE = Spelling("t", "uː", "", " "), Spelling("ð", "ə", "", " ")

_INITIALS = _table(
    "b:p p:pʰ m:m f:f d:t t:tʰ n:n l:l g:k k:kʰ h:x j:ʨ q:ʨʰ x:ɕ zh:ꭧ ch:ꭧʰ sh:ʂ r:ɻ z:ʦ c:ʦʰ s:s"
)
_FINALS = _table(  # The tone goes where the star is.
    "a:a* ia:ja* ua:wa* uo:wo* o:o* e:ɤ* ie:je* ve:ɥe* u:u* i:i* v:y* ii:ɨ* iii:ɨ* er:ɚ* ai:ai* "
    "uai:wai* ei:ei* uei:wei* ao:au* iao:jau* ou:ou* iou:jou* an:a*n ian:jɛ*n uan:wa*n van:ɥɛ*n en:ə*n "
    "uen:wə*n in:i*n vn:y*n ang:a*ŋ iang:ja*ŋ uang:wa*ŋ eng:ə*ŋ ueng:wə*ŋ ing:i*ŋ ong:ʊ*ŋ iong:jʊ*ŋ"
)
_TONES = {"1": "→", "2": "↗", "3": "↓", "4": "↘", "5": ""}


def spell(words: Sequence[Word], english: Mapping[str, str]) -> list[Spelling]:
    """A spelling for each syllable. `english` is the model's table of English sounds."""
    spellings = []
    for run in _runs(words):
        if run[0].syllables[0].language == "zh":
            spellings += _mandarin(run)
        else:
            spellings += _english(run[0], english)
    return spellings


def british(spellings: Sequence[Spelling]) -> list[Spelling]:
    """As Piper's recordings were labelled: an r only before a vowel, and weak forms of "to" and "the"."""
    said = []
    for spelling, following in zip(spellings, [*spellings[1:], None], strict=False):
        onset, vowel, coda, after = spelling
        linked = following is not None and not following.onset
        if following and spelling == _TO:
            vowel = "ʊ" if linked else "ə"
        elif linked and spelling == _THE:
            vowel = "ɪ"
        elif not (linked and coda in ("", "ɹ")):
            if coda.startswith("ɹ") and vowel[-1] not in "ːə":  # "our" is not "ow"
                vowel += "ə"
            vowel, coda = vowel.removesuffix("ɹ"), coda.removeprefix("ɹ")
        said.append(Spelling(onset, vowel, coda, after))
    return said


def _runs(words: Sequence[Word]) -> list[list[Word]]:
    """Each English word alone, and Chinese characters together up to any space or punctuation."""
    runs: list[list[Word]] = []
    for word in words:
        if word.syllables:
            last = runs[-1][-1] if runs else None
            if last and last.end == word.start and {_language(last), _language(word)} == {"zh"}:
                runs[-1].append(word)
            else:
                runs.append([word])
    return runs


def _language(word: Word) -> str:
    return word.syllables[0].language


def _english(word: Word, table: Mapping[str, str]) -> list[Spelling]:
    spellings = []
    for count, syllable in enumerate(word.syllables, 1):
        vowel, last = syllable.vowel, count == len(word.syllables)
        keys = [vowel + phone for phone in syllable.coda[:1]]
        if (
            not (syllable.stress or syllable.coda)
            and (last or not syllable.onset)
            and syllable.onset != ("DH",)
        ):
            keys.append(f"{vowel}.")
        sound = next(table[key] for key in (*keys, f"{vowel}{syllable.stress}", vowel) if key in table)
        onset, coda = ("".join(table[phone] for phone in part) for part in (syllable.onset, syllable.coda))
        spellings.append(
            Spelling(onset, _STRESS[syllable.stress] + sound + "ɹ" * (vowel == "ER"), coda, " " * last)
        )
    return spellings


def _mandarin(run: Sequence[Word]) -> list[Spelling]:
    syllables = [syllable for word in run for syllable in word.syllables]
    characters = "".join(word.text[0] * len(word.syllables) for word in run)
    ends = set(accumulate(word_lengths(characters)))
    tones = spoken_tones(characters, [syllable.reading[-1] for syllable in syllables], ends)
    spellings = []
    for count, (syllable, tone) in enumerate(zip(syllables, tones, strict=True), 1):
        onset = "".join(_INITIALS[initial] for initial in syllable.onset)
        vowel, coda = _FINALS[syllable.vowel].split("*")
        if not onset and vowel[0] in "jwɥ":
            onset, vowel = vowel[0], vowel[1:]
        spellings.append(Spelling(onset, vowel + _TONES[tone], coda, " " * (count in ends)))
    return spellings


def spoken_tones(characters: str, tones: Sequence[str], word_ends: set[int]) -> list[str]:
    """Tones as they change in speech: a third before a third, and those of 不 and 一.

    >>> spoken_tones("你好不是一路", "334414", {2, 4, 6})
    ['2', '3', '2', '4', '2', '4']
    """
    spoken = list(tones)
    for at in reversed(range(len(spoken) - 1)):
        following, in_word = spoken[at + 1], at + 1 not in word_ends
        ends_a_word = not in_word and at > 0 and at not in word_ends
        two_thirds = tones[at] == "3" and (following == "3" or (in_word and tones[at + 1] == "3"))
        if two_thirds or (characters[at] == "不" and tones[at] == tones[at + 1] == "4"):
            spoken[at] = "2"
        elif characters[at] == "一" and tones[at] == "1" and not ends_a_word:
            spoken[at] = "2" if tones[at + 1] in "45" else "4"
    return spoken
