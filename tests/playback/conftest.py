from dataclasses import replace
from pathlib import Path

import pytest

from barsmith.app.playback import Playback
from barsmith.app.window import MainWindow
from barsmith.engine.flow.tempo import Tempo
from barsmith.engine.song.song import Song

VERSE = (
    "Working double shifts just to cover the rent\n\nand the city never sleeps but it dreams about the money"
)


@pytest.fixture
def card(tmp_path, monkeypatch):
    """The folder of the pretend sound card, which a spawned process finds first on its path."""
    monkeypatch.setenv("PRETEND_CARD", str(tmp_path))
    monkeypatch.syspath_prepend(Path(__file__).with_name("pretend"))
    return tmp_path


@pytest.fixture
def playback(qtbot, card):
    window = MainWindow()
    qtbot.addWidget(window)
    playback = Playback(window)
    window.session.new(replace(Song.from_text(VERSE), tempo=Tempo(300)))
    window.editor.move_caret(0, 0)
    window.resize(1200, 700)
    window.show()
    return playback


@pytest.fixture
def window(playback):
    return playback.parent()
