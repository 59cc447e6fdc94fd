"""The `barsmith` command. Each subcommand is a module here with `configure(parser)` and `run(arguments)`."""

import argparse
import importlib
import io
import multiprocessing
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from ...engine.errors import BarsmithError
from .common import complain

COMMANDS = {
    "analyze": "show each line's syllables, rhymes and beats",
    "rhymes": "look a word up in the rhyme dictionary",
    "suggest": "write the next line",
    "export": "save a song as MIDI, audio, timed lyrics or a lyric sheet",
    "mine": "time a recording's words and beats, and save it as a song",
    "deeprapper": "write songs as DeepRapper's data folders",
    "train": "teach a line model to write like a folder of songs",
    "evaluate": "measure a line model on a folder of songs",
    "rewrite": "keep a verse's shape and change what it is about",
    "compose": "turn a poem or lyric into a sung demo",
    "catalogue": "find the artists, songs and lines that are alike",
}


def main(argv: Sequence[str] | None = None) -> int:
    multiprocessing.freeze_support()
    words = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # A Windows pipe would otherwise refuse Chinese.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        return _subcommand(words[0], words[1:]) if words and words[0] in COMMANDS else _editor(words)
    except BarsmithError as error:
        complain(error)
        return 1
    except KeyboardInterrupt:
        return 130


def _subcommand(name: str, words: list[str]) -> int:
    """Import only the command that was asked for, so that none pays for another's libraries."""
    command = importlib.import_module(f".{name}", __name__)
    parser = argparse.ArgumentParser(prog=f"barsmith {name}", description=COMMANDS[name].capitalize() + ".")
    command.configure(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object for each input")
    return int(command.run(parser.parse_args(words)))


def _editor(words: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="barsmith",
        usage="barsmith [FILE]\n       barsmith COMMAND ...",
        description="Open the lyric editor, or run a command.",
        epilog="commands:\n" + "\n".join(f"  {name:12}{summary}" for name, summary in COMMANDS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a song or lyric file to open")
    file = parser.parse_args(words).file
    from ..system import check_window

    check_window(os.environ)  # Importing Qt is what fails when a library is missing.
    from ..launch import launch

    return launch(file)
