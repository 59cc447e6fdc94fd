"""Brings many songs into Studio: skips what is done, and reports a bad file without stopping."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ..errors import BarsmithError
from . import library
from .library import Entry
from .pairing import Sources
from .pipeline import Options, Refusal, imported, mine
from .progress import Step, Working


class Finished(NamedTuple):
    entry: Entry
    skipped: bool = False  # it was done already
    replaces: tuple[str, ...] = ()  # the keys of entries made from earlier versions of its files


def mine_all(songs: Sequence[Sources], options: Options) -> Iterator[Working | Finished]:
    known = {entry.key: entry for entry in library.entries()}
    users = {file: entry.key for entry in known.values() for file in entry.files}
    for number, sources in enumerate(songs):
        yield Working(number, len(songs), sources.name, Step("reading", 0.0))
        entry = Entry(
            library.key_of(sources.files),
            sources.name,
            "failed",
            _names(sources.files),
            _names(sources.audio),
        )
        if (old := known.get(entry.key)) and old.done:
            moved = replace(old, files=entry.files, audio=entry.audio)
            yield Finished(old if moved == old else library.keep_entry(moved), skipped=True)
            continue
        earlier = [known[key] for key in {entry.key, *map(users.get, entry.files)} if key in known]
        if not sources.audio and (
            recorded := [each for each in earlier if each.audio and each.status != "failed"]
        ):
            yield Finished(recorded[0], skipped=True)  # Its recording has had the last word on these lyrics.
            continue
        steps = _bring_in(sources, entry, earlier, options)
        try:
            while True:
                yield Working(number, len(songs), sources.name, next(steps))
        except StopIteration as stop:
            finished: Finished = stop.value
        for key in finished.replaces:
            del known[key]
        known[entry.key] = finished.entry
        users.update(dict.fromkeys(entry.files, entry.key))
        yield finished


def _names(paths: Sequence[Path]) -> tuple[str, ...]:
    return tuple(str(path.resolve()) for path in paths)


def _bring_in(
    sources: Sources, entry: Entry, earlier: Sequence[Entry], options: Options
) -> Generator[Step, None, Finished]:
    """Earlier results stay until there is a new one, so a file that has gone bad costs no corrections."""

    def replacing(old: Sequence[Entry]) -> tuple[str, ...]:
        for each in old:
            library.forget(each)
        return tuple(each.key for each in old)

    try:
        if not sources.audio:
            song = imported(sources, options)
            replaced = replacing(earlier)
            return Finished(library.keep_song(replace(entry, status="imported"), song), False, replaced)
        mined = yield from mine(sources, options)
    except Refusal as refusal:
        replaced = replacing(earlier)
        return Finished(
            library.keep_entry(replace(entry, status=refusal.reason, message=str(refusal))), False, replaced
        )
    except Exception as error:  # Whatever one song trips over, the rest of the night's batch goes on.
        known = isinstance(error, BarsmithError)
        message = str(error) if known else f"{sources.files[0]} could not be mined ({error!r:.200})."
        replaced = replacing([each for each in earlier if each.status == "failed"])
        return Finished(library.keep_entry(replace(entry, message=message)), False, replaced)
    replaced = replacing(earlier)
    library.keep_waveform(entry, mined.waveform)
    return Finished(
        library.keep_performance(replace(entry, status="mined"), mined.performance), False, replaced
    )
