"""The corpora, each with its writing type and its years, cut into passages that are about one thing."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ...meaning.building.corpus import read_rows
from ...model.corpus import lyrics
from ...phonetics.syllable import Language
from ..usage import LYRICS, TODAY, UNDATED, Shelf

_ENGLISH_PERIODS = ((1500, 1699), (1700, 1799), (1800, 1849), (1850, 1899), (1900, 1949))
_WRITTEN_BEFORE_DEATH = 20  # years, for a poem with no date
_DYNASTIES = {"tang_shi": (618, 907), "ci": (960, 1279), "yuan_qu": (1271, 1368)}
_MOST_CLASSICAL_POEMS = 10_000
_PASSAGE_LINES = 6


class Source(NamedTuple):
    shelf: Shelf
    passages: list[str]
    weight: float = 0.0  # in the counts of pairs and of company, which are of today's language


def english(data: Path) -> Iterator[Source]:
    def sentences(*names: str) -> list[str]:
        return [row for name in names for row in read_rows(data / "text" / f"en_sent_{name}.txt.xz")]

    yield Source(LYRICS, _songs("en"), 4)
    yield Source(Shelf("spoken", *TODAY), sentences("tatoeba"), 1)
    yield Source(Shelf("chat", *TODAY), sentences("selfdialogue", "topicalchat"), 0.5)
    yield Source(Shelf("fiction", *UNDATED), sentences("commonvoice"), 1)
    periods: dict[tuple[tuple[int, int], bool], list[str]] = defaultdict(list)
    for name in ("plain", "unrhymed", "older"):
        for work in _works(data / "text" / f"en_verse_{name}.jsonl.xz"):
            dates = filter(None, (work["year"], (work["author_died"] or 9999) - _WRITTEN_BEFORE_DEATH))
            year = min(dates)  # The year is the book's, which may be a late edition.
            period = next((span for span in _ENGLISH_PERIODS if span[0] <= year <= span[1]), UNDATED)
            periods[period, name == "older"] += _stanzas(work)
    for (period, archaic), passages in sorted(periods.items()):
        yield Source(Shelf("poetry", *period), passages, 0 if archaic else 0.5)


def mandarin(data: Path) -> Iterator[Source]:
    def rows(*names: str) -> list[str]:
        return [row for name in names for row in read_rows(data / f"{name}.txt.xz")]

    def poems(name: str) -> list[str]:
        works = list(_works(data / f"{name}.jsonl.xz"))
        return [part for work in works[:: 1 + len(works) // _MOST_CLASSICAL_POEMS] for part in _stanzas(work)]

    yield Source(LYRICS, _songs("zh"), 4)
    yield Source(Shelf("spoken", *TODAY), rows("text/zh_sent_tatoeba", "text/zh_sent_commonvoice"), 1.5)
    chat = rows("text/zh_sent_kdconv") + rows("text-zh/zh_prose_dialogue_emollm")[::2]
    yield Source(Shelf("chat", *TODAY), chat, 0.5)
    yield Source(Shelf("fiction", 1912, 1949), rows("text-zh/zh_prose_pd_republican"), 1)
    yield Source(Shelf("fiction", 1840, 1911), rows("text-zh/zh_prose_late_qing")[::2])
    modern = poems("text/zh_verse_modern") + poems("text-zh/zh_verse_modern_more")
    yield Source(Shelf("poetry", 1912, 1949), modern, 2)
    for name, years in _DYNASTIES.items():
        yield Source(Shelf("poetry", *years), poems(f"text/zh_verse_{name}"))


SOURCES: dict[Language, Callable[[Path], Iterator[Source]]] = {"en": english, "zh": mandarin}


def _songs(language: Language) -> list[str]:
    return [song.text for song in lyrics(language)]


def _works(path: Path) -> Iterator[dict[str, Any]]:
    return (work for work in map(json.loads, read_rows(path)) if not work.get("has_slur"))


def _stanzas(work: dict[str, Any]) -> list[str]:
    return [
        "\n".join(stanza[start : start + _PASSAGE_LINES])
        for stanza in work["stanzas"]
        for start in range(0, len(stanza), _PASSAGE_LINES)
    ]
