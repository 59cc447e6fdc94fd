"""The loop in the line model's process. The newest job always wins."""

from concurrent.futures import Future, ThreadPoolExecutor, wait
from multiprocessing.connection import Connection
from multiprocessing.queues import Queue
from pathlib import Path

from ..engine.errors import BarsmithError
from ..engine.model.loading import download
from ..engine.model.request import Suggestion
from .line_jobs import Job, Reply
from .suggesters import Suggesters, model_for


class Worker:
    def __init__(self, jobs: "Queue[Job | None]", replies: Connection) -> None:
        self._jobs, self._replies = jobs, replies
        self._suggesters = Suggesters()
        self._downloader = ThreadPoolExecutor()
        self._downloads: dict[tuple[Path, str], Future[None]] = {}
        self._received = (0, 0)

    def run(self) -> None:
        while True:
            job = self._jobs.get()
            if job and self._jobs.empty():
                try:
                    self._answer(job)
                except BarsmithError as error:
                    self._replies.send(Reply(job.number, "failed", error=str(error)))

    def _answer(self, job: Job) -> None:
        if not self._suggesters.has(job.request, job.settings):
            if not self._downloaded(job):
                return
            self._replies.send(Reply(job.number, "loading"))
        shown: tuple[Suggestion, ...] | None = None
        for lines in self._suggesters.stream(job.request, job.scheme, job.settings):
            if not self._jobs.empty():
                return
            if tuple(lines) != shown:
                self._replies.send(Reply(job.number, "writing", shown := tuple(lines)))
        self._replies.send(Reply(job.number, "done", shown or ()))

    def _downloaded(self, job: Job) -> bool:
        """Wait for the model's files. A newer job ends the wait, but the download goes on."""
        key = model_for(job.request, job.settings), job.settings.base_folder
        if key not in self._downloads:
            self._downloads[key] = self._downloader.submit(download, *key, self._count)
        while not wait([self._downloads[key]], timeout=0.3).done:
            if not self._jobs.empty():
                return False
            self._replies.send(Reply(job.number, "downloading", received=self._received))
        self._downloads.pop(key).result()
        return True

    def _count(self, received: int, size: int) -> None:
        self._received = received, size
