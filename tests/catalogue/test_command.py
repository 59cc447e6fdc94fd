import json

import pytest

from barsmith.app import cli
from barsmith.app.cli import catalogue
from barsmith.engine.catalogue.library import library_path


@pytest.fixture
def run(toy, monkeypatch, capsys):
    monkeypatch.setattr(catalogue, "SentenceEncoder", toy)
    monkeypatch.setitem(cli.COMMANDS, "catalogue", "compare songs")
    return lambda *words: (cli.main(["catalogue", *map(str, words)]), *capsys.readouterr())


def test_json_lists_artists_and_similar_songs(run, folder):
    status, out, _ = run(folder, "--json", "--line", "copper kettle singing")
    report = json.loads(out)
    assert status == 0
    assert [(artist["name"], artist["songs"]) for artist in report["artists"]] == [
        ("Ada", 2),
        ("Bo", 2),
        ("陈", 1),
    ]
    best = report["similar_songs"][0]
    assert (best["a"], best["b"]) == (
        str(folder / "Ada/Tides (2011)/01 - Harbour.txt"),
        str(folder / "Bo/Docks (feat. Ada).txt"),
    )
    assert report["searches"][0]["nearest"][0]["song"] == "Kitchen — Ada"
    assert not library_path().exists()  # The window's catalogue is left alone.


def test_an_unreadable_file_is_reported_beside_the_result(run, folder, write):
    write({"broken.barsmith": "{"})
    status, out, errors = run(folder)
    assert status == 1
    assert "Harbour — Ada  and  Docks — Bo" in out
    assert errors.count("\n") == 1 and "broken.barsmith" in errors


@pytest.mark.parametrize("by", ["meaning", "sound"])
def test_one_song_of_one_line(run, write, by):
    status, out, _ = run(write({"a.txt": "Alone"}), "--json", "--by", by, "--line", "alone")
    assert (status, json.loads(out)["similar_songs"]) == (0, [])


def test_nothing_to_read(run, tmp_path):
    (tmp_path / "empty").mkdir()
    assert "holds no songs" in run(tmp_path / "empty")[2]
    assert "no such folder" in run(tmp_path / "missing")[2]
    assert "name a folder" in run()[2]
