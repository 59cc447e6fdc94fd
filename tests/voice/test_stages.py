import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from barsmith.engine.audio.voice.guide import GuideVoice
from barsmith.engine.audio.voice.landmarks import settled
from barsmith.engine.audio.voice.pitch import HOP_S, find_periods, track_pitch
from barsmith.engine.audio.voice.psola import perform
from barsmith.engine.audio.voice.repitch import tune_of
from barsmith.engine.audio.voice.retime import retime
from barsmith.engine.phonetics.reader import Reader

from .synthetic import CONSONANT_S, HERTZ, RATE, Buzzer, buzz, vowel_starts_s

WORDS = Reader().read("stop the city clock")
SPOKEN = Buzzer().speak(WORDS)


def pitch_at(samples, start_s, times_s, rate=RATE):
    return track_pitch(samples, rate)[np.round((np.array(times_s) - start_s) / HOP_S).astype(int)]


@pytest.mark.parametrize("hertz", [110, 196, 440])
def test_pitch_is_found_in_a_buzz_and_not_in_a_hiss(hertz):
    hiss = np.random.default_rng(0).normal(0, 0.1, RATE // 4).astype(np.float32)
    found = pitch_at(np.concatenate([buzz(0.25, hertz), hiss]), 0, [0.12, 0.4])
    assert found == pytest.approx([hertz, 0], rel=0.01)


@pytest.mark.parametrize("error_s", [-0.04, 0.03])
def test_a_model_s_rough_timings_settle_on_the_real_vowels(error_s):
    marks = settled(SPOKEN.samples, RATE, SPOKEN.marks + error_s).marks
    assert marks[:, 1] == pytest.approx(SPOKEN.marks[:, 1], abs=0.012)


@given(st.lists(st.floats(0.03, 2), min_size=5, max_size=5), st.floats(0.2, 1), st.floats(0, 1))
def test_any_rhythm_puts_each_vowel_on_its_onset_and_never_runs_backwards(gaps, filled, hold):
    onsets = np.cumsum(gaps) - gaps
    phrases = retime(SPOKEN.marks, onsets, np.array(gaps) * filled, hold=hold)
    spoken, due = (np.concatenate(side) for side in zip(*phrases, strict=True))
    assert (np.diff(spoken) >= 0).all() and (np.diff(due) > -1e-9).all()
    assert np.interp(SPOKEN.marks[:, 1], spoken, due) == pytest.approx(onsets)


def test_a_short_rest_is_kept_only_where_the_rhythm_has_one():
    onsets = np.arange(5) * 0.45
    assert len(retime(SPOKEN.marks, onsets, [0.45] * 5)) == 1
    assert len(retime(SPOKEN.marks, onsets, [0.2] * 5)) == 5


def test_only_vowels_are_stretched():
    for spoken_s, due_s in retime(SPOKEN.marks, [0, 1, 2, 3, 4], [1] * 5):
        assert due_s[-1] - due_s[0] > spoken_s[-1] - spoken_s[0]
        vowel = next(time for time in SPOKEN.marks[:, 1] if time >= spoken_s[0])
        before = np.interp([vowel - CONSONANT_S, vowel], spoken_s, due_s)
        assert np.diff(before) == pytest.approx(CONSONANT_S, abs=1e-3)


@pytest.mark.parametrize("step_s", [0.125, 1 / 6, 0.5])
@pytest.mark.parametrize("rate", [16_000, 48_000])
def test_vowels_sound_on_the_grid_at_the_speaker_s_own_pitch(step_s, rate):
    onsets = step_s * np.array([-1, 0, 1, 2, 6])
    samples, start_s = GuideVoice(speaker_for=lambda _: Buzzer()).render(WORDS, onsets, [step_s] * 5, rate)
    assert start_s + vowel_starts_s(samples, rate) == pytest.approx(onsets, abs=0.012)
    assert pitch_at(samples, start_s, onsets[1:] + 0.035, rate) == pytest.approx(HERTZ, rel=0.03)
    assert 0.2 < np.abs(samples).max() < 1


def test_the_stages_alone_sing_a_tune():
    onsets, notes = np.arange(5) * 0.6, np.array([57, 60, 64, 52, 69])
    phrases = retime(SPOKEN.marks, onsets, [0.6] * 5, hold=1)
    samples, start_s = perform(SPOKEN, find_periods(SPOKEN.samples, RATE), phrases, tune_of(onsets, notes))
    for into_s in (0.05, 0.4):
        sung = 69 + 12 * np.log2(pitch_at(samples, start_s, onsets + into_s) / 440)
        assert sung == pytest.approx(notes, abs=0.25)


def test_a_line_is_spoken_once_whatever_its_rhythm():
    speaker = Buzzer()
    voice = GuideVoice(speaker_for=lambda _: speaker)
    for step_s in (0.2, 0.3):
        voice.render(WORDS, np.arange(5) * step_s, [step_s] * 5, RATE)
    assert speaker.said == ["stop the city clock"]


def test_a_very_long_line_is_spoken_in_breaths_and_stays_on_the_grid():
    speaker, onsets = Buzzer(), np.arange(90) * 0.2
    voice = GuideVoice(speaker_for=lambda _: speaker)
    samples, start_s = voice.render(Reader().read("city " * 45), onsets, [0.2] * 90, RATE)
    assert len(speaker.said) == 3
    assert start_s + vowel_starts_s(samples, RATE) == pytest.approx(onsets, abs=0.012)


def test_a_line_with_any_chinese_goes_to_the_mandarin_speaker():
    asked = []
    voice = GuideVoice(speaker_for=lambda language: asked.append(language) or Buzzer())
    for text in ("my flow", "的flow", "月光"):
        voice.render(Reader().read(text), [0, 0.3], [0.3, 0.3], RATE)
    assert asked == ["en", "zh"]
