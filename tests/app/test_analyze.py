import json

import pytest

from barsmith.app.cli import main
from barsmith.app.settings import save_settings


@pytest.fixture
def song(tmp_path):
    path = tmp_path / "song.txt"
    path.write_text("[Verse]\n🎤 all night (yeah)\n# note\nturn on the light\n\n四\n鸡\n", encoding="utf-8")
    return str(path)


def reports(capsys, *words):
    assert main(["analyze", "--json", *words]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_json_holds_the_sung_lines(song, capsys):
    report, again = reports(capsys, song, song)
    assert report == again
    assert [(line["line"], line["stanza"], line["scheme"]) for line in report["lines"]] == [
        (2, 1, "A"),
        (4, 1, "A"),
        (6, 2, "A"),
        (7, 2, "A"),
    ]
    first, second, third, _ = report["lines"]
    _, night, yeah = first["syllables"]
    assert first["text"][night["start"] : night["end"]] == "night"
    assert (night["reading"], night["stress"], yeah["group"]) == ("N AY1 T", 1, None)
    assert night["group"] == second["syllables"][-1]["group"] != third["syllables"][0]["group"]
    assert third["syllables"][0]["reading"] == "si4"


def test_bars_per_line_stretches_the_beats(song, capsys):
    [one], [two] = reports(capsys, song), reports(capsys, song, "--bars-per-line", "2")
    assert 11 <= one["lines"][-1]["syllables"][0]["beat"] < 16
    assert 23 <= two["lines"][-1]["syllables"][0]["beat"] < 32


def test_the_writers_settings_apply(song, capsys):
    save_settings(scheme="strict")
    assert reports(capsys, song)[0]["lines"][-1]["scheme"] is None


def test_plain_output_numbers_the_rhymes(song, capsys):
    assert main(["analyze", song]) == 0
    out = capsys.readouterr().out
    assert "night₁" in out and "light₁" in out and "Rhyme density" in out


def test_a_missing_file_is_named_and_the_rest_go_on(song, capsys):
    assert main(["analyze", "--json", "absent.txt", song]) == 1
    out, error = capsys.readouterr()
    assert "absent.txt" in error and len(error.splitlines()) == len(out.splitlines()) == 1
