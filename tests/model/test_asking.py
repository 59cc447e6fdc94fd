import pytest

from barsmith.engine.model.asking import answered, language_wanted, likely_task, request_at
from barsmith.engine.model.request import Request
from barsmith.engine.song.analysis import Analyser
from barsmith.engine.song.song import Line, Song


def analysis_of(text):
    return Analyser().analyse(Song.from_text(text))


def test_context_is_the_sung_lines_and_their_stanza_breaks():
    analysis = analysis_of("[Verse]\none night\n# note\ntwo nights\n\n[Chorus]\nthree days\n\nfour days")
    request = request_at(analysis, 7, "next", Request())
    assert [line.text for line in request.before] == ["one night", "two nights", "", "three days"]
    assert request.after.text == "four days"


def test_the_line_to_rhyme_with_is_the_schemes_unless_the_writer_picks():
    analysis = analysis_of("I walked all night\nDown by the sea\nI saw the light")
    assert request_at(analysis, 2, "next", Request()).rhyme_with.text == "Down by the sea"
    assert request_at(analysis, 2, "next", Request(rhyme_with=Line("go"))).rhyme_with.text == "go"


def test_pressing_enter_asks_the_same_question():
    before, after = (analysis_of("I left the light on for you" + end) for end in ("", "\n"))
    assert request_at(before, 0, "next", Request()) == request_at(after, 1, "next", Request())


@pytest.mark.parametrize(
    ("typed", "task"), [("", "next"), ("and you", "finish"), ("and you never did come home", "next")]
)
def test_a_short_line_is_taken_as_begun(typed, task):
    assert likely_task(analysis_of(f"I left the porch light burning all night\n{typed}"), 1) == task


@pytest.mark.parametrize(
    ("task", "written", "expected"),
    [
        ("next", "new", "the wind\nnew\nlast"),
        ("finish", "the wind blew", "the wind blew\nlast"),
        ("lead-up", "Gone with the wind", "Gone with the wind\nlast"),
        ("replace", "new", "new\nlast"),
    ],
)
def test_an_answer_lands_where_it_was_asked_for_and_keeps_readings(task, written, expected):
    song = Song(lines=(Line("the wind", ((4, "W AY1 N D"),)), Line("last")))
    result, _ = answered(Analyser().analyse(song), 0, task, [Line(written)])
    assert result.text == expected
    line = result.lines[0]
    assert [line.text[at : at + 4] for at, _ in line.readings] == ["wind"] * (task != "replace")


def test_the_language_is_that_of_the_nearest_words():
    mandarin = Request((Line("走在街上"),))
    assert language_wanted(mandarin) == "zh"
    assert language_wanted(Request(mandarin.before, opening="and then")) == "en"
    assert language_wanted(Request(topic="月亮")) == "zh"
