"""Counts the imperfect rhymes that poets accept, such as love / move and eye / liberty.

    python -m barsmith.engine.rhyme.count_tradition VERSE.jsonl.xz...

Each input has one poem a line, as {"stanzas": [[line, ...], ...]}. Where most of a poem's stanzas rhyme
perfectly at two positions, the poet meant the rest to rhyme there too. No labels are needed.
"""

import json
import lzma
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations
from pathlib import Path

from ..phonetics.reader import Reader
from ..storage import replacing
from .endings import TRADITION
from .words import sound_of

_LAST_WORD = re.compile(r"([a-z]+(?:'[a-z]+)*)[^a-z]*$")
_LONGEST_STANZA = 14  # Longer ones are tried as couplets.
_FEWEST_STANZAS = 4
_REGULAR = 0.7  # the share of stanzas that must rhyme perfectly at two positions
_FEWEST_USES = 3
_LEAST_LIFT = 0.1

Stanza = Sequence[str | None]
"""The rime of each line, or None where its last word is unknown."""


def meant_rhymes(stanzas: Iterable[Stanza]) -> Iterator[tuple[str, str]]:
    """The pairs of rimes that one poem's form says rhyme."""
    by_length: dict[int, list[Stanza]] = defaultdict(list)
    for stanza in stanzas:
        if len(stanza) <= _LONGEST_STANZA:
            by_length[len(stanza)].append(stanza)
        else:
            yield from meant_rhymes(zip(stanza[::2], stanza[1::2], strict=False))
    for length, alike in by_length.items():
        for i, j in combinations(range(length), 2) if len(alike) >= _FEWEST_STANZAS else ():
            pairs = [(a, b) for stanza in alike if (a := stanza[i]) and (b := stanza[j])]
            if j - i <= 3 and sum(a == b for a, b in pairs) >= _REGULAR * len(alike):
                yield from pairs


def lifts(pairs: Iterable[tuple[str, str]]) -> dict[tuple[str, str], float]:
    """How many times more often two different rimes are rhymed than they would meet by chance."""
    together = Counter((min(pair), max(pair)) for pair in pairs)
    alone: Counter[str] = Counter()
    for (a, b), uses in together.items():
        alone[a] += uses
        alone[b] += uses
    total = alone.total()
    # Leaving one use out keeps a slip in a rare rime from looking like a custom.
    found = {
        (a, b): (uses - 1) * total / (alone[a] * alone[b])
        for (a, b), uses in together.items()
        if a != b and uses >= _FEWEST_USES
    }
    return {pair: lift for pair, lift in found.items() if lift >= _LEAST_LIFT}


def main(files: Iterable[Path]) -> None:
    reader = Reader()

    @cache
    def rime(word: str) -> str | None:
        return sound_of(reader.read(word)[-1], "strict").beat_rime if reader.knows(word) else None

    def end_rime(line: str) -> str | None:
        return rime(match[1]) if (match := _LAST_WORD.search(line[-24:].lower())) else None

    pairs: list[tuple[str, str]] = []
    for file in files:
        with lzma.open(file, "rt", encoding="utf-8") as poems:
            for poem in map(json.loads, poems):
                if not poem.get("in_gold"):  # These are kept for measuring.
                    pairs += meant_rhymes([list(map(end_rime, stanza)) for stanza in poem["stanzas"]])
    rows = [f"{a}\t{b}\t{lift:.2g}\n" for (a, b), lift in sorted(lifts(pairs).items())]
    with replacing(TRADITION) as draft:
        draft.write_text("".join(rows), encoding="utf-8")
    print(f"{len(rows):,} pairs of rimes from {len(pairs):,} rhymes")


if __name__ == "__main__":
    main(map(Path, sys.argv[1:]))
