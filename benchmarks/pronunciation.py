"""Pronunciation beside pronouncing and pypinyin: polyphones, unknown words, then speed.

python benchmarks/pronunciation.py DATA
"""

import argparse
import lzma
import random
import re
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import pronouncing
from pypinyin import Style, lazy_pinyin

from barsmith.engine.phonetics.english import spelling, unknown
from barsmith.engine.phonetics.reader import Reader
from barsmith.engine.phonetics.syllable import syllables_of
from barsmith.engine.phonetics.training import cmu, sources
from barsmith.engine.phonetics.training.sources import Example

EVERYDAY = Path(__file__).with_name("everyday_polyphones.txt")
FIRST_USE = {
    "barsmith, English": ("from barsmith.engine.phonetics.reader import Reader", "Reader().read('night')"),
    "pronouncing": ("import pronouncing", "pronouncing.phones_for_word('night')"),
    "barsmith, Mandarin": ("from barsmith.engine.phonetics.reader import Reader", "Reader().read('银行')"),
    "pypinyin": ("import pypinyin", "pypinyin.lazy_pinyin('银行')"),
}


def our_reading(example: Example) -> str | None:
    return next((s.reading for s in syllables_of(Reader().read(example.text)) if s.start == example.at), None)


def pypinyin_reading(example: Example) -> str:
    return lazy_pinyin(example.text, Style.TONE3, errors=list, neutral_tone_with_five=True)[example.at]


def polyphones(data: Path) -> None:
    learnt, held_out = sources.cpp(data)
    sets = {"CPP, held out": held_out, "CPP, trained on": learnt, "everyday lines": sources.marked(EVERYDAY)}
    for name, examples in sets.items():
        for system, read in (("barsmith", our_reading), ("pypinyin", pypinyin_reading)):
            right = sum(read(example) == example.reading for example in examples)
            print(f"polyphones, {name} ({len(examples)}): {system} {right / len(examples):.2%}")


def unknown_words() -> None:
    """The model alone. pronouncing cannot read a word that it lacks, so the baseline counts vowel runs."""
    words = {
        word: found for word, found in cmu.entries().items() if cmu.is_plain(word) and cmu.is_held_out(word)
    }
    counts = exact = bare = baseline = 0
    for word, found in words.items():
        guess = unknown.guess(word)
        lengths = {sum(map(spelling.is_vowel, phones)) for phones in found}
        counts += sum(map(spelling.is_vowel, guess)) in lengths
        exact += guess in found
        bare += [phone[:2] for phone in guess] in [[phone[:2] for phone in phones] for phones in found]
        baseline += max(1, len(re.findall("[aeiouy]+", re.sub("(?<!l)e$", "", word)))) in lengths
    scores = {"syllable count": counts, "count by vowel runs": baseline, "phones": bare, "with stress": exact}
    for name, right in scores.items():
        print(f"unknown words, held out ({len(words)}): {name} {right / len(words):.2%}")


def cpu_seconds(read: Callable[[str], object], lines: Sequence[str]) -> float:
    read(lines[0])
    started = time.process_time()
    for line in lines[1:]:
        read(line)
    return time.process_time() - started


def sample(path: Path) -> list[str]:
    with lzma.open(path, "rt", encoding="utf-8") as file:
        return random.Random(0).sample(file.read().splitlines(), 20_000)


def speed(data: Path) -> None:
    def look_up(line: str) -> object:
        return [pronouncing.phones_for_word(word) for word in re.findall("[a-z']+", line.lower())]

    english = sample(data / "text" / "en_sent_tatoeba.txt.xz")
    mandarin = sample(data / "text" / "zh_sent_tatoeba.txt.xz")
    print(f"first 16 English lines: barsmith {1000 * cpu_seconds(Reader().read, english[:17]):.2f} ms")
    print(f"first 16 Mandarin lines: barsmith {1000 * cpu_seconds(Reader().read, mandarin[:17]):.2f} ms")
    words, characters = sum(len(line.split()) for line in english), sum(map(len, mandarin))
    for system, read in (("barsmith", Reader().read), ("pronouncing (look-up only)", look_up)):
        print(f"English words a second: {system} {words / cpu_seconds(read, english):,.0f}")
    for system, read in (("barsmith", Reader().read), ("pypinyin", lazy_pinyin)):
        print(f"Mandarin characters a second: {system} {characters / cpu_seconds(read, mandarin):,.0f}")


def start_up() -> None:
    for name, (load, use) in FIRST_USE.items():
        code = f"import time; t = time.process_time(); {load}; {use}; print(time.process_time() - t)"
        runs = [float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(3)]
        print(f"import and first word: {name} {1000 * min(runs):.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    start_up()
    speed(data)
    polyphones(data)
    unknown_words()


if __name__ == "__main__":
    main()
