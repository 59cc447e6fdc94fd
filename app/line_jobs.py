"""What passes between the window and the line model's process, and where that process starts. No Qt, no torch."""

import multiprocessing
import os
import threading
from multiprocessing.connection import Connection
from multiprocessing.queues import Queue
from typing import Literal, NamedTuple

from ..engine.model.request import Request, Suggestion
from .settings import Settings


class Job(NamedTuple):
    number: int
    request: Request
    scheme: str  # for a whole verse
    settings: Settings


class Reply(NamedTuple):
    number: int
    state: Literal["downloading", "loading", "writing", "done", "failed"]
    lines: tuple[Suggestion, ...] = ()
    received: tuple[int, int] = (0, 0)  # bytes, and of how many
    error: str = ""


def serve(jobs: "Queue[Job | None]", replies: Connection) -> None:
    """Answer jobs until the window goes. None cancels the job in hand."""
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(10)  # Typing and sound come first.
    from .line_worker import Worker

    Worker(jobs, replies).run()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
