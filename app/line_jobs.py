"""Writing lines, as a job for the line model's process."""

from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from ..engine.model.request import Request, Suggestion
from .settings import Settings

if TYPE_CHECKING:
    from ..engine.model.suggester import Suggester
    from .suggesters import Suggesters


class Reply(NamedTuple):
    state: Literal["downloading", "loading", "writing", "done"]
    lines: tuple[Suggestion, ...] = ()
    received: tuple[int, int] = (0, 0)  # bytes, and of how many


def write_lines(request: Request, scheme: str, settings: Settings) -> Iterator[Reply | None]:
    """None means no news, and is a chance to cancel."""
    yield from prepare(request, settings)
    shown: tuple[Suggestion, ...] | None = None
    for lines in _suggesters().stream(request, scheme, settings):
        yield None if tuple(lines) == shown else Reply("writing", shown := tuple(lines))
    yield Reply("done", shown or ())


def prepare(request: Request, settings: Settings) -> Iterator[Reply]:
    """Say what is happening, unless this process has the request's model already."""
    if not _suggesters().has(request, settings):
        yield from fetch_model(request, settings)
        yield Reply("loading")


def fetch_model(request: Request, settings: Settings) -> Iterator[Reply]:
    """A cancelled job leaves the download running."""
    from .suggesters import model_for

    download = _download(model_for(request, settings), settings.base_folder)
    while not wait([download.done], timeout=0.3).done:
        yield Reply("downloading", received=download.received)
    _download.cache_clear()
    download.done.result()


def suggester_for(request: Request, settings: Settings) -> "Suggester":
    """For other jobs that want the model which this process has loaded."""
    return _suggesters().get(request, settings)


class _Download:
    def __init__(self, model: Path, base_folder: str) -> None:
        from ..engine.model.loading import download

        self.received = (0, 0)
        self.done: Future[None] = ThreadPoolExecutor(1).submit(download, model, base_folder, self._count)

    def _count(self, received: int, size: int) -> None:
        self.received = received, size


_download = cache(_Download)


@cache
def _suggesters() -> "Suggesters":
    from .suggesters import Suggesters

    return Suggesters()
