"""The one rhyme scorer, shared by the editor, the dictionary and the decoder.

The kinds are Pat Pattison's. Two endings are lined up from the back and heard from a stressed vowel on:

    perfect      night / light    the same sounds, after different consonants
    family       mud / cut        consonants of one family: plosives, fricatives or nasals
    additive     free / speed     the second has a consonant more
    subtractive  speed / free     the second has a consonant less
    assonance    time / light     only the vowel is shared
    consonance   love / move      only the consonants are shared
    identical    night / knight   nothing differs, not even the consonant before the vowel
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Literal, NamedTuple, get_args

from ..errors import BarsmithError
from ..phonetics.syllable import Syllable
from ..phonetics.vowels import FinalScheme, vowel_class
from .sounds import CONSONANTS, FINAL_SOUNDS, Phones, vowel_before, vowel_likeness

Kind = Literal["perfect", "family", "additive", "subtractive", "assonance", "consonance", "identical"]
KINDS: tuple[Kind, ...] = get_args(Kind)

_REDUCED = frozenset({"AH", "IH"})  # Unstressed, these are one sound: Rosa's, roses.
_MERGED = frozenset({"AA", "AO"})  # Half of America says cot and caught alike.
_WEAK_ENDING = 0.3  # what is left of a rhyme on a syllable that cannot take a beat: city / happy
_LOST_SYLLABLE = 0.6  # what is left when one ending runs on: mind / grinding
_EACH_EXTRA_VOWEL = 0.2  # the share of the gap to a perfect rhyme that one more matching vowel closes
_MEMORY = 50_000


@dataclass(frozen=True)
class Weights:
    """What the writer's ear values, each from 0 to 1."""

    # The strength of the best rhyme of each kind. At 0 that kind is not a rhyme.
    perfect: float = 1.0
    family: float = 0.9
    additive: float = 0.8
    subtractive: float = 0.75
    assonance: float = 0.65
    consonance: float = 0.4
    identical: float = 0.5
    # How much each feature counts towards two consonants being alike.
    manner: float = 0.5
    place: float = 0.3
    voicing: float = 0.2
    # What a rhyme loses where a stressed syllable meets an unstressed one: free / liberty.
    stress: float = 0.3

    def __post_init__(self) -> None:
        for name, value in asdict(self).items():
            if not 0 <= value <= 1:
                raise BarsmithError(f"The rhyme weight “{name}” must be from 0 to 1, not {value}.")


class Rhyme(NamedTuple):
    kind: Kind
    strength: float  # from 0 to 1
    depth: int  # how many final syllables have matching vowels: 2 is a double rhyme, or 双押


class Rime(NamedTuple):
    """An ending in English sounds, from one vowel on. `consonants[i]` are those after `vowels[i]`."""

    vowels: Phones
    consonants: tuple[Phones, ...]

    def __str__(self) -> str:
        return " ".join(" ".join((vowel, *after)) for vowel, after in zip(*self, strict=True))


def rhyme_tail(syllables: Sequence[Syllable]) -> Sequence[Syllable]:
    """The syllables from the last stress on, or the last syllable if none is stressed."""
    for index in range(len(syllables) - 1, -1, -1):
        if syllables[index].stress:
            return syllables[index:]
    return syllables[-1:]


class Ear:
    """Hears how well two endings rhyme, in English, in Mandarin or across the two."""

    def __init__(self, weights: Weights | None = None, scheme: FinalScheme = "shisanzhe") -> None:
        self.weights = weights or Weights()
        self.scheme = scheme
        self._heard: dict[tuple[Rime, Rime], tuple[Kind, float] | None] = {}

    def compare(self, a: Sequence[Syllable], b: Sequence[Syllable]) -> Rhyme | None:
        """How the ending `b` rhymes with `a`. Each is a word, a phrase or a whole line."""
        if not a or not b:
            return None
        depth = self.depth(a, b)
        heard = self._from_the_stress(a, b, depth)
        if heard is None or heard[1] <= 0:
            return None
        kind, strength = heard
        if kind != "identical" and depth > 1 and strength >= _WEAK_ENDING:
            ceiling = max(self.weights.perfect, strength)
            strength = ceiling - (ceiling - strength) * (1 - _EACH_EXTRA_VOWEL) ** (min(depth, 4) - 1)
        return Rhyme(kind, strength, depth)

    def name(self, a: Sequence[Syllable], b: Sequence[Syllable]) -> tuple[Kind, float]:
        """The kind and strength of two runs of syllables already known to rhyme, if only by tradition."""
        rhyme = self.compare(a, b)
        return (rhyme.kind, rhyme.strength) if rhyme else ("consonance", self.weights.consonance / 2)

    def depth(self, a: Sequence[Syllable], b: Sequence[Syllable]) -> int:
        """How many final syllables have matching vowels."""
        count = 0
        for x, y in zip(reversed(a), reversed(b), strict=False):
            if not self.same_vowel(x, y):
                break
            count += 1
        return count

    def same_vowel(self, a: Syllable, b: Syllable) -> bool:
        if a.vowel == b.vowel:
            return True
        if a.language == b.language == "zh":
            return vowel_class(a, self.scheme) == vowel_class(b, self.scheme)
        x, y = english_vowel(a), english_vowel(b)
        if x in _REDUCED and y in _REDUCED and not (a.stress and b.stress):
            return True
        return x == y or (x in _MERGED and y in _MERGED and "R" not in a.coda and "R" not in b.coda)

    def _from_the_stress(
        self, a: Sequence[Syllable], b: Sequence[Syllable], depth: int
    ) -> tuple[Kind, float] | None:
        """Find the syllable that the rhyme starts on, counting from the back, and judge from there."""
        tail_a, tail_b = rhyme_tail(a), rhyme_tail(b)
        short, long = sorted((len(tail_a), len(tail_b)))
        if a[-1].language == b[-1].language == "zh":
            return self._judge(a, b, long if depth >= long else 1)
        if long <= min(len(a), len(b)) and (short == long or depth >= long):
            heard = self._judge(a, b, long)
            if heard and heard[0] == "identical":  # A repeated word may trail a rhyme: hit it / quit it.
                return self._before_the_echo(a, b, long, depth) or heard
            if heard and not (a[-long].stress and b[-long].stress) and min(len(a), len(b)) > 1 < long:
                return heard[0], heard[1] * (1 - self.weights.stress)
            if heard and (heard[0] != "consonance" or long == 1 or not depth):
                return heard
            return max(filter(None, (heard, self._on_the_last(a, b, depth))), key=_strength, default=None)
        options = self._on_the_last(a, b, depth), self._run_on(tail_a, tail_b)
        return max(filter(None, options), key=_strength, default=None)

    def _before_the_echo(
        self, a: Sequence[Syllable], b: Sequence[Syllable], echo: int, depth: int
    ) -> tuple[Kind, float] | None:
        for count in range(echo + 1, depth + 1):
            x, y = a[-count], b[-count]
            if x.stress and y.stress and (x.onset, x.coda) != (y.onset, y.coda):
                return self._judge(a, b, count)
        return None

    def _on_the_last(
        self, a: Sequence[Syllable], b: Sequence[Syllable], depth: int
    ) -> tuple[Kind, float] | None:
        """A rhyme on last syllables that are not both stressed. It is assonance at best."""
        heard = self._judge(a[-1:], b[-1:], 1) if depth else None
        if heard is None:
            return None
        strength = self.weights.assonance * (1 if heard[0] in ("perfect", "identical") else heard[1])
        mixed = a[-1].language != b[-1].language  # Mandarin has no stress to clash with.
        if mixed or (takes_a_beat(a) and takes_a_beat(b)):
            return "assonance", strength * (1 - self.weights.stress / 2)
        if a[-1].stress or b[-1].stress:
            return "assonance", strength * (1 - self.weights.stress)
        return "assonance", strength * _WEAK_ENDING

    def _run_on(self, a: Sequence[Syllable], b: Sequence[Syllable]) -> tuple[Kind, float] | None:
        """Stressed vowels that match, though more syllables follow one than the other."""
        if self.same_vowel(a[0], b[0]):
            return "assonance", self.weights.assonance * _LOST_SYLLABLE
        return None

    def _judge(self, a: Sequence[Syllable], b: Sequence[Syllable], count: int) -> tuple[Kind, float] | None:
        """The kind and strength of the last `count` syllables of each ending."""
        if a[-count].language == b[-count].language == "zh":
            return self._judge_finals(a, b, count)
        rimes = rime_of(a[-count:]), rime_of(b[-count:])
        if rimes[0] == rimes[1]:
            kind: Kind = "identical" if a[-count].onset == b[-count].onset else "perfect"
            return kind, getattr(self.weights, kind)
        if rimes not in self._heard:
            if len(self._heard) > _MEMORY:
                self._heard.clear()
            self._heard[rimes] = self._judge_slant(*rimes)
        return self._heard[rimes]

    def _judge_finals(
        self, a: Sequence[Syllable], b: Sequence[Syllable], count: int
    ) -> tuple[Kind, float] | None:
        x, y = a[-count], b[-count]
        sound_x, sound_y = FINAL_SOUNDS[x.vowel], FINAL_SOUNDS[y.vowel]
        if not self.same_vowel(x, y):  # Many singers do not part in from ing, or en from eng.
            nasal_only = sound_x != sound_y and sound_x[0] == sound_y[0] and len(sound_x) == len(sound_y) == 2
            return (
                ("assonance", self.weights.assonance / 2) if nasal_only and self.scheme != "strict" else None
            )
        if x.reading == y.reading:
            if count < min(len(a), len(b)) and self.same_vowel(a[-count - 1], b[-count - 1]) and count < 4:
                return self._judge(a, b, count + 1)
            return "identical", self.weights.identical
        kind: Kind = "perfect" if sound_x == sound_y or sound_x[1:] == sound_y[1:] == ("N",) else "family"
        same_tone = x.reading[-1] == y.reading[-1]
        return kind, getattr(self.weights, kind) * (1 if same_tone else 0.95)

    def _judge_slant(self, a: Rime, b: Rime) -> tuple[Kind, float] | None:
        after_a, after_b = sum(a.consonants, ()), sum(b.consonants, ())
        x, y = a.vowels[0], b.vowels[0]
        coloured = (a.consonants[0][:1] == ("R",)) != (b.consonants[0][:1] == ("R",))  # car is not cot.
        merged = x != y and {x, y} == _MERGED and "R" not in a.consonants[0] + b.consonants[0]
        if x != y and not merged:
            if after_a and a.consonants == b.consonants and a.vowels[1:] == b.vowels[1:]:
                return "consonance", self.weights.consonance * (0.5 + 0.5 * vowel_likeness(x, y))
            return None
        likeness = self._consonant_likeness(after_a, after_b)
        if a.vowels[1:] != b.vowels[1:]:
            return "assonance", self.weights.assonance * (0.5 + 0.3 * likeness)
        kind = "assonance" if coloured else _kind(after_a, after_b)
        strength = getattr(self.weights, kind) * (0.75 + 0.25 * likeness)
        return kind, strength * (0.9 if merged else 1) * (0.7 if coloured else 1)

    def _consonant_likeness(self, a: Phones, b: Phones) -> float:
        """From 0 to 1: the best alignment of two runs of consonants, feature by feature."""
        weights = self.weights
        total = weights.manner + weights.place + weights.voicing or 1.0
        row = [0.0] * (len(b) + 1)
        for x in map(CONSONANTS.__getitem__, a):
            above, row = row, [0.0]
            for index, y in enumerate(map(CONSONANTS.__getitem__, b)):
                shared = (
                    weights.manner * (x.manner == y.manner)
                    + weights.place * (1 - abs(x.place - y.place) / 5)
                    + weights.voicing * (x.voiced == y.voiced)
                )
                row.append(max(above[index] + shared / total, above[index + 1], row[-1]))
        return min(1.0, row[-1] / max(len(a), len(b))) if a or b else 1.0


def english_vowel(syllable: Syllable) -> str:
    """The ARPAbet vowel that a syllable of either language is heard as."""
    if syllable.language == "zh":
        return FINAL_SOUNDS[syllable.vowel][0]
    return vowel_before(syllable.vowel, syllable.coda)


def takes_a_beat(syllables: Sequence[Syllable]) -> bool:
    """Whether the last syllable is stressed, or far enough from a stress to be sung so, as in liberty."""
    return bool(syllables[-1].stress) or len(syllables) == 1 or not syllables[-2].stress


def _strength(heard: tuple[Kind, float]) -> float:
    return heard[1]


def rime_of(syllables: Sequence[Syllable]) -> Rime:
    vowels: list[str] = []
    consonants: list[Phones] = []
    for index, syllable in enumerate(syllables, 1):
        vowel, after = syllable.vowel, syllable.coda
        if syllable.language == "zh":
            vowel, after = FINAL_SOUNDS[vowel][0], FINAL_SOUNDS[vowel][1:]
        if index < len(syllables) and syllables[index].language == "en":
            after += syllables[index].onset
        vowels.append("AH" if index > 1 and vowel in _REDUCED else vowel_before(vowel, after))
        consonants.append(after)
    return Rime(tuple(vowels), tuple(consonants))


def _kind(a: Phones, b: Phones) -> Kind:
    """The kind of a slant rhyme whose vowels match, from the consonants after the first of them."""
    if len(a) == len(b):
        kin = all(CONSONANTS[x].manner == CONSONANTS[y].manner for x, y in zip(a, b, strict=True))
        return "family" if kin else "assonance"
    fewer, more = sorted((a, b), key=len)
    rest = iter(more)
    if all(phone in rest for phone in fewer):
        return "additive" if more is b else "subtractive"
    return "assonance"
