from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from barsmith.engine.flow.grid import Grid
from barsmith.engine.flow.habits import FILLED, STRESSED, habits
from barsmith.engine.flow.marks import NO_MARKS, FlowMarks, Groove, Pin
from barsmith.engine.flow.placement import VARIANTS, place
from barsmith.engine.flow.tapping import TempoTapper
from barsmith.engine.flow.tempo import Tempo
from barsmith.engine.flow.warnings import flow_warnings
from barsmith.engine.phonetics.reader import Reader
from barsmith.engine.song.analysis import Analyser
from barsmith.engine.song.song import Line, Song

READER = Reader()
RENT = "Working double shifts just to cover the rent"
CITY = "and the city never sleeps but it dreams about the money"


def alone(text, marks=NO_MARKS):
    return Analyser(READER).analyse(Song(lines=(Line(text, flow=marks),))).lines[0]


def on_beat(text):
    line = alone(text)
    return [text[line.syllables[index].start : line.syllables[index].end] for index in line.placement.on_beat]


def test_the_chain_fills_and_stresses_each_sixteenth_as_rappers_do():
    visits = np.linalg.matrix_power(habits(Grid(4, 1, 4)).chain, 4096)[0].reshape(16, 2)
    assert visits.sum(axis=1) * FILLED.sum() == pytest.approx(FILLED.ravel(), abs=0.005)
    assert visits[:, 1] / visits.sum(axis=1) == pytest.approx(STRESSED.ravel(), abs=0.005)


def test_stresses_take_the_beats_and_the_rhyme_takes_the_fourth():
    assert on_beat(RENT) == ["Wor", "shifts", "co", "rent"]
    assert place(READER.read(RENT)).onsets[-1] == 3


def test_light_opening_words_are_a_pickup():
    assert place(READER.read(CITY)).onsets[:3] == (-0.5, -0.25, 0)


def test_a_mandarin_word_starts_on_the_beat_and_a_particle_stays_off_it():
    assert on_beat("我一个人走在凌晨的街上")[-3:] == ["走", "凌", "上"]


def test_an_adlib_follows_the_rhyme_instead_of_taking_its_beat():
    assert on_beat(f"{RENT} (yeah)")[-1] == "rent"


@pytest.mark.parametrize(
    "meter, bars, beats", [("4/4", 0.5, 2), ("4/4", 4, 16), ("3/4", 2, 6), ("6/8", 2, 4)]
)
def test_a_line_spreads_over_its_bars(meter, bars, beats):
    placement = place(READER.read(RENT), meter=meter, groove=Groove(bars))
    assert placement.beats == beats
    assert placement.onsets[0] <= 0.1 * beats and 0.45 * beats < placement.onsets[-1] < beats


@pytest.mark.parametrize("feel, shortest", [("straight", 1 / 4), ("triplet", 1 / 3), ("double", 1 / 8)])
def test_a_feel_sets_the_step(feel, shortest):
    assert min(np.diff(place(READER.read(RENT), groove=Groove(feel=feel)).onsets)) == pytest.approx(shortest)


@pytest.mark.parametrize("feel", ["triplet", "double"])
@pytest.mark.parametrize(
    "text", ["想起你说过的话", "疑是地上霜", "Told my little brother everything would be alright"]
)
def test_a_phrase_starts_near_the_downbeat_and_has_no_hole(text, feel):
    onsets = place(READER.read(text), groove=Groove(feel=feel)).onsets
    assert onsets[0] < 0.5 and max(np.diff(onsets)) <= 1


def test_swing_delays_only_the_weak_sixteenths():
    plain, swung = (place(READER.read(RENT), groove=Groove(swing=amount)) for amount in (0, 1))
    assert swung.onsets[:5] == pytest.approx([0, 1 / 3, 1 / 2, 5 / 6, 1])
    assert swung.on_beat == plain.on_beat


@pytest.mark.parametrize("text", [RENT, CITY, "go home now", "月光落下照亮我的窗"])
def test_alternative_flows_all_differ(text):
    flows = {place(READER.read(text), marks=FlowMarks(variant=variant)).onsets for variant in range(VARIANTS)}
    assert len(flows) == VARIANTS


@pytest.mark.parametrize("wanted", [(0, 2, 5, 8), (2, 4, 10), (0, 1, 7, 10)])
def test_the_models_beats_are_kept(wanted):
    syllables = alone(RENT).syllables
    marks = FlowMarks(model_beats=tuple(syllables[index].start for index in wanted))
    assert alone(RENT, marks).placement.on_beat == wanted


@pytest.mark.parametrize("count", [0, 1, 16, 17, 33, 130, 1600])
def test_any_number_of_syllables_fits(count):
    placement = place(READER.read("la " * count))
    assert len(placement.onsets) == count
    assert all(before < after for before, after in pairwise([-1, *placement.onsets, 4]))


def test_lines_broken_at_bar_lines_have_no_pickups():
    bars = [
        "clocked in at seven with a hole in my shoe and the",
        "boss on my back about the things that I",
        CITY,
    ]
    assert Analyser().analyse(Song.from_text("\n".join(bars))).lines[2].placement.onsets[0] >= 0
    assert Analyser().analyse(Song.from_text(f"{RENT}\n{CITY}")).lines[1].placement.onsets[0] < 0


def test_a_pinned_pickup_makes_the_line_before_give_way():
    song = Song(lines=(Line(RENT), Line("[Hook]"), Line(CITY, flow=FlowMarks(pins=(Pin(0, -1.0),)))))
    first, _, second = (line.placement for line in Analyser().analyse(song).lines)
    assert second.onsets[0] == -1
    assert first.onsets[-1] + first.lengths[-1] <= 3


def test_warnings_name_a_crowded_run_and_a_weak_syllable_on_a_beat():
    placement = place(READER.read(CITY))
    assert flow_warnings(placement, Tempo(90)) == []
    [crowded] = flow_warnings(placement, Tempo(150))
    assert (crowded.code, crowded.rate) == ("crowded", pytest.approx(10))
    pinned = place(READER.read(RENT), marks=FlowMarks(pins=(Pin(RENT.index("the"), 3.0),)))
    assert ("weak_on_beat", range(9, 10), 0) in flow_warnings(pinned, Tempo(90))


def test_a_line_at_half_time_may_put_a_weak_syllable_on_a_weak_beat():
    placement = place(READER.read("Hold me closer"), groove=Groove(2))
    assert placement.onsets[-1] == 3 and flow_warnings(placement, Tempo(90)) == []


def test_tap_tempo_forgives_a_missed_tap_and_forgets_after_a_pause():
    tapper = TempoTapper()
    assert [tapper.tap(time) for time in (0, 0.5, 1.01, 2, 2.49)][-1] == pytest.approx(120, abs=1)
    assert [tapper.tap(time) for time in (10, 11, 12)] == [None, None, pytest.approx(60)]


WORDS = st.sampled_from(
    ["the", "and", "night", "light,", "burning", "impossible", "W", "(yeah)", "街上", "的"]
)
FEELS = st.sampled_from(["straight", "triplet", "double"])
BARS = st.sampled_from([0.5, 1, 2, 4])
PINS = st.builds(
    Pin,
    st.integers(0, 30),
    st.floats(-2, 6) | st.integers(-4, 16).map(lambda n: n / 4),
    st.none() | st.floats(0, 3),
    st.integers(-1, 2),
)
MARKS = st.builds(
    FlowMarks,
    st.lists(PINS, max_size=3).map(tuple),
    st.lists(st.integers(0, 40), max_size=4).map(tuple),
    st.integers(0, 5),
    st.none() | BARS,
    st.none() | FEELS,
)
LINES = st.lists(
    st.builds(Line, st.lists(WORDS, max_size=16).map(" ".join), flow=MARKS), min_size=1, max_size=5
)
SONGS = st.builds(
    Song,
    lines=LINES.map(tuple),
    tempo=st.builds(Tempo, meter=st.sampled_from(["4/4", "3/4", "6/8"])),
    groove=st.builds(Groove, BARS, FEELS, st.sampled_from([0, 0.4, 1])),
)


@given(SONGS)
def test_onsets_rise_through_any_song_and_syllables_never_overlap(song):
    notes = []
    for line in Analyser(READER).analyse(song).lines:
        if line.placement:
            assert len(line.placement.onsets) == len(line.syllables)
            notes += zip(np.add(line.placement.onsets, line.start_beat), line.placement.lengths, strict=True)
    assert all(length > 0 for _, length in notes)
    assert all(a < b and a + length <= b + 1e-5 for (a, length), (b, _) in pairwise(notes))


@given(SONGS, LINES, st.integers(0, 5), st.integers(0, 2))
def test_placing_after_an_edit_matches_placing_afresh(song, new, at, removed):
    analyser = Analyser(READER)
    analyser.analyse(song)
    edited = replace(song, lines=(*song.lines[:at], *new[1:], *song.lines[at + removed :]) or song.lines)
    again, afresh = analyser.analyse(edited), Analyser(READER).analyse(edited)
    assert [line.placement for line in again.lines] == [line.placement for line in afresh.lines]
