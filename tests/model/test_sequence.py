import pytest
from hypothesis import given
from hypothesis import strategies as st

from barsmith.engine.model.seen import SeenLines
from barsmith.engine.model.sequence import Script, entries_of, frequency_of, turn_after
from barsmith.engine.model.vocabulary import Mark


def script_of(suggester, reader, text, turn, **options):
    vocabulary = suggester.model.vocabulary
    words, _ = entries_of(text, reader.read(text), vocabulary)
    script = Script(vocabulary)
    script.line(words, turn, **options)
    return words, script


def spelt(script):
    tokens = [step.token for step in script.steps]
    return [Mark(t).name if t < len(Mark) else script.vocabulary.spelt((t,)).text for t in tokens]


def test_a_line_runs_right_to_left_and_may_turn(mandarin, reader):
    _, backward = script_of(mandarin, reader, "月光落下", None, frequency="slow")
    _, turned = script_of(mandarin, reader, "月光落下", 2, frequency="fast")
    assert spelt(backward) == ["SLOW", *"下落光月", "END"]
    assert spelt(turned) == ["FAST", *"下落", "TURN", *"月光落下", "END"]


def test_readings_are_taken_before_the_line_is_reversed(mandarin, reader):
    words, script = script_of(mandarin, reader, "睡觉", None)
    assert words[-1].syllables[0].reading == "jiao4"
    assert script.steps[1].vowel == script_of(mandarin, reader, "叫", None)[1].steps[1].vowel
    assert script.steps[1].vowel != script_of(mandarin, reader, "感觉", None)[1].steps[1].vowel


def test_the_step_after_a_word_on_a_beat_carries_the_beat(mandarin, reader):
    _, script = script_of(mandarin, reader, "月光落下", 0, on_beat={0, 3})
    assert script.beats == [-1, -1, 1, 0, 0, 1, -1]
    assert [step.beat for step in script.steps] == [0, 0, 0, 1, 0, 0, 1]


def test_a_word_of_several_tokens_is_spelt_forwards_and_counted_once(english, reader):
    words, script = script_of(english, reader, "so unbelievable", None)
    assert len(words[-1].tokens) > 1
    assert [step.token for step in script.steps[1:-1]] == [*words[1].tokens, *words[0].tokens]
    assert script.steps[0].left - script.steps[-1].left == 6


def test_ad_libs_are_left_out_and_pauses_kept(english, reader):
    words, _ = script_of(english, reader, "Baby, go home (yeah)", None)
    assert english.model.vocabulary.join(words).lower() == "baby, go home"
    assert [turn_after(words, count) for count in range(4)] == [0, 1, 2, 4]


@pytest.mark.parametrize(("syllables", "frequency"), [(7, "slow"), (11, "medium"), (15, "fast")])
def test_beat_frequency(syllables, frequency):
    assert frequency_of(syllables, 4) == frequency


@given(st.lists(st.text(max_size=20), max_size=200))
def test_no_training_line_is_ever_missed(lines):
    seen = SeenLines.of(lines)
    assert all(line in seen for line in lines)


def test_seen_lines_ignore_case_and_punctuation_and_few_new_ones_are_lost():
    seen = SeenLines.of([f"old line {i}" for i in range(2000)])
    assert "Old, line 7!" in seen
    assert sum(f"new line {i}" in seen for i in range(2000)) < 80
