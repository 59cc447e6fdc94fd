import json

import pytest

from barsmith.app.cli import main
from barsmith.app.settings import save_settings
from barsmith.engine.meaning.offence import is_swearing


@pytest.fixture
def ask(capsys):
    def run(*words):
        assert main(["rhymes", *words, "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def test_json_has_text_kind_and_syllables(ask):
    rhymes = ask("city", "-n", "7")["rhymes"]
    assert len(rhymes) == 7
    assert {"text": "pity", "kind": "perfect", "syllables": 2}.items() <= next(
        rhyme for rhyme in rhymes if rhyme["text"] == "pity"
    ).items()


def test_filters_and_other_searches(ask):
    rhymes = ask("day", "--kind", "additive", "--syllables", "2", "--no-phrases")["rhymes"]
    assert {(rhyme["kind"], rhyme["syllables"], rhyme["phrase"]) for rhyme in rhymes} == {
        ("additive", 2, False)
    }
    assert ask("孤独", "--synonyms")["synonyms"][0]["kind"] == "synonym"
    assert ask("blue", "--alliteration")["alliteration"][0]["text"].startswith("b")


@pytest.mark.parametrize(("text", "answer"), [("wind", "kind"), ("hold me", "free")])
def test_a_reading_can_be_given(ask, text, answer):
    (other,) = ask(text)["other_readings"]
    assert answer in [rhyme["text"] for rhyme in ask(text, "--reading", other)["rhymes"]]


def test_swearing_follows_the_preference(ask):
    def swears(*options):
        return any(is_swearing(rhyme["text"]) for rhyme in ask("luck", *options)["rhymes"])

    assert not swears()
    save_settings(swearing=True)
    assert swears()
    assert not swears("--no-swearing")


def test_plain_output_is_grouped_by_kind(capsys):
    assert main(["rhymes", "night"]) == 0
    assert capsys.readouterr().out.splitlines()[1].split()[0] == "perfect"


@pytest.mark.parametrize(
    "words", [["🎤"], ["day", "--stress", "x"], ["爱", "--tones", "9"], ["a", "--reading", "?"]]
)
def test_a_bad_request_gets_one_sentence(words, capsys):
    assert main(["rhymes", *words]) == 1
    assert len(capsys.readouterr().err.splitlines()) == 1
