"""One open catalogue: it keeps the index in step with the files, and hands out the corpus as it stands."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Protocol

from filelock import FileLock, Timeout

from .. import hub
from ..meaning.tables import Array
from . import spreadsheet
from .corpus import Corpus
from .indexing import Indexer, Progress, find_changes
from .library import Library
from .lyrics import Digester
from .nearest import Nearest
from .store import Rows, Store


class Encoder(Protocol):
    def download(self, progress: hub.Progress | None = None) -> None: ...

    def __call__(self, texts: Sequence[str]) -> Array: ...


class Keeper:
    def __init__(self, folder: Path, encoder: Encoder) -> None:
        """`folder` holds the index."""
        self.store = Store(folder)
        self._encoder, self._digester, self._nearest = encoder, Digester(), Nearest(self.store)
        self._corpus: Corpus | None = None

    def corpus(self, library: Library) -> Corpus:
        """The same object until something changes."""
        if self.store.catch_up() or not self._corpus or self._corpus.library != library:
            self._corpus = Corpus(self.store, library, self._nearest, self._digester, self._encoder)
        return self._corpus

    def update(self, library: Library) -> Iterator[Progress]:
        """Closing this generator, or killing its process, loses only the last few seconds' work."""
        lock = FileLock(self.store.folder / "lock")
        try:
            while not _acquired(lock):
                yield Progress("waiting", 0)
            changed = self.store.catch_up()
            changes = find_changes(self.store, map(Path, library.sources))
            if changed or any(changes):
                self._corpus = None
            if any(source.path.suffix.lower() not in spreadsheet.SUFFIXES for source in changes.fresh):
                yield from self._download()
                yield Progress("songs", 0, len(self.store.songs))
            yield from Indexer(self.store, self._digester, self._encoder).apply(changes)
            for share in self._nearest.link(self._corpus.rows if self._corpus else Rows(self.store)):
                self._corpus = None
                yield Progress("links", share, len(self.store.songs))
        finally:
            lock.release()

    def _download(self) -> Iterator[Progress]:
        download = hub.Download(self._encoder.download)
        try:
            for received, size in download.watch():
                yield (
                    Progress("download", received / size)
                    if size
                    else Progress("songs", 0, len(self.store.songs))
                )
        finally:
            download.stop()
        download.finish()


def _acquired(lock: FileLock) -> bool:
    try:
        lock.acquire(timeout=0.3)
    except Timeout:
        return False
    return True
