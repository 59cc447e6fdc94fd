import pytest
from hypothesis import given
from hypothesis import strategies as st

from barsmith.engine.meaning.offence import is_slur, is_swearing


@pytest.mark.parametrize(
    "text", ["retards", "you FAGGOT", "those kikes", "n*gga", "黑鬼", "他是个弱智", "腦殘"]
)
def test_slurs_are_found(text):
    assert is_slur(text)


@pytest.mark.parametrize(
    "text",
    [
        "shit",
        "no bullshittin'",
        "motherfuckers",
        "fuuuuck",
        "f*ck",
        "pissed off",
        "asses",
        "你他妈的",
        "雞巴",
    ],
)
def test_swearing_is_found_and_is_no_slur(text):
    assert is_swearing(text)
    assert not is_slur(text)


@pytest.mark.parametrize(
    "text",
    [
        "class", "assess", "Scunthorpe", "spices", "japes", "cocktail", "peacock", "shiitake", "snigger",
        "raccoon", "titles", "hello", "doo-wop", "a chink in the armour", "flame retardant", "analysis",
        "他妈妈的手", "我操心你", "做体操", "生日你来", "路口交给我", "印度支那",
    ],
)  # fmt: skip
def test_innocent_words_pass(text):
    assert not is_slur(text)
    assert not is_swearing(text)


@given(st.text(), st.text())
def test_a_curse_is_found_in_any_line(before, after):
    assert is_swearing(f"{before} ! damn ! {after}")
