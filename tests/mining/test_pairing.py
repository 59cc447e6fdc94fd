import pytest

from barsmith.engine.mining.pairing import find_songs


@pytest.mark.parametrize(
    "songs",
    [
        [["Night Shift.mp3", "night_shift.LRC"], ["Day.flac", "Day (lyrics).docx"]],
        [["audio/01 - Café.wav", "words/cafe.txt"], ["audio/02 - Ann - Tea.wav", "words/Tea.rtf"]],
        [["a/take 7.wav", "a/draft.txt"], ["b/song.ogg", "b/lyrics.txt"], ["c/song.ogg", "c/lyrics.txt"]],
        [["Run.mp3", "Run_vocals.wav", "Run - Instrumental.wav", "Run.txt"]],
        [["月光（人声）.wav", "月光伴奏.wav", "月光 歌词.txt"]],
        [["Run.mp3", "separated/Run/vocals.wav", "separated/Run/no_vocals.wav", "Run.txt"]],
        [["Drum and Bass.mp3", "Drum and Bass.txt"], ["My Voice.mp3", "My Voice.txt"], ["My.mp3", "My.txt"]],
        [["Song 1.mp3", "Song 1.txt"], ["Song 2.mp3"], ["Song 3.txt"]],
        [["one/Intro.mp3", "one/Intro.txt"], ["two/Intro.mp3", "two/Intro.txt"]],
        [["Ann - Home.mp3"], ["Bo - Home.mp3"], ["Home.txt"]],
    ],
)
def test_files_are_grouped_into_songs(tmp_path, songs):
    for name in [name for song in songs for name in song] + [
        "README.txt",
        "cover.jpg",
        "._Run.mp3",
        "~$Day.docx",
    ]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("la")
    found = [
        [file.relative_to(tmp_path).as_posix() for file in song.files] for song in find_songs([tmp_path])
    ]
    assert sorted(found) == sorted(songs)


def test_the_best_copy_of_each_file_is_taken_and_no_other_becomes_a_song(tmp_path):
    for name in ("Run.mp3", "Run.wav", "Run.txt", "Run.lrc", "old/Run.docx"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert [[file.name for file in song.files] for song in find_songs([tmp_path])] == [["Run.wav", "Run.lrc"]]


def test_a_chart_names_its_recording(tmp_path):
    for name, text in {"x.txt": "#MP3:b.mp3\n#BPM:100\n: 0 1 1 la\nE", "a.mp3": "", "b.mp3": ""}.items():
        (tmp_path / name).write_text(text)
    assert [song.lyrics for song in find_songs([tmp_path])] == [None, tmp_path / "x.txt"]
