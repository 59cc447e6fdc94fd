"""Keeps a draft of unsaved work on disk, so that neither a crash nor closing the window loses it."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from ..engine.errors import BarsmithError
from ..engine.song.library import Draft, make_folder, new_draft_path, save_draft

DELAY_MS = 700


def claim(path: Path) -> QLockFile | None:
    """Take a draft for this window. None means that another window has it; a dead one's claim lapses."""
    lock = QLockFile(f"{path}.lock")
    lock.setStaleLockTime(0)  # Age alone does not make a claim stale: people leave windows open for days.
    return None if not lock.tryLock(0) and lock.error() == QLockFile.LockError.LockFailedError else lock


class Autosave(QObject):
    written = Signal()  # the draft was written or removed
    failed = Signal(str)

    def __init__(self, unsaved: Callable[[], Draft | None], parent: QObject) -> None:
        """`unsaved` gives what to keep, or None when the song's own file holds everything."""
        super().__init__(parent)
        self.path = new_draft_path()
        self._unsaved = unsaved
        self._lock: QLockFile | None = None
        self._writer = ThreadPoolExecutor(1, "autosave")  # A slow disk must not hold up a keystroke.
        self._timer = QTimer(self, singleShot=True, interval=DELAY_MS)
        self._timer.timeout.connect(lambda: self._submit().add_done_callback(self._report))

    def schedule(self) -> None:
        if not self._timer.isActive():  # Restarting it would put the save off for as long as typing lasts.
            self._timer.start()

    def flush(self) -> None:
        """Bring the draft up to date now. Raises a BarsmithError if it cannot be written."""
        self._timer.stop()
        self._submit().result()

    def move_on(self, path: Path | None = None, lock: QLockFile | None = None) -> None:
        """Leave this draft for any window to take, and carry on in a claimed one or a new one."""
        self._timer.stop()
        self._writer.submit(lambda: None).result()
        if self._lock:
            self._lock.unlock()
        self.path, self._lock = path or new_draft_path(), lock

    def _submit(self) -> Future[None]:
        return self._writer.submit(self._write, self._unsaved())

    def _write(self, draft: Draft | None) -> None:
        if draft:
            make_folder(self.path.parent)
            self._lock = self._lock or claim(self.path)
            save_draft(draft, self.path)
        else:
            with suppress(OSError):  # A leftover draft loses nothing.
                self.path.unlink()

    def _report(self, job: Future[None]) -> None:
        try:
            job.result()
            self.written.emit()
        except BarsmithError as error:
            self.failed.emit(str(error))
