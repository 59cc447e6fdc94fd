"""Writing lines, as a job for the line model's process."""

from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from ..engine.hub import Download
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
    for received in download.watch():
        yield Reply("downloading", received=received)
    _download.cache_clear()
    download.finish()


def suggester_for(request: Request, settings: Settings) -> "Suggester":
    """For other jobs that want the model which this process has loaded."""
    return _suggesters().get(request, settings)


@cache
def _download(model: Path, base_folder: str) -> Download:
    from ..engine.model.loading import download

    return Download(partial(download, model, base_folder))


@cache
def _suggesters() -> "Suggesters":
    from .suggesters import Suggesters

    return Suggesters()
