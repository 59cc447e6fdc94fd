import json

import pytest

from barsmith.app import cli
from barsmith.engine.song.file import load_song

SONG = "【主歌】\n我一个人走在凌晨的街上\n路灯把影子拉得很长\n\n便利店的咖啡已经变凉\n我还在想着你的模样"
SUNG = [line for line in SONG.split("\n")[1:] if line]


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.setitem(cli.COMMANDS, "rewrite", "rewrite")
    (path := tmp_path / "song.txt").write_text(SONG, encoding="utf-8")

    def run(*words, file=path):
        status = cli.main(["rewrite", str(file), "--no-second-reader", *map(str, words)])
        return status, *capsys.readouterr()

    return run


def test_json_has_the_sung_lines_and_a_seed_repeats(run, tmp_path):
    status, out, _ = run("--theme", "大海", "--seed", 3, "--json", "-o", tmp_path / "new.barsmith")
    report = json.loads(out)
    assert status == 0 and report["lines"] != SUNG and list(map(len, report["lines"])) == list(map(len, SUNG))
    assert load_song(tmp_path / "new.barsmith").text == report["text"]
    _, out, notes = run("--theme", "大海", "--seed", 3)
    assert out == report["text"] + "\n" and "Seed: 3" in notes


def test_lines_locks_and_the_theme_of_a_song(run, tmp_path):
    (other := tmp_path / "sea.txt").write_text("A ship on the ocean\nThe waves and the sails")
    report = json.loads(
        run("--theme-of", other, "--lines", "3-4", "--lock", "咖啡", "--amount", 1, "--json")[1]
    )
    assert report["lines"][:2] == SUNG[:2] and "咖啡" in report["lines"][2] and report["lines"][3] != SUNG[3]
    assert "ocean" in report["theme"]


def test_english_by_the_papers_rule_needs_no_model(run, tmp_path):
    (english := tmp_path / "english.txt").write_text("It was in the river")
    assert (
        run("--theme", "ocean", "--operation", "theme", "--top-cosine", file=english)[1]
        == "It was in the ocean\n"
    )


def test_a_stopped_word_is_reported(run):
    status, out, notes = run("--theme", "大海", "--filters", "frequency(9)")
    assert (status, out) == (0, SONG + "\n") and "“咖啡” stayed: no other word passed frequency(9)" in notes


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--theme", "xqzzy"], "song.txt: The theme “xqzzy”"),
        (["--filters", "stres"], "no filter called"),
        (["--lines", "9"], "song.txt has no sung line 9"),
        (["--catalogue", "nowhere"], "nowhere does not exist"),
        (["-o", "new.txt"], "must be a .barsmith file"),
    ],
)
def test_mistakes_get_one_sentence(run, words, cause):
    status, out, error = run(*words)
    assert (status, out) == (1, "") and cause in error and error.count("\n") == 1


def test_no_song_is_saved_over(run, tmp_path):
    (old := tmp_path / "old.barsmith").write_text("mine")
    assert run("-o", old)[0] == 1 and old.read_text() == "mine"
