"""`barsmith analyze`: each sung line's syllables, rhymes and beats."""

import argparse
from collections import defaultdict
from dataclasses import replace
from itertools import count, groupby
from pathlib import Path

from ...engine.formats.reading import read_song
from ...engine.song.analysis import Analysis, LineAnalysis
from ..settings import load_settings
from .common import Report, between, report_each

_DENSITY = "the share of sung syllables that rhyme, without ad-libs or repeated lines"
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="a song or lyric file")
    parser.add_argument(
        "--bars-per-line",
        type=between(0.25, 16, float),
        metavar="N",
        help="how many bars each line takes (default: the song's own, or 1)",
    )


def run(arguments: argparse.Namespace) -> int:
    analyser = load_settings().analyser()

    def analyse(file: Path) -> Report:
        song = read_song(file)
        if arguments.bars_per_line:
            song = replace(song, groove=replace(song.groove, bars_per_line=arguments.bars_per_line))
        return report(analyser.analyse(song))

    return report_each(arguments.files, analyse, describe, as_json=arguments.json)


def report(analysis: Analysis) -> Report:
    numbers: dict[str, int] = defaultdict(count(1).__next__)
    lines, stanza, open_stanza = [], 0, False
    for number, line in enumerate(analysis.lines, 1):
        if line.kind == "sung":
            stanza += not open_stanza
            lines.append({"line": number, "stanza": stanza, **_line(line, numbers)})
        open_stanza = line.kind == "sung" or (open_stanza and line.kind == "note")
    density = analysis.density
    return {
        "title": analysis.song.title,
        "density": {"value": round(density.share, 4), **density._asdict(), "definition": _DENSITY},
        "lines": lines,
    }


def _line(line: LineAnalysis, numbers: dict[str, int]) -> Report:
    assert line.placement
    syllables = [
        {
            "start": syllable.start,
            "end": syllable.end,
            "reading": syllable.reading,
            "stress": syllable.stress,
            "group": group and numbers[group],
            "beat": round(line.start_beat + onset, 6),
        }
        for syllable, group, onset in zip(line.syllables, line.groups, line.placement.onsets, strict=True)
    ]
    return {"text": line.text, "scheme": line.scheme, "syllables": syllables}


def describe(report: Report) -> str:
    """The lyric with each line's syllable count and letter, its beats dotted and its rhymes numbered."""
    stanzas = [
        "\n".join(f"{len(line['syllables']):3} {line['scheme'] or '-':3} {_marked(line)}" for line in lines)
        for _, lines in groupby(report["lines"], key=lambda line: line["stanza"])
    ]
    density = report["density"]
    legend = (
        "Columns: syllables, end rhyme. • falls on a beat. Syllables with the same number rhyme.\n"
        f"Rhyme density {density['value']:.2f}, {density['rhymed']} of {density['syllables']}: {_DENSITY}."
    )
    return "\n\n".join([report["file"], *stanzas, legend if stanzas else "No sung lines."]) + "\n"


def _marked(line: Report) -> str:
    text, parts, done = line["text"], [], 0
    for syllable in line["syllables"]:
        start, end = max(done, syllable["start"]), max(done, syllable["end"])
        dot = "•" if syllable["beat"] % 1 == 0 else ""
        number = str(syllable["group"] or "").translate(_SUBSCRIPTS)
        parts += [text[done:start], dot, text[start:end], number]
        done = end
    return "".join([*parts, text[done:]]).strip()
