from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from barsmith.engine.flow.editing import FlowEditor
from barsmith.engine.flow.marks import NO_MARKS, Groove
from barsmith.engine.song.analysis import Analyser
from barsmith.engine.song.edits import Position, splice
from barsmith.engine.song.song import Line, Song

RENT = "Working double shifts just to cover the rent"
ANALYSER = Analyser()


def placed(song):
    return ANALYSER.analyse(song).lines[0].placement


def edited(song, change, *arguments):
    line = ANALYSER.analyse(song).lines[0]
    marks = change(FlowEditor(line.syllables, song.lines[0].flow, line.placement), *arguments)
    return replace(song, lines=(replace(song.lines[0], flow=marks),))


def test_a_nudge_into_a_gap_moves_nothing_else():
    song = Song.from_text(RENT)
    before, after = placed(song), placed(edited(song, FlowEditor.nudge, 5, -1))
    assert after.onsets == (*before.onsets[:5], before.onsets[5] - 0.25, *before.onsets[6:])
    assert after.pinned == (5,)


def test_a_move_pushes_neighbours_but_not_past_a_pin():
    song = edited(Song.from_text(RENT), FlowEditor.toggle_pin, 7)
    assert placed(edited(song, FlowEditor.move, 4, 3.0)).onsets[4:8] == (1.25, 1.5, 1.75, 2.0)


def test_stretching_pushes_the_next_syllable_and_shortening_leaves_a_rest():
    song = Song.from_text(RENT)
    longer, shorter = (placed(edited(song, FlowEditor.lengthen, 4, steps)) for steps in (1, -1))
    assert (longer.lengths[4], longer.onsets[5]) == (0.75, 1.75)
    assert (shorter.lengths[4], shorter.onsets[5]) == (0.25, 1.5)


def test_a_pin_stays_with_its_syllable_through_edits_elsewhere():
    song = edited(Song.from_text(RENT), FlowEditor.move, 7, 2.25)
    song = splice(song, Position(0, 0), Position(0, 7), [Line("Pull")])
    assert (placed(song).pinned, placed(song).onsets[6]) == ((6,), 2.25)


def test_unpinning_gives_the_first_flow_back():
    song = edited(Song.from_text(RENT), FlowEditor.nudge, 5, -1)
    assert edited(song, FlowEditor.toggle_pin, 5).lines[0].flow == NO_MARKS


@pytest.mark.parametrize("syllable", [1, 2, 3])
def test_each_syllable_of_one_letter_can_be_pinned(syllable):
    assert placed(edited(Song.from_text("the W sign"), FlowEditor.toggle_pin, syllable)).pinned == (syllable,)


def test_taps_snap_to_the_grid_and_never_share_a_step():
    song = edited(Song.from_text("go home right now"), FlowEditor.tap, [-0.22, 0.52, 0.55, 9])
    assert placed(song).onsets == (-0.25, 0.5, 0.75, 3.75)


@given(st.lists(st.tuples(st.integers(0, 10), st.floats(-2, 5)), max_size=5), st.sampled_from([0, 0.7]))
def test_no_move_ever_loses_another_pin(moves, swing):
    song = replace(Song.from_text(RENT), groove=Groove(swing=swing))
    pins = {}
    for syllable, beat in moves:
        placement = placed(song := edited(song, FlowEditor.move, syllable, beat))
        pins[syllable] = placement.onsets[syllable]
        assert {index: placement.onsets[index] for index in placement.pinned} == pins
