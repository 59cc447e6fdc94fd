"""Run as `python -m barsmith.engine.rewrite.building DATA`, and again whenever the vocabularies change."""

import argparse
from pathlib import Path

from ...meaning.tables import save_tables
from ...meaning.vocabulary import vocabulary
from ..usage import FOLDER, fingerprint
from .counting import Counts
from .listing import listings
from .sources import SOURCES


def main() -> None:
    parser = argparse.ArgumentParser(description="Count how words are used, for Rewrite's filters.")
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    arguments = parser.parse_args()
    for language, read in SOURCES.items():
        words = vocabulary(language)
        counts = Counts(words)
        for source in read(arguments.data):
            counts.add(source)
        save_tables(
            FOLDER / f"{language}.npz",
            fingerprint=fingerprint(words),
            **counts.tables(),
            **listings(words, arguments.data, arguments.wordnet),
        )


if __name__ == "__main__":
    main()
