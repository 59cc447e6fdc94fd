from dataclasses import replace

import pytest

from barsmith.engine.flow.marks import FlowMarks, Pin
from barsmith.engine.model import metrics
from barsmith.engine.model.corpus import lyrics
from barsmith.engine.model.evaluation import predict, write
from barsmith.engine.model.sequence import entries_of
from barsmith.engine.rhyme.score import Ear
from barsmith.engine.song.song import Line, Song


@pytest.fixture
def verse(mandarin, reader):
    return lambda *lines: [
        entries_of(line, reader.read(line), mandarin.model.vocabulary)[0] for line in lines
    ]


def test_rhyme_measures_on_known_verses(verse):
    lines = verse("抬头仰望", "天空苍茫", "没有人忙", "回家", "一样忙")
    assert [metrics.combo(lines, Ear(), depth) for depth in (1, 2, 3)] == [3, 2, 1]
    assert metrics.repeated_endings(lines) == 1 / 4
    assert metrics.rhyme_density(verse("花开", "他来"), Ear()) == (0 + 0 + 1 + 2) / 4
    assert metrics.rhyme_density(verse("花开", "花开"), Ear()) == 0


def test_beat_distances_are_zero_for_like_flows_and_grow_with_the_gap():
    twos, fours, limping = ([list(map(int, pattern * 8))] for pattern in ("10", "1000", "1100"))
    assert metrics.beat_distances(twos, twos) == (0, 0)
    assert metrics.beat_distances(twos, fours) == pytest.approx((2 / 7, 0))
    assert metrics.beat_distances(twos, limping) == pytest.approx((1 / 7, 2 / 14))


def test_the_shipped_model_prefers_real_lines_to_scrambled_ones(mandarin, reader):
    songs = lyrics("zh", held_out=True)[:3]
    scrambled = [replace(s, lines=tuple(Line("".join(sorted(x.text))) for x in s.lines)) for s in songs]
    real = predict(mandarin.model, songs, reader)
    assert real.perplexity * 5 < predict(mandarin.model, scrambled, reader).perplexity
    assert real.beat_accuracy is None


def test_beat_accuracy_counts_only_performed_lines(mandarin, reader):
    def accuracy(first_beat):
        pins = tuple(Pin(i, first_beat + i / 2) for i in range(6))
        song = Song(lines=(Line("月光落在窗前", flow=FlowMarks(pins)),))
        return predict(replace(mandarin.model, order="right-to-left"), [song], reader).beat_accuracy

    assert accuracy(0) * 6 == pytest.approx(round(accuracy(0) * 6))
    assert accuracy(0) != accuracy(0.5)


def test_the_rhyme_constraint_lengthens_runs_of_rhyme(mandarin, reader):
    songs = lyrics("zh", held_out=True)[:3]
    free, held = (
        write(mandarin.model, songs, reader, Ear(), lines=4, depth=2, constraint=c) for c in ("none", "mask")
    )
    assert held.combo_2 > 3.5 > free.combo_2
