"""Plain text lyrics, in whatever encoding and with whatever line ends they were saved."""

from pathlib import Path

from ..errors import BarsmithError
from ..song.edits import clean_text
from ..song.file import read_bytes
from ..song.song import Song


def read_text(path: Path) -> str:
    """The text of any lyric file, with `\\n` line ends and no byte-order mark."""
    import chardet

    data = read_bytes(path)
    encoding = chardet.detect(data)["encoding"]
    if encoding is None:
        raise BarsmithError(f"{path} is not a text file.")
    return clean_text(data.decode(encoding, errors="replace"))


def read_plain(path: Path) -> Song:
    return Song.from_text(read_text(path).rstrip("\n"), path.stem)
