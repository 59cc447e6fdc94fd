import pytest
from hypothesis import given
from hypothesis import strategies as st

from barsmith.engine.errors import BarsmithError
from barsmith.engine.phonetics.reader import Reader
from barsmith.engine.phonetics.syllable import Syllable, syllables_of
from barsmith.engine.rhyme.score import KINDS, Ear, Weights, rhyme_tail

READER = Reader()
WORDS = "night light time mud free speed love move city happy window snow it memory 追 飞 心 星 了 楼 flow"
phrases = st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=4).map(" ".join)


def said(text):
    return syllables_of(READER.read(text))


def compare(a, b, ear=None):
    return (ear or Ear()).compare(said(a), said(b))


@pytest.mark.parametrize(
    ("a", "b", "kind"),
    [
        ("night", "light", "perfect"),
        ("city", "pity", "perfect"),
        ("mic", "like", "perfect"),
        ("near", "mere", "perfect"),
        ("tomorrow", "sorrow", "perfect"),
        ("hit it", "quit it", "perfect"),
        ("mud", "cut", "family"),
        ("running", "coming", "family"),
        ("free", "speed", "additive"),
        ("speed", "free", "subtractive"),
        ("time", "light", "assonance"),
        ("love", "move", "consonance"),
        ("night", "knight", "identical"),
        ("the night", "a night", "identical"),
        ("追", "飞", "perfect"),
        ("流", "楼", "perfect"),
        ("想你", "忘你", "perfect"),
        ("你", "你", "identical"),
        ("flow", "楼", "perfect"),
        ("爱", "fly", "perfect"),
    ],
)
def test_kinds(a, b, kind):
    assert compare(a, b).kind == kind


@pytest.mark.parametrize(
    ("a", "b"), [("cat", "dog"), ("day", "go"), ("花", "楼"), ("night", "路"), ("", "night")]
)
def test_unlike_endings_do_not_rhyme(a, b):
    assert compare(a, b) is None


def test_kinds_fall_in_pattisons_order():
    strengths = [compare("mud", word).strength for word in ("blood", "cut", "buds", "fun", "bed")]
    assert strengths == sorted(set(strengths), reverse=True)


@pytest.mark.parametrize(("a", "b"), [("city", "happy"), ("running", "walking"), ("nation", "kitchen")])
def test_weak_syllables_alone_make_next_to_no_rhyme(a, b):
    rhyme = compare(a, b)
    assert rhyme.kind != "perfect" and rhyme.strength < 0.3


@pytest.mark.parametrize(
    ("a", "b", "depth"),
    [
        ("window", "thin snow", 2),
        ("light bill", "night shift", 2),
        ("天", "山", 1),
        ("月光", "街上", 2),
        ("大街上", "那月光", 3),
    ],
)
def test_depth_counts_matching_vowels(a, b, depth):
    assert compare(a, b).depth == depth


def test_more_vowels_make_a_slant_rhyme_stronger():
    assert compare("light bill", "night shift").strength > compare("bill", "shift").strength


def test_the_scheme_decides_which_finals_rhyme():
    strict = Ear(scheme="strict")
    for a, b in (("四", "是"), ("是", "鸡"), ("四", "鸡")):
        assert compare(a, b).depth == 1
        assert compare(a, b, strict) is None
    assert compare("雨", "路") is None
    assert compare("心", "星").depth == 0
    assert compare("心", "星", Ear(scheme="deeprapper")).depth == 1


def test_weights_change_what_is_heard():
    assert compare("time", "light", Ear(Weights(assonance=0))) is None
    by_voicing, by_place = (
        Ear(Weights(manner=0, place=0, voicing=1)),
        Ear(Weights(manner=0, place=1, voicing=0)),
    )
    assert compare("mud", "rub", by_voicing).strength > compare("mud", "cut", by_voicing).strength
    assert compare("mud", "rub", by_place).strength < compare("mud", "cut", by_place).strength


@pytest.mark.parametrize("value", [-0.1, 1.5, float("nan")])
def test_a_weight_out_of_range_is_refused(value):
    with pytest.raises(BarsmithError, match="family"):
        Weights(family=value)


@pytest.mark.parametrize(
    ("stresses", "length"), [((1, 0, 1, 0), 2), ((1, 1), 1), ((1, 0, 0), 3), ((0, 0), 1)]
)
def test_the_tail_starts_at_the_last_stress_or_else_the_last_vowel(stresses, length):
    syllables = [Syllable(at, at + 1, "en", "", (), "AH", (), stress) for at, stress in enumerate(stresses)]
    assert rhyme_tail(syllables) == syllables[-length:]


@given(phrases, phrases, st.lists(st.floats(0, 1), min_size=11, max_size=11))
def test_any_weights_give_a_strength_in_range(a, b, weights):
    rhyme = compare(a, b, Ear(Weights(*weights)))
    assert rhyme is None or (rhyme.kind in KINDS and 0 < rhyme.strength <= 1)


@given(phrases, phrases)
def test_order_matters_only_to_adding_and_subtracting(a, b):
    ear = Ear(Weights(additive=0.8, subtractive=0.8))
    there, back = compare(a, b, ear), compare(b, a, ear)
    assert (there and there[1:]) == pytest.approx(back and back[1:])
