from itertools import accumulate, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from barsmith.engine.mining import correcting
from barsmith.engine.mining.flow import song_of
from barsmith.engine.mining.performance import Performance, SungLine, match_beats, syllables_at
from barsmith.engine.phonetics.reader import Reader
from barsmith.engine.song.analysis import Analyser
from barsmith.engine.song.limits import check_song

READER = Reader()
BEATS = tuple(np.arange(0, 60, 0.6).round(3).tolist())


def performed(*lines, beats=BEATS):
    """Each line is the onsets of its syllables."""
    made = []
    for onsets in lines:
        text = " ".join(["la"] * len(onsets))
        ends = [min(after, onset + 0.3) for onset, after in pairwise([*onsets, 99])]
        made.append(SungLine(text, syllables_at(READER.read(text), onsets, ends), 0.2))
    return Performance("", 60, tuple(made), beats)


def flow(performance):
    check_song(song := song_of(performance))
    lines = [line for line in Analyser(READER).analyse(song).lines if line.placement]
    assert all(len(line.placement.pinned) == len(line.syllables) for line in lines)
    return [line.start_beat + onset for line in lines for onset in line.placement.onsets]


def test_equation_1_gives_a_beat_its_nearest_word_within_half_a_word():
    assert match_beats([0.0, 0.45, 0.6, 1.3], [0.0, 0.5, 1.0], 1.6) == {0: 0, 1: 1}
    assert match_beats([0.6], [0.5, 1.0], 2) == {0: 0}


@pytest.mark.parametrize(("split", "label"), [(2, "slow"), (3, "medium"), (4, "fast")])
def test_loose_timing_lands_on_the_grid_and_gives_the_label(split, label):
    steps = np.arange(8 * split) / split
    onsets = 2.4 + steps * 0.6 + np.random.default_rng(0).uniform(-0.025, 0.025, len(steps))
    performance = performed(*onsets.reshape(2, -1).tolist())
    assert (flow(performance), performance.frequency) == (pytest.approx(steps, abs=1e-5), label)


def test_a_pickup_and_a_drifting_tempo():
    beats = tuple(accumulate(0.6 - 0.002 * at for at in range(80)))
    onsets = np.interp([39.5, 40, 41.5, 43.5, 44], range(80), beats).tolist()
    assert flow(performed(onsets[:3], onsets[3:], beats=beats)) == [-0.5, 0, 1.5, 3.5, 4]


LINES = st.lists(
    st.lists(st.sampled_from([0.04, 0.1, 0.15, 0.37, 1.5]), min_size=1, max_size=6), min_size=1, max_size=5
)


def from_gaps(gaps):
    times = accumulate(gap for line in gaps for gap in line)
    return performed(*[[next(times) for _ in line] for line in gaps])


@given(LINES)
def test_every_syllable_of_any_performance_keeps_its_pin(gaps):
    assert all(after > before for before, after in pairwise(flow(from_gaps(gaps))))


@given(LINES, st.integers(0, 9), st.integers(0, 9), st.floats(-5, 70))
def test_no_correction_puts_words_out_of_order(gaps, line, word, time_s):
    before, line = from_gaps(gaps), line % len(gaps)
    for after in (
        correcting.move_word(before, line, word % len(gaps[line]), time_s),
        correcting.move_line(before, line, time_s),
        correcting.reword(before, line, "a wonderful 月光", READER),
    ):
        starts = [syllable.start_s for syllable in after.syllables]
        assert starts == sorted(starts) and starts[0] >= 0 and starts[-1] <= 60
        assert not after.lines[line].doubtful and len(flow(after)) == len(starts)


def test_a_word_pushes_its_neighbours_only_as_far_as_it_must():
    moved = correcting.move_word(performed([1, 1.2, 1.4, 2]), 0, 1, 1.5)
    assert [syllable.start_s for syllable in moved.syllables] == [1, 1.5, 1.54, 2]


def test_recounting_the_beats():
    performance = performed([1, 2])
    assert [correcting.recount(performance, step).tempo.bpm for step in (0.5, 2, 0.25)] == [200, 50, 100]
    assert correcting.recount(performance, 1, 0.5).beats_s[:2] == (0.3, 0.9)
    assert correcting.recount(performance, 1, 1).downbeat == 1
