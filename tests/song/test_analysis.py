from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from barsmith.engine.flow.marks import FlowMarks, Groove
from barsmith.engine.phonetics.reader import Reader
from barsmith.engine.song.analysis import Analyser
from barsmith.engine.song.song import Line, Song
from barsmith.engine.song.text import kind_of

READER = Reader()
VERSE = [
    "I left the porch light burning all night",
    "Told myself that it would turn out right",
    "Rain on the window and a letter on the floor",
    "Nobody is knocking at my door",
]
WORDS = "night time wind kind pinned love move prove city pity it snow window (yeah) flow 楼 月光 街上 了 ,"
texts = st.one_of(
    st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=3).map(" ".join),
    st.sampled_from([*VERSE, "", "# note", "[Hook]"]),
)


def song_of(lines):
    return Song.from_text("\n".join(lines))


def analyse(lines):
    return Analyser(READER).analyse(song_of(lines))


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("[Verse 1]", "heading"),
        ("  【副歌】 ", "heading"),
        ("[Hook]:", "heading"),
        ("[Hook] sing it", "sung"),
        ("# fix this", "note"),
        ("#1 with a bullet", "sung"),
        (" \t\u3000", "blank"),
        ("(yeah)", "sung"),
    ],
)
def test_kinds_of_line(text, kind):
    assert kind_of(text) == kind


def test_only_sung_lines_take_time():
    analysis = analyse(["[Verse]", VERSE[0], "# note", "", VERSE[1]])
    assert [line.start_beat for line in analysis.lines] == [0, 0, 4, 4, 4]
    assert [bool(line.placement) for line in analysis.lines] == [False, True, False, False, True]
    assert analysis.beats == 8


def test_a_new_groove_or_mark_moves_the_beats():
    analyser, song = Analyser(READER), song_of(VERSE)
    groups = [line.groups for line in analyser.analyse(song).lines]
    assert analyser.analyse(replace(song, groove=Groove(bars_per_line=2))).lines[-1].start_beat == 24
    marked = analyser.analyse(replace(song, lines=(Line(VERSE[0], flow=FlowMarks(bars=2)), *song.lines[1:])))
    assert marked.lines[-1].start_beat == 16
    assert [line.groups for line in marked.lines] == groups


def test_lines_are_the_same_all_at_once_as_one_by_one():
    lines = Analyser().analyse(Song.from_text("[Hook]\nnight\n# note\n(yeah)\nlight\n\nday\nway\n")).lines
    assert list(lines) == lines[:]
    assert [line.scheme for line in lines].count("A") == 4


def test_partners_are_named():
    analysis = analyse(["看着月光", "# note", "走在街上"])
    [partner] = analysis.partners(2, 3)
    assert (partner.line, partner.syllables, partner.kind, partner.depth) == (0, range(2, 4), "perfect", 2)
    assert analysis.partners(2, 0) == analysis.partners(1, 0) == []
    assert [partner.kind for partner in analyse(["mud", "fun", "blood"]).partners(0, 0)] == [
        "perfect",
        "assonance",
    ]


def test_density_is_rhyming_syllables_over_sung_ones():
    assert analyse(["the cat (yeah)", "a hat"]).density == (2, 4)
    assert analyse([""]).density.share == 0


@pytest.mark.parametrize("between", [[], [""]])
def test_a_chorus_typed_twice_adds_no_rhymes(between):
    assert analyse([*VERSE, *between, *VERSE]).density == analyse(VERSE).density


def test_colours_stay_put_while_a_new_rhyme_is_typed_above():
    analyser = Analyser(READER)
    before = [line.colours for line in analyser.analyse(song_of(VERSE)).lines]
    typed = "the cat sat on a blue shoe"
    for length in range(len(typed) + 1):
        after = analyser.analyse(song_of([typed[:length], *VERSE])).lines[1:]
        for old, line in zip(before, after, strict=True):
            assert all(new == colour for colour, new in zip(old, line.colours, strict=True) if colour)


@pytest.mark.parametrize(
    ("ends", "target"),
    [
        ("", None),
        ("night", 0),
        ("night light day", 2),
        ("night day light", 1),
        ("night day way", 0),
        ("night day light way moon bed", 4),
        ("night day light way - moon bed", 5),
        ("ship day moon way - cat bed boy", 6),
        ("night light - #", 1),
    ],
)
def test_the_scheme_says_which_line_to_rhyme_with(ends, target):
    lines = [word.strip("-") for word in ends.split()]
    assert analyse(lines).rhyme_target(len(lines)) == target
    assert analyse([*lines, "", "soon"]).rhyme_target(len(lines)) == target


def test_an_edit_reads_one_line_and_leaves_the_old_analysis_alone():
    read = []

    class Counting(Reader):
        def read(self, text, readings=()):
            read.append(text)
            return super().read(text, readings)

    analyser = Analyser(Counting())
    old = analyser.analyse(song_of(VERSE * 100))
    lines = list(old.lines)
    read.clear()
    analyser.analyse(song_of([*VERSE * 50, "something new", *VERSE * 50]))
    assert read == ["something new"]
    assert list(old.lines) == lines


@settings(max_examples=30)
@given(
    st.lists(texts, min_size=1, max_size=12),
    st.lists(st.tuples(st.integers(0, 99), st.integers(0, 2), st.lists(texts, max_size=2)), max_size=4),
    st.booleans(),
)
def test_editing_gives_what_a_fresh_analysis_gives(lines, edits, one_stanza):
    lines = [line for line in lines * 9 if line[:1] not in "[" or not one_stanza]
    analyser = Analyser(READER)
    analyser.analyse(song_of(lines))
    for at, removed, added in edits:
        lines[at : at + removed] = added
        assert list(analyser.analyse(song_of(lines)).lines) == list(analyse(lines).lines)


@given(st.lists(st.one_of(texts, st.text(st.characters(exclude_characters="\n"), max_size=20)), max_size=8))
def test_any_text_gives_a_consistent_analysis(lines):
    analysis = analyse(lines)
    onsets = []
    for index, line in enumerate(analysis.lines):
        assert len(line.groups) == len(line.syllables)
        for at, group in enumerate(line.groups):
            partners = analysis.partners(index, at)
            assert bool(partners) == bool(group)
            assert all(analysis.lines[each.line].groups[each.syllables[0]] for each in partners)
        onsets += [line.start_beat + onset for onset in line.placement.onsets] if line.placement else []
    assert all(a < b for a, b in pairwise(onsets))
