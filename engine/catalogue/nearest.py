"""Nearest neighbours by meaning, from a USearch graph (HNSW) over 8-bit vectors.

USearch stands in for the paper's faiss, which crashes beside torch on macOS. The graph is derived from the
store, so its file may lag behind, or be lost, and it catches up when it is next needed.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

import numpy as np

from ..meaning.tables import Array
from ..storage import replacing
from .links import best_links
from .store import NO_LINE, Rows, Store

if TYPE_CHECKING:
    from usearch.index import Index

_CANDIDATES = 48  # enough to leave ten once a song's own lines are taken out
_EFFORT, _QUERY_EFFORT = 96, 1024  # candidates kept in view on a walk through the graph
_CHUNK = 4000  # lines between two reports of progress
_UNSAVED = 2000  # lines that may be added again at each start, rather than save the graph for each song


def quantised(vectors: Array) -> Array:
    return np.round(vectors * 127 / np.abs(vectors).max(1, keepdims=True).clip(1e-9)).astype(np.int8)


class Nearest:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._path = store.folder / f"{store.name}.usearch"
        self._graph: Index | None = None
        self._ids = np.zeros(0, int)  # that the graph holds
        self._unsaved = 0

    def search(
        self, rows: Rows, vectors: Array, count: int, effort: int = _QUERY_EFFORT
    ) -> tuple[Array, Array]:
        """For each vector, the rows of `count` lines, with -1 where they run out, and their cosines."""
        if self._graph is None or self._ids is not rows.ids:
            for _ in self._catch_up(rows):
                pass
        found, cosines = np.full((len(vectors), count), -1), np.zeros((len(vectors), count), np.float32)
        if self._graph and len(vectors):
            self._graph.expansion_search = effort  # type: ignore[misc]
            matches = self._graph.search(vectors, count)
            keys, distances = np.atleast_2d(matches.keys, matches.distances)
            filled = np.arange(keys.shape[1]) < np.reshape(getattr(matches, "counts", keys.shape[1]), (-1, 1))
            found[:, : keys.shape[1]] = np.where(filled, rows.of(keys.astype(int)), -1)
            cosines[:, : keys.shape[1]] = 1 - np.where(filled, distances, 1)
        return found, cosines

    def link(self, rows: Rows) -> Iterator[float]:
        """Find the neighbours of lines that are new or have lost one, and yield the share that is done."""
        links = rows.links()
        waiting = ((rows.of(links["id"]) < 0) & (links["id"] != NO_LINE)).any(1)
        if not waiting.any():
            return
        for share in self._catch_up(rows):
            yield share / 2
        settled, todo = ~waiting, np.flatnonzero(waiting)
        for start in range(0, len(todo), _CHUNK):
            own = todo[start : start + _CHUNK]
            found, cosines = self._relink(rows, links, own)
            # An older line looks again if one of these is nearer than the last of its neighbours.
            displaced = (found >= 0) & settled[found] & (cosines > links["closeness"][found, -1])
            others = np.unique(found[displaced])
            settled[others] = False
            self._relink(rows, links, others)
            with self._store.writing():
                for song in np.unique(rows.owners[np.r_[own, others]]):
                    self._store.relink(rows.songs[song], links[rows.span(song)])
            yield (1 + (start + len(own)) / len(todo)) / 2

    def _relink(self, rows: Rows, links: Array, own: Array) -> tuple[Array, Array]:
        found, cosines = self.search(rows, self._vectors(rows, own), _CANDIDATES, _EFFORT)
        best = best_links(found, cosines, (found >= 0) & (rows.owners[found] != rows.owners[own, None]))
        links["id"][own] = np.where(best.rows < 0, NO_LINE, rows.ids[best.rows])
        links["closeness"][own] = best.closeness
        return found, cosines

    def _vectors(self, rows: Rows, own: Array) -> Array:
        songs = {song: self._store.vectors(rows.songs[song]) for song in np.unique(rows.owners[own]).tolist()}
        owners = rows.owners[own]
        return np.array([songs[song][at] for song, at in zip(owners, own - rows.starts[owners], strict=True)])

    def _catch_up(self, rows: Rows) -> Iterator[float]:
        if not rows.songs:
            self._graph = None
            return
        graph = self._graph = self._graph or self._load(self._store.vectors(rows.songs[0]).shape[1])
        if len(gone := self._ids[rows.of(self._ids) < 0]) > len(self._ids) // 2:
            graph.clear()  # What is removed stays in the graph as a waypoint.
        elif len(gone):
            graph.remove(gone)
        self._ids = np.setdiff1d(self._ids, gone, assume_unique=True) if len(graph) else self._ids[:0]
        missing = np.setdiff1d(np.arange(len(rows.ids)), rows.of(self._ids), assume_unique=True)
        self._unsaved += len(gone) + len(missing)
        for start in range(0, len(missing), _CHUNK):
            own = missing[start : start + _CHUNK]
            graph.add(rows.ids[own], self._vectors(rows, own))
            self._ids = np.r_[self._ids, rows.ids[own]]
            yield (start + len(own)) / len(missing)
        self._ids = rows.ids
        if self._unsaved > _UNSAVED:
            self._save(graph)

    def _load(self, width: int) -> "Index":
        from usearch.index import Index

        def empty() -> Index:
            return Index(ndim=width, metric="cos", dtype="i8", expansion_add=_EFFORT)

        graph = empty()
        try:
            graph.load(self._path.read_bytes())  # As bytes, so that C never has to spell the path.
        except (OSError, RuntimeError, ValueError):
            graph = empty()
        self._ids = np.asarray(graph.keys).astype(int)
        return graph

    def _save(self, graph: "Index") -> None:
        with suppress(OSError):  # Then the next start is only slower.
            for old in set(self._path.parent.glob("*.usearch")) - {self._path}:
                old.unlink()
            with replacing(self._path) as draft:
                draft.write_bytes(graph.save() or b"")
            self._unsaved = 0
