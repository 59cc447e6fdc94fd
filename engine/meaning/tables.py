"""Named arrays in a compressed file, with lists of words stored as UTF-8 so that nothing needs pickle."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..storage import replacing

Array = NDArray[Any]


def load_tables(path: Path) -> dict[str, Array]:
    with np.load(path) as tables:
        return dict(tables)


def save_tables(path: Path, **tables: Any) -> None:
    with replacing(path) as draft, draft.open("wb") as file:
        np.savez_compressed(file, **tables)


def pack_texts(texts: Iterable[str]) -> Array:
    return np.frombuffer("\n".join(texts).encode(), np.uint8)


def unpack_texts(packed: Array) -> list[str]:
    return packed.tobytes().decode().split("\n")
