from dataclasses import replace
from functools import cache

import pytest

from barsmith.engine.compose.exporting import ComposedSong
from barsmith.engine.compose.form import read_form
from barsmith.engine.flow.tempo import Tempo
from barsmith.engine.song.analysis import Analyser
from barsmith.engine.song.composition import Choices
from barsmith.engine.song.song import Song

LYRIC = """[Verse 1]
I left the porch light on all night
And watched the road for you

[Chorus]
Come home before the winter
Come home before the snow

[Verse 2]
The kettle cooled, the clock ran slow
The window turned to blue

[Chorus]
Come home before the winter
Come home before the snow"""
QUATRAIN = "床前明月光，疑是地上霜。\n举头望明月，低头思故乡。"


def form_of(song):
    return read_form(Analyser().analyse(Song.from_text(song) if isinstance(song, str) else song))


def piece_of(song, **choices):
    from barsmith.engine.compose.composer import compose

    form = form_of(song)
    return ComposedSong(replace(song, composition=compose(form, song.tempo, Choices(**choices))), form)


@cache
def composed(text, bpm=90, meter="4/4", **choices):
    return piece_of(replace(Song.from_text(text, "Porch"), tempo=Tempo(bpm, meter)), **choices)


def sung(music):
    return [passage for passage in music.passages if passage.tune]


@pytest.fixture
def piece():
    return composed(LYRIC)
