from hypothesis import given
from hypothesis import strategies as st

from barsmith.engine.flow.marks import FlowMarks, Pin
from barsmith.engine.song.edits import Position, clean_text, end_of, excerpt, lines_of, shared_ends, splice
from barsmith.engine.song.song import Line, Song

WIND = Line("the wind blows", ((4, "W AY1 N D"),), FlowMarks((Pin(4, 1.0),), (0, 9), bars=2.0))


def edited(start, end, text, line=WIND):
    return splice(Song(lines=(line,)), Position(0, start), Position(0, end), lines_of(text)).lines


def test_marks_move_with_their_letters():
    assert edited(0, 0, "oh ") == (
        Line("oh the wind blows", ((7, "W AY1 N D"),), FlowMarks((Pin(7, 1.0),), (3, 12), bars=2.0)),
    )


def test_a_split_takes_marks_to_the_new_line():
    first, second = edited(4, 4, "\n")
    assert (first.readings, first.flow.model_beats) == ((), (0,))
    assert (second.readings, second.flow.pins) == (((0, "W AY1 N D"),), (Pin(0, 1.0),))


def test_a_new_line_before_or_after_leaves_the_line_whole():
    assert edited(0, 0, "\n") == (Line(""), WIND)
    assert edited(14, 14, "\n") == (WIND, Line(""))


def test_a_reading_ends_when_its_word_becomes_another():
    assert edited(8, 8, "ow")[0].readings == ()
    assert edited(8, 8, ",")[0].readings == WIND.readings


def test_a_reading_survives_a_word_being_typed_in_front_of_it():
    line = WIND
    for column, letter in enumerate("old ", 4):
        (line,) = edited(column, column, letter, line)
    assert line.readings == ((8, "W AY1 N D"),)


def test_clean_text_has_one_line_break_and_no_lone_surrogates():
    assert clean_text("\ufeffa\r\nb\rc\u2028d\xa0\ud83c\x00") == "a\nb\nc\nd \ufffd"


@st.composite
def marked_songs(draw):
    """Every letter is unique, and its pin holds its code, so a pin on the wrong letter shows."""
    letters = iter(range(0x1F300, 0x1F400))
    lines = []
    for length in draw(st.lists(st.integers(0, 6), min_size=1, max_size=5)):
        text = "".join(chr(next(letters)) for _ in range(length))
        pins = tuple(Pin(at, float(ord(letter))) for at, letter in enumerate(text))
        lines.append(Line(text, flow=FlowMarks(pins)))
    return Song(lines=tuple(lines))


def positions(song):
    places = [Position(i, at) for i, line in enumerate(song.lines) for at in range(len(line.text) + 1)]
    return st.sampled_from(places)


@given(marked_songs(), st.data())
def test_cut_and_paste_anywhere_keeps_every_pin_on_its_letter(song, data):
    start, end = sorted([data.draw(positions(song)), data.draw(positions(song))])
    cut, rest = excerpt(song, start, end), splice(song, start, end, [Line("")])
    assert splice(rest, start, start, cut) == song
    target = data.draw(positions(rest))
    moved = splice(rest, target, target, cut)
    assert excerpt(moved, target, end_of(target, cut)) == cut
    for line in moved.lines:
        assert [(pin.offset, chr(int(pin.beat))) for pin in line.flow.pins] == list(enumerate(line.text))


@given(st.text("ab", max_size=6), st.text("ab", max_size=6))
def test_shared_ends_never_overlap(old, new):
    front, back = shared_ends(old, new)
    assert old[:front] + new[front : len(new) - back] + old[len(old) - back :] == new
    assert front + back <= min(len(old), len(new))
