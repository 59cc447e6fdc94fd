"""`barsmith deeprapper`: songs as the data folders of the DeepRapper release."""

import argparse
from pathlib import Path

from ...engine.errors import BarsmithError
from ...engine.formats.reading import lyric_files
from ...engine.mining.library import mined_folder
from ...engine.mining.release import export_release
from ..settings import load_settings
from .common import complain, show


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", type=Path, nargs="*", metavar="FILE", help="songs, or folders of them (default: Studio's)")
    add("-o", "--output", type=Path, required=True, metavar="FOLDER", help="where raw/SINGER/ALBUM/SONG goes")
    add("--singer", default="singer", metavar="NAME")
    add("--album", default="album", metavar="NAME")


def run(arguments: argparse.Namespace) -> int:
    sources = arguments.files or [folder for folder in [mined_folder()] if folder.is_dir()]
    if not (songs := [song for source in sources for song in lyric_files(source)]):
        raise BarsmithError(f"{(arguments.files or ['Studio'])[0]} holds no songs or lyric files.")
    status, analyser = 0, load_settings().analyser()
    for song, made in export_release(songs, arguments.output, analyser, arguments.singer, arguments.album):
        if isinstance(made, BarsmithError):
            complain(made)
            status = 1
        else:
            show(
                {"file": str(song), "folder": str(made)}, "Wrote {folder}".format_map, as_json=arguments.json
            )
    return status
