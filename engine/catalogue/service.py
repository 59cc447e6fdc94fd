"""The writer's catalogue as jobs for a worker process, which keeps it open between them."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

from .encoder import SentenceEncoder
from .exploring import Overview, overview
from .indexing import Progress
from .keeper import Encoder, Keeper
from .library import index_folder, load_library

MakeEncoder = Callable[[str], Encoder]
"""Takes the library's `model_folder`."""


def update(make_encoder: MakeEncoder | None) -> Iterator[Progress | Overview]:
    library = load_library()
    keeper = _keeper(index_folder(), make_encoder, library.model_folder)
    yield from keeper.update(library)
    yield overview(keeper.corpus(library))


def answer(make_encoder: MakeEncoder | None, question: Callable[..., Any], *arguments: Any) -> Iterator[Any]:
    """`question(corpus, *arguments)`"""
    library = load_library()
    yield question(_keeper(index_folder(), make_encoder, library.model_folder).corpus(library), *arguments)


@lru_cache(1)
def _keeper(folder: Path, make_encoder: MakeEncoder | None, model_folder: str) -> Keeper:
    return Keeper(folder, (make_encoder or SentenceEncoder)(model_folder))
