"""Opens a song from any file that Barsmith reads."""

from collections.abc import Callable
from pathlib import Path

from ..errors import BarsmithError
from ..song.file import SUFFIX, load_song
from ..song.limits import check_size
from ..song.song import Song
from .karaoke import read_midi
from .lrc import read_lrc
from .srt import read_srt
from .text import read_plain

READERS: dict[str, Callable[[Path], Song]] = {
    SUFFIX: load_song,
    ".txt": read_plain,
    **dict.fromkeys((".lrc", ".elrc"), lambda path: read_lrc(path).song()),
    ".srt": lambda path: read_srt(path).song(),
    **dict.fromkeys((".mid", ".midi", ".kar"), lambda path: read_midi(path).song()),
}


def read_song(path: Path) -> Song:
    """The song in `path`, read as its extension says. Any other extension means plain text."""
    song = READERS.get(path.suffix.lower(), read_plain)(path)
    try:
        check_size(song)
    except ValueError as error:
        raise BarsmithError(f"{path} is too large: {error}.") from error
    return song
