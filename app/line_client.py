"""The window's end of the line model's process. It starts the process when needed, and again after a crash."""

import multiprocessing
from multiprocessing.process import BaseProcess

from PySide6.QtCore import QObject, QTimer, Signal

from ..engine.model.request import Request
from .line_jobs import Job, Reply, serve
from .settings import Settings


class LineClient(QObject):
    replied = Signal(object)  # a Reply to the newest job; late answers to older ones are dropped

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.process: BaseProcess | None = None
        self._number = 0
        self._poll = QTimer(self, interval=25)
        self._poll.timeout.connect(self._collect)

    def ask(self, request: Request, scheme: str, settings: Settings) -> None:
        if self.process is None or not self.process.is_alive():
            self._start()
        self._number += 1
        self._jobs.put(Job(self._number, request, scheme, settings))
        self._poll.start()

    def cancel(self) -> bool:
        """Returns whether there was a job to cancel."""
        if busy := self._poll.isActive():
            self._poll.stop()
            self._jobs.put(None)
        return busy

    def close(self) -> None:
        self._poll.stop()
        if self.process:
            self._jobs.cancel_join_thread()
            self._jobs.close()
            self._replies.close()
            self.process.kill()
            self.process.join()
            self.process = None

    def _start(self) -> None:
        self.close()
        context = multiprocessing.get_context("spawn")
        self._jobs = context.Queue()
        self._replies, theirs = context.Pipe(duplex=False)
        self.process = context.Process(
            target=serve, args=(self._jobs, theirs), name="line model", daemon=True
        )
        self.process.start()
        theirs.close()

    def _collect(self) -> None:
        newest = None
        try:
            while self._replies.poll():
                if (reply := self._replies.recv()).number == self._number:
                    newest = reply
        except (EOFError, OSError):
            self.close()
            newest = Reply(self._number, "failed", error=self.tr("The line model stopped unexpectedly."))
        if newest:
            if newest.state in ("done", "failed"):
                self._poll.stop()
            self.replied.emit(newest)
