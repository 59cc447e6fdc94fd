import pytest

from barsmith.engine.phonetics.reader import Reader
from barsmith.engine.rhyme.count_tradition import lifts, meant_rhymes
from barsmith.engine.rhyme.score import Ear, Weights
from barsmith.engine.song.analysis import Analyser
from barsmith.engine.song.song import Line, Song


def analyse(text, analyser=None):
    return (analyser or Analyser()).analyse(Song.from_text(text.replace(" / ", "\n")))


def scheme(text, analyser=None):
    return "".join(line.scheme or "-" for line in analyse(text, analyser).lines)


def rhymes(text, analyser=None):
    """The letters of the syllables in each group."""
    groups = {}
    for line in analyse(text, analyser).lines:
        for syllable, group in zip(line.syllables, line.groups, strict=True):
            if group:
                groups.setdefault(group, []).append(line.text[syllable.start : syllable.end])
    return sorted(" ".join(group) for group in groups.values())


@pytest.mark.parametrize(
    ("text", "letters"),
    [
        ("night / light / day / way", "AABB"),
        ("night / day / way / light", "ABBA"),
        ("ship / day / moon / way", "-A-A"),
        ("day / late / way / fate", "ABAB"),
        ("time / mind / line / night", "AAAA"),
        ("night / light /  / day / way", "AA-AA"),
        ("night / [Chorus] / light", "---"),
        ("night / # fix this / (yeah) / light", "A--A"),
        ("night / day / night / day", "ABAB"),
        ("love / move", "AA"),
        ("day / eye / way / liberty", "ABAB"),
        ("free / memory", "AA"),
        ("city / pity", "AA"),
        ("city / happy", "--"),
        ("cat / night", "--"),
        ("都ok了 / 我累了", "AA"),
        ("going back, nah / on the track, yeah / in a stack - uh huh / all black", "AAAA"),
        ("走向远方 yeah / 想念故乡", "AA"),
        ("I want to go / she said, oh", "AA"),
        ("higher / day / inspire / way", "ABAB"),
        ("tomorrow / hollow", "AA"),
        ("grab the mic / what it's like", "AA"),
        ("追 / 流 / 飞 / 楼", "ABAB"),
        ("去 / 雨 / 女 / 路", "AAA-"),
        ("听我的flow / 爬上高楼 / 不再回头 / let it go", "AAAA"),
    ],
)
def test_end_rhyme_schemes(text, letters):
    assert scheme(text) == letters


def test_a_long_stanza_never_reuses_a_letter():
    couplets = "night / light / day / way / moon / soon / bed / red / cat / hat / boy / toy / "
    letters = [line.scheme for line in analyse(couplets * 10).lines][:-1]
    assert letters[::2] == letters[1::2]
    assert len(set(letters)) == 60


@pytest.mark.parametrize(
    ("text", "groups"),
    [
        ("go home (yeah) / all alone (yeah)", ["home lone"]),
        ("回家（耶） / 开花（耶）", ["家 花"]),
        ("🎤 night / \ud83d light", ["night light"]),
        ("the cat in the hat is here", ["cat hat"]),
        ("a light bill / the night shift", ["bill shift", "light night"]),
        ("by the window / a thin snow", ["dow snow", "win thin"]),
        ("you hit it / we quit it", ["hit quit", "it it"]),
        ("it is in the room / this is his car", []),
        ("everybody is here / somebody has gone", []),
        ("a hot pot is here / a far star was seen", ["far star", "hot pot"]),
        ("hold me tonight / hold me tonight", []),
        ("I walk at night / we sing at night", []),
        ("看着月光 / 走在街上", ["光 上", "月 街"]),
        ("我很想你 / 不会忘你", ["你 你", "想 忘"]),
        ("天黑了 我回家 / 等一朵花", ["家 花"]),
        ("我的flow很稳 / 爬上高楼", ["flow 楼"]),
    ],
)
def test_which_syllables_rhyme(text, groups):
    assert rhymes(text) == groups


def test_an_adlib_inside_a_rhyme_is_left_out():
    assert rhymes("by the window / a thin (hit) snow") == ["dow snow", "win thin"]


def test_a_whole_line_in_brackets_is_a_backing_line():
    assert scheme("we drove all night / (underneath a yellow light)") == "AA"


@pytest.mark.parametrize(
    ("text", "line", "vowel"),
    [
        ("the wind / so kind", 0, "AY"),
        ("so kind / the wind", 1, "AY"),
        ("the wind / was pinned", 0, "IH"),
        ("was pinned / to wind", 1, "IH"),
        ("a tear / my dear", 0, "IH"),
        ("a tear / my hair", 0, "EH"),
    ],
)
def test_the_partner_picks_the_reading(text, line, vowel):
    analysis = analyse(text)
    assert analysis.lines[line].syllables[-1].vowel == vowel
    assert [line.scheme for line in analysis.lines] == ["A", "A"]


def test_two_words_that_could_both_change_agree():
    first, second = analyse("take a bow / in a row").lines
    assert first.syllables[-1].vowel == second.syllables[-1].vowel


def test_no_partner_undoes_the_writers_reading():
    here = Song(lines=(Line("the wind", ((4, "W IH1 N D"),)), Line("so kind")))
    assert Analyser().analyse(here).lines[0].syllables[-1].vowel == "IH"
    for_good = Analyser(Reader({"wind": "W IH1 N D"}))
    assert analyse("the wind / so kind", for_good).lines[0].syllables[-1].vowel == "IH"


def test_a_character_keeps_the_reading_of_its_word():
    lines = analyse("睡不着 / 我得走了 / 银行 / 星星").lines
    assert [line.syllables[-1].reading for line in lines[:3]] == ["zhao2", "le5", "hang2"]


def test_weights_and_scheme_reach_detection():
    strict = Analyser(ear=Ear(Weights(assonance=0, consonance=0), "strict"))
    for text in ("time / light", "love / move", "四 / 鸡"):
        assert scheme(text) == "AA"
        assert (scheme(text, strict), rhymes(text, strict)) == ("--", [])


def test_tradition_is_counted_from_a_poems_form():
    ballad = [
        ["x", "AY", "y", "AY"],
        ["z", "OW", "x", "OW"],
        ["y", "EY", "z", "EY"],
        ["x", "AH V", "z", "UW V"],
    ]
    meant = list(meant_rhymes(ballad))
    assert meant == [("AY", "AY"), ("OW", "OW"), ("EY", "EY"), ("AH V", "UW V")]
    assert lifts(meant) == {}
    assert list(lifts(meant * 3)) == [("AH V", "UW V")]
