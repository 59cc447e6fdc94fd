"""The rhyme dictionary beside rhymepad and pronouncing: speed, and what the first page holds.

    python benchmarks/dictionary.py [DATA] [--words N]

DATA holds gold_en_rhyme_chicago.jsonl.xz, whose poets' rhymes the lists are checked against. Times are CPU
times. Every word is new to both dictionaries when it is timed, so no cache of answers helps either.
"""

import argparse
import json
import lzma
import random
import re
import statistics
import subprocess
import sys
import time
from itertools import combinations
from pathlib import Path

import pronouncing
import rhymes as rhymepad
from wordfreq import top_n_list

from barsmith.engine.meaning.vocabulary import vocabulary
from barsmith.engine.rhyme.dictionary.lookup import Dictionary

VERSE = "Working double shifts just to cover the rent\nCounting every dollar and wondering where it went"
LIMIT = 60  # rhymepad's default. It adds up to 30 near rhymes and 14 multi-syllable ones.


def lookups():
    dictionary = Dictionary()

    def barsmith(word, subject=""):
        return [offer.text for offer in dictionary.rhymes(dictionary.query(word, subject), LIMIT)]

    def peer(word):
        found = rhymepad.lookup_data(word, limit=LIMIT)
        return [each["word"] for each in found["words"] + found.get("near", [])]

    return {
        "barsmith": barsmith,
        "barsmith, with a verse": lambda word: barsmith(word, VERSE),
        "rhymepad": peer,
        "pronouncing (exact, unranked)": pronouncing.rhymes,
    }


def milliseconds(look_up, word):
    start = time.process_time()
    look_up(word)
    return 1000 * (time.process_time() - start)


def report_speed(name, look_up, words):
    for word in words[:5]:  # Each builds its indexes on first use.
        look_up(word)
    times = sorted(milliseconds(look_up, word) for word in words[5:])
    print(
        f"{name:32} mean {statistics.mean(times):7.2f} ms   median {statistics.median(times):7.2f} ms"
        f"   95th percentile {times[int(0.95 * len(times))]:7.2f} ms"
    )


def report_start_up(*words):
    times = []
    for _ in range(5):
        start = time.perf_counter()
        subprocess.run(
            [sys.executable, "-m", "barsmith.app", "rhymes", *words], check=True, capture_output=True
        )
        times.append(time.perf_counter() - start)
    print(f"barsmith rhymes {' '.join(words):16} {min(times):.2f} s from start to exit, by the clock")


def poets_pairs(data, count):
    pairs = set()
    with lzma.open(data / "gold_en_rhyme_chicago.jsonl.xz", "rt", encoding="utf-8") as file:
        for stanza in map(json.loads, file):
            ends = [["", *re.findall("[a-z']+", line.lower())][-1] for line in stanza["lines"]]
            for (a, x), (b, y) in combinations(list(zip(ends, stanza["scheme"], strict=False))[:8], 2):
                if x == y and a != b and a.isalpha() and b.isalpha():
                    pairs.add((a, b))
    return random.Random(0).sample(sorted(pairs), count)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", nargs="?", type=Path)
    parser.add_argument("--words", type=int, default=200)
    arguments = parser.parse_args()
    rhymepad.g2p_phones = lambda word: None  # Its unknown-word model would download data.
    common = [word for word in top_n_list("en", 5000) if word.isalpha() and pronouncing.phones_for_word(word)]
    english = random.Random(0).sample(common, arguments.words + 5)
    for name in lookups():
        report_speed(name, lookups()[name], english)
    mandarin = random.Random(0).sample(vocabulary("zh").words[:5000], arguments.words + 5)
    report_speed("barsmith, Mandarin", lookups()["barsmith"], mandarin)
    report_start_up("night")
    report_start_up("天空")
    if arguments.data:
        pairs = poets_pairs(arguments.data, arguments.words)
        for name, look_up in lookups().items():
            if "verse" not in name:
                found = sum(answer in look_up(word)[:LIMIT] for word, answer in pairs)
                print(f"{name:32} the poet's rhyme is among the first {LIMIT} for {found / len(pairs):.0%}")


if __name__ == "__main__":
    main()
