import json

import pytest

from barsmith.app.cli import main


@pytest.fixture
def verse(tmp_path):
    path = tmp_path / "verse.txt"
    path.write_text("[主歌]\n我一个人走在凌晨的街上\n\n", encoding="utf-8")
    return str(path)


def test_suggest_prints_the_documented_keys_for_each_file_and_reports_a_bad_one(verse, capsys):
    assert (
        main(["suggest", verse, "missing.txt", verse, "-n", "3", "--syllables", "7", "--seed", "4", "--json"])
        == 1
    )
    out, error = capsys.readouterr()
    first, second = map(json.loads, out.splitlines())
    assert first["suggestions"] == second["suggestions"]
    assert len(first["suggestions"]) == 3
    assert first["seconds"] > 0
    for line in first["suggestions"]:
        assert 6 <= len(line["text"].replace(" ", "")) <= 8
        assert set(line["on_beat"]) <= set(range(line["syllables"]))
    assert error.count("\n") == 1
    assert "missing.txt" in error


def test_suggest_writes_the_rest_of_a_verse(verse, capsys):
    assert main(["suggest", verse, "--scheme", "AABB", "--json"]) == 0
    assert len(json.loads(capsys.readouterr().out)["verse"]) == 3


@pytest.mark.parametrize(
    ("options", "cause"),
    [(["--rhyme-with", "5"], "no sung line 5"), (["--model", "nobody"], "no model called")],
)
def test_suggest_says_what_is_wrong(verse, capsys, options, cause):
    assert main(["suggest", verse, *options]) == 1
    assert cause in capsys.readouterr().err


def test_evaluate_gives_the_papers_measures(tmp_path, capsys):
    (tmp_path / "a.txt").write_text("风吹过故乡的麦田\n你还站在我的身边\n我们都没有说再见", encoding="utf-8")
    assert main(["evaluate", str(tmp_path), "--lines", "3", "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert report["model"] == "mandarin"
    assert 1 < report["perplexity"] < 200
    assert report["combo_1"] == 4
    assert {"rhyme_accuracy", "rhyme_density", "beat_accuracy", "fod", "sod", "repeated_rhyme_words"} < set(
        report
    )
