"""Standard MIDI files: a note and a lyric event for each syllable, with the tempo and the sections.

A composed song has its tune for those notes, and its piano on a second track.
"""

import io
import re
from collections.abc import Iterator
from itertools import accumulate
from operator import itemgetter

import mido
import pretty_midi

from .captions import shield
from .timeline import TimedLine, Timeline

TICKS_PER_QUARTER = 960
_PITCH = 60  # middle C: a flow has rhythm but no tune
_OOHS = 53  # General MIDI's voice
_VELOCITY = {True: 104, False: 72}  # by stress
_BEFORE_SLASH = re.compile(r"^(?=[/\\])")  # Karaoke players take one for a line break.

_Event = tuple[int, mido.MetaMessage]  # at a tick


def midi_bytes(timeline: Timeline) -> bytes:
    numerator, denominator = map(int, timeline.tempo.meter.split("/"))
    quarters_per_beat = numerator * 4 / denominator / timeline.tempo.beats_per_bar

    def tick(beat: float) -> int:
        return round((beat - timeline.start) * quarters_per_beat * TICKS_PER_QUARTER)

    score = pretty_midi.PrettyMIDI(None, TICKS_PER_QUARTER, timeline.tempo.bpm * quarters_per_beat)
    score.time_signature_changes.append(pretty_midi.TimeSignature(numerator, denominator, 0))
    tick_s, music = timeline.tempo.seconds(1 / quarters_per_beat / TICKS_PER_QUARTER), timeline.music

    def played(onset: float, end: float, pitch: int, velocity: int) -> pretty_midi.Note:
        start = tick(onset)
        return pretty_midi.Note(velocity, pitch, start * tick_s, max(tick(end), start + 1) * tick_s)

    sung = pretty_midi.Instrument(_OOHS, name="melody") if music else pretty_midi.Instrument(0, name="flow")
    score.instruments.append(sung)
    if music:
        score.key_signature_changes.append(pretty_midi.KeySignature(music.key + 12 * music.minor, 0))
        score.instruments.append(piano := pretty_midi.Instrument(0, name="accompaniment"))
        piano.notes = [played(at, at + length, *rest) for at, length, *rest in music.track("piano")]
    sections: list[_Event] = [(0, mido.MetaMessage("track_name", name=timeline.title))] * bool(timeline.title)
    lyrics: list[_Event] = []
    for line, following in zip(timeline.lines, [*timeline.lines[1:], None], strict=False):
        sections += [(tick(line.downbeat), mido.MetaMessage("marker", text=name)) for name in line.headings]
        ending = "\r\n" if following and following.opens_stanza else "\r"
        for beat, text in _lyrics(line, ending) if line.text else ():
            lyrics.append((tick(beat), mido.MetaMessage("lyrics", text=shield(text, _BEFORE_SLASH))))
        sung.notes += [played(n.onset, n.end, n.pitch or _PITCH, _VELOCITY[n.stressed]) for n in line.notes]

    # pretty_midi has no markers, and puts lyrics in the tempo track, where notation programs and singing
    # synthesisers do not look for them.
    score.write(plain := io.BytesIO())
    file = mido.MidiFile(file=io.BytesIO(plain.getvalue()), charset="utf-8")
    file.tracks[:2] = [_merged(*pair) for pair in zip(file.tracks[:2], (sections, lyrics), strict=True)]
    file.save(file=(data := io.BytesIO()))
    return data.getvalue()


def _lyrics(line: TimedLine, ending: str) -> Iterator[tuple[float, str]]:
    """A carriage return ends a line, and a line feed a stanza, as the MIDI Association's RP-017 has it."""
    carried = ""
    for note in line.notes[:-1]:
        text = carried + note.text
        kept = text.rstrip("-")  # A hyphen at the end of an event would only mean "the word goes on".
        carried = text[len(kept) :]
        yield note.onset, kept
    last = line.notes[-1] if line.notes else None
    yield (last.onset, carried + last.text + ending) if last else (line.start, line.text + ending)


def _merged(track: mido.MidiTrack, events: list[_Event]) -> mido.MidiTrack:
    """At one tick, `events` come after the track's name and settings and before its notes."""
    own = list(zip(accumulate(message.time for message in track), track, strict=True))
    settings = [event for event in own if event[1].type != "note_on"]
    notes = [event for event in own if event[1].type == "note_on"]
    merged, now = mido.MidiTrack(), 0
    for tick, message in sorted([*settings, *events, *notes], key=itemgetter(0)):
        message.time, now = tick - now, tick
        merged.append(message)
    return merged
