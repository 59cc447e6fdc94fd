"""OpenUtau projects (.ustx, version 0.6), set up for a DiffSinger voice to sing."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import yaml

from ..phonetics.syllable import Language, Word
from .timeline import Timeline

_TICKS_PER_QUARTER = 480
_TRACKS: dict[Language, tuple[str, str]] = {
    "en": ("English", "OpenUtau.Core.DiffSinger.DiffSingerEnglishPhonemizer"),
    "zh": ("Mandarin", "OpenUtau.Core.DiffSinger.DiffSingerChinesePhonemizer"),
}
_LONG_NOTE_S = 0.6


def ustx_text(timeline: Timeline, words: Sequence[Word]) -> str:
    """`words` have a syllable for each note. Each language gets a track, since a track has one phonemizer."""
    tempo = timeline.tempo
    upper, lower = map(int, tempo.meter.split("/"))
    quarters = upper * 4 / lower / tempo.beats_per_bar
    notes = [note for line in timeline.lines for note in line.notes]
    lyrics = [lyric for word in words for lyric in _lyrics(word)]
    parts: dict[Language, list[dict[str, Any]]] = defaultdict(list)
    for note, (language, lyric) in zip(notes, lyrics, strict=True):
        start, end = (round(beat * quarters * _TICKS_PER_QUARTER) for beat in (note.onset, note.end))
        if lyric == "+":  # It carries on a word only from a note that it touches.
            parts[language][-1]["duration"] = start - parts[language][-1]["position"]
        glide = [{"x": x, "y": 0, "shape": "io"} for x in (-40, 40)]
        vibrato = {"length": 65 * (tempo.seconds(note.end - note.onset) > _LONG_NOTE_S), "period": 180}
        parts[language].append(
            {"position": start, "duration": max(end - start, 10), "tone": note.pitch, "lyric": lyric}
            | {"pitch": {"data": glide, "snap_first": True}}
            | {"vibrato": vibrato | {"depth": 30, "in": 25, "out": 10, "shift": 0, "drift": 0}}
        )
    project = {
        "ustx_version": "0.6",  # OpenUtau looks for this in the first lines.
        "name": timeline.title or "Untitled",
        "resolution": _TICKS_PER_QUARTER,
        "time_signatures": [{"bar_position": 0, "beat_per_bar": upper, "beat_unit": lower}],
        "tempos": [{"position": 0, "bpm": tempo.bpm * quarters}],
        "expressions": {},
        "tracks": [dict(zip(("track_name", "phonemizer"), _TRACKS[each], strict=True)) for each in parts],
        "voice_parts": [
            {"name": _TRACKS[language][0], "track_no": number, "position": 0, "notes": own}
            for number, (language, own) in enumerate(parts.items())
        ],
        "wave_parts": [],
    }
    return str(yaml.safe_dump(project, allow_unicode=True, sort_keys=False))


def _lyrics(word: Word) -> Iterator[tuple[Language, str]]:
    """Pinyin keeps our reading of a polyphone. A number or symbol gets its sounds as a phonetic hint."""
    if word.syllables[0].language == "zh":
        yield from (("zh", syllable.reading[:-1]) for syllable in word.syllables)
        return
    text = word.text.replace("’", "'").lower()
    if not re.fullmatch("[a-z']+", text):
        sounds = re.sub(r"\d", "", " ".join(syllable.reading for syllable in word.syllables)).lower()
        text = f"{re.sub('[^a-z0-9]', '', text) or 'a'}[{sounds}]"
    yield "en", text
    yield from (("en", "+") for _ in word.syllables[1:])
