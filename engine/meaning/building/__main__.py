"""Run as `python -m barsmith.engine.meaning.building DATA`."""

import argparse
from pathlib import Path

from . import english, mandarin
from .corpus import read_corpus
from .writing import write_vocabularies


def main() -> None:
    parser = argparse.ArgumentParser(description="Make the vocabularies and word vectors.")
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument(
        "--dictionaries", type=Path, default=Path("/usr/share"), help="has wordnet/ and dict/"
    )
    arguments = parser.parse_args()
    data, cedict = arguments.data, mandarin.read_cedict()
    write_vocabularies(
        english.entries(arguments.dictionaries, read_corpus(data, "en", english.split)),
        mandarin.entries(data, cedict, read_corpus(data, "zh", mandarin.split)),
        mandarin.variants(cedict),
    )


if __name__ == "__main__":
    main()
