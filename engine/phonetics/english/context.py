"""Choosing a pronunciation from the words around it: "I live", but "a live show"."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from .syllables import Pronunciation


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_DETERMINERS = _set("a an the my your his its our their ya yo no every each another any some whose")
_PREPOSITIONS = _set("of in on at for from with by into through like without under against than about")
_SUBJECTS = _set("i you we they he she who u y'all")
_BEFORE_VERB = _SUBJECTS | _set(
    "to will would can could shall should may might must do does did don't doesn't didn't won't wouldn't "
    "can't cannot couldn't shouldn't i'll you'll we'll they'll he'll she'll it'll i'd you'd we'd they'd "
    "gonna gon gon' wanna gotta tryna finna imma i'ma let's lemme please dont cant wont"
)
_ADVERBS = _set("never just always still really only ever not even all already rather also better then")
_ADJECTIVES = _set(
    "this that these those new old big little good bad cold hot warm last first one two single perfect "
    "real own best great strong deep fresh open many more whole"
)
_LINKING = _set(
    "is was are were be been am i'm it's you're we're they're he's she's that's ain't so too very"
)
_OBJECTS = _set("a an the my your his her our their me him us them em 'em it this myself yourself you ya")
_PERFECT = "have has had i've you've we've they've haven't hasn't hadn't"

# A one-syllable word of these kinds is unstressed, unless it ends a phrase.
FUNCTION_WORDS = _set(
    "a an the tha da and n 'n 'n' n' & or nor but as if than that so cause 'cause cuz 'cuz till til 'til "
    "at by for fo' from in of o' on to ta with wit am is are was were be been do does did have has had "
    "can could shall should will would must gon gon' i me my you u ya your ur he him his she her it its "
    "we us our they them em 'em their thy thee i'm im i'll i'd i've you're you'll you'd you've he's he'll "
    "he'd she's she'll she'd it's we're we'll we'd we've they're they'll they'd they've there's 'tis "
    "'twas"
)
# These lean on the word before even then, which is why "hit it" rhymes with "did it".
CLITICS = _set("it em 'em ya")


class _Heteronym(NamedTuple):
    is_verb: Callable[[Pronunciation], bool]  # tells the two sounds apart
    leaning: float  # toward the verb, with no context
    # "_up" is the next word, "long_" the one before, and "fall" any word nearby.
    verb_cues: frozenset[str] = frozenset()
    other_cues: frozenset[str] = frozenset()


def _sounding(phone: str, leaning: float, verb_cues: str = "", other_cues: str = "") -> _Heteronym:
    """A word whose verb alone has `phone` as a vowel or in a coda."""
    return _Heteronym(lambda syllables: _has(syllables, phone), leaning, _set(verb_cues), _set(other_cues))


def _stressed_late(syllables: Pronunciation) -> bool:
    return syllables[0].stress != 1


def _ends_in_ate(syllables: Pronunciation) -> bool:
    return syllables[-1].vowel == "EY"


def _before(words: str) -> str:
    return " ".join(word + "_" for word in words.split())


_STRESS_SHIFTING = _set(
    "record records present presents object objects subject project projects produce progress conduct "
    "conflict contract contest contrast convert convict permit rebel rebels suspect suspects insult "
    "increase decrease protest perfect addict combat compound console digest escort export import extract "
    "upgrade"
)
_ENDING_IN_ATE = _set(
    "separate graduate estimate associate advocate alternate duplicate elaborate moderate deliberate"
)
_HETERONYMS = {
    "live": _sounding(
        "IH",
        1,
        "long_ _forever _life _without",
        "go_ going_ goin_ goin'_ went_ we're_ coming_ comin'_ _show _shows _music _band _wire "
        "_stream _tv _set _crowd _audience _ammo _round _rounds _performance _feed _concert stage",
    ),
    "lives": _sounding(
        "IH", -0.5, "it_ _in _on _here _there _inside _alone _with _for _forever", "nine_ save_"
    ),
    "wind": _sounding("AY", -1.5, "_up _down _back _it _around clock", "blow blows blowing blowin' _blew"),
    "winds": _sounding("AY", -1.5, "_up _down _around _its road_ river_ path_", "blow"),
    "wound": _sounding("AW", -0.5, "_up _down _around _tight tightly_", "heal salt bleed _me"),
    "tear": _sounding(
        "EH", 0.5, "_up _down _apart _off _through apart wear", "shed cry eye eyes cheek _drop _drops"
    ),
    "tears": _sounding("EH", -2, "it_ _apart _me _us _it apart", "cry eyes _fall"),
    "close": _sounding(
        "Z",
        -0.5,
        "_down _up _shop eyes door",
        "_to _enough _by _call _friend _friends hold held keep stay get got come came pull up_ me_",
    ),
    "use": _sounding("Z", 1, "", "no_ what's"),
    "uses": _Heteronym(lambda syllables: syllables[-1].onset == ("Z",), 1),
    "abuse": _sounding("Z", -0.5),
    "excuse": _sounding("Z", -0.5),
    "lead": _sounding(
        "IY",
        2,
        "the_ my_ your_ a_ take",
        "of_ like_ with_ hot_ _pipe _poisoning _paint _balloon pencil bullet bullets heavy pump",
    ),
    "bow": _sounding(
        "AW", 0.5, "_down _out take took takes final_", "arrow arrows _tie tie tied ribbon hair violin"
    ),
    "bows": _sounding("AW", 0.5, "_down _out take took", "arrows ribbons hair"),
    "dove": _sounding("OW", -1, "_in _into _off _deep _right"),
    "sow": _sounding("OW", 2),
    "desert": _Heteronym(_stressed_late, -1.5),
    "refuse": _Heteronym(_stressed_late, 2),
    **dict.fromkeys(_STRESS_SHIFTING, _Heteronym(_stressed_late, -1.5)),
    **dict.fromkeys(_ENDING_IN_ATE, _Heteronym(_ends_in_ate, 0.5)),
}

# Words whose senses are not verb and noun: the phone of the rarer sense, and the cues that call for it.
_RARER_SENSES = {
    "read": (
        "EH",
        _set(_before(f"{_PERFECT} he she was were been be is on well already once") + " yesterday ago"),
    ),
    "bass": ("AE", _set("fish fishing lake sea_ striped_")),
    "minute": ("UW", _set("_detail _details _amount _amounts")),
    "used": ("S", _set("_to")),
    "content": ("AH", _set(_before("i'm am be feel so not is was are") + " _with _to")),
    "resume": ("EY", _set(_before("a my your his her"))),
    "cause": ("AO", _set(_before("a the lost good no my your our to will can might") + " _of")),
    "patron": ("OW", _set("shot shots sip sippin sippin' drink pour bottle")),
}

DEPENDENT = frozenset(_HETERONYMS) | frozenset(_RARER_SENSES)
_CUE_WEIGHT = 2.75
_CUE_REACH = 8  # words either way


def choose(choices: Sequence[Pronunciation], words: Sequence[str], index: int) -> Pronunciation:
    """The pronunciation of `words[index]`, one of `DEPENDENT`. An empty word marks a pause."""
    word = words[index]
    before, after = _neighbours(words, index)
    cues = {f"{before}_", f"_{after}", *words[max(0, index - _CUE_REACH) : index + _CUE_REACH]}
    if word in _RARER_SENSES:
        phone, calls = _RARER_SENSES[word]
        wanted = not cues.isdisjoint(calls)
        return next((c for c in choices if _has(c, phone) == wanted), choices[0])
    heteronym = _HETERONYMS[word]
    score = heteronym.leaning + _verb_evidence(before, after)
    score += _CUE_WEIGHT * (len(cues & heteronym.verb_cues) - len(cues & heteronym.other_cues))
    return next((c for c in choices if heteronym.is_verb(c) == (score > 0)), choices[0])


def choose_number(choices: Sequence[Pronunciation], words: Sequence[str], index: int) -> Pronunciation:
    """Drops the "a" of "my 100 bars", and the "dollars" of "$5 million" and "$20 bill"."""
    before, after = _neighbours(words, index)
    fitting = list(choices)
    if after in ("million", "billion", "thousand", "grand", "bill", "bills", "dollars"):
        fitting = [c for c in fitting if not c[-1].reading.startswith("L ER0")] or fitting
    if before in _DETERMINERS:
        fitting = [c for c in fitting if c[0].reading not in ("AH0", "W AH1 N")][:1] or fitting
    return fitting[0]


def _has(syllables: Pronunciation, phone: str) -> bool:
    return any(phone == syllable.vowel or phone in syllable.coda for syllable in syllables)


def _neighbours(words: Sequence[str], index: int) -> tuple[str, str]:
    """The words on each side, looking past an adverb to the subject of "I never live"."""
    before = words[index - 1] if index else ""
    if before in _ADVERBS and index > 1 and words[index - 2]:
        before = words[index - 2]
    return before, words[index + 1] if index + 1 < len(words) else ""


def _verb_evidence(before: str, after: str) -> float:
    if before in _DETERMINERS:
        return -3
    if before in _BEFORE_VERB:
        return 2 + (after in _OBJECTS)
    if before in _PREPOSITIONS or before in _ADJECTIVES or before in _LINKING:
        return -2
    return 2 * (after in _OBJECTS)
