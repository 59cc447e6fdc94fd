"""How likely a performer is to lean on each syllable of a line."""

from collections.abc import Sequence

from ..phonetics.syllable import Word

# The dictionary stresses nearly every one-syllable word, but a speaker swallows these.
_LIGHT_WORDS = {
    0.08: "a an the of to em",
    0.2: "and or as at for from than in is am are was were be it its it's my your his her their our me him them "
    "ya with but so 的 了 着 著 地 得 们 們 吗 嗎 呢 吧 啊 么 麼",
    0.35: "i i'm i'll i've i'd you you're you'll you've we we're we'll we've he he's she she's they they're us "
    "on by if that cause cuz till til can could would should will has had have been do does did when like "
    "在 和 与 與 把 被 是 也 就 都 个 個 一",
    0.55: "this these those that's there there's what who how where then just not no don't ain't can't won't "
    "got get all some now gon off up out 我 你 他 她 它 不 这 這 那",
}
_LIGHT = {word: accent for accent, words in _LIGHT_WORDS.items() for word in words.split()}
_BY_STRESS = {1: 0.95, 2: 0.55, 0: 0.06}


def accents(words: Sequence[Word]) -> list[float]:
    """For each syllable, the chance from 0 to 1 that it is performed stressed."""
    found: list[float] = []
    for word in words:
        light = _LIGHT.get(word.text.lower().replace("’", "'").strip("'"))
        if light is not None and len(word.syllables) == 1:
            found.append(light)
        else:
            found.extend(
                0.7 if syllable.language == "zh" and syllable.stress else _BY_STRESS[syllable.stress]
                for syllable in word.syllables
            )
    return found
