"""What a writer can do to a composition by hand."""

from dataclasses import replace

from ..song.composition import HIGHEST_NOTE, LOWEST_NOTE, Change, Composition, Passage, Tone
from ..song.keys import Key
from .harmony import moved_names

SHORTEST = 0.125  # beats


def with_passage(music: Composition, index: int, passage: Passage) -> Composition:
    return replace(music, passages=(*music.passages[:index], passage, *music.passages[index + 1 :]))


def with_note(music: Composition, number: int, wanted: Tone) -> Composition:
    """The song's note `number` as near to `wanted` (timed from the start) as its neighbours allow.

    Syllables keep their order, and a note that moves earlier shortens the one before.
    """
    tune = music.track("tune")
    index, start = _owners(music)[number]
    before = tune[number - 1].onset if number else -SHORTEST
    after = tune[number + 1].onset if number + 1 < len(tune) else music.beats
    earliest = max(before + SHORTEST, start - 2)
    latest = min(after, start + music.passages[index].beats) - SHORTEST
    old = tune[number]
    onset = min(max(wanted.onset, earliest), latest) if earliest <= latest else old.onset
    onset = old.onset if wanted.onset == old.onset else onset
    length = min(max(wanted.length, SHORTEST), after - onset)
    music = _set(music, number, Tone(onset, length, min(max(wanted.pitch, LOWEST_NOTE), HIGHEST_NOTE)))
    if number and before + tune[number - 1].length > onset:
        music = _set(music, number - 1, tune[number - 1]._replace(length=onset - before))
    return music


def passage_of(music: Composition, number: int) -> int:
    """The index of the passage that has the song's note `number`."""
    return _owners(music)[number][0]


def transposed(music: Composition, key: int) -> Composition:
    """The same music on the tonic `key`, up or down as better suits the singer."""
    pitches, up = [tone.pitch for tone in music.track("tune")], (key - music.key) % 12
    off_centre = (min(pitches) + max(pitches) - sum(music.choices.compass)) / 2
    shift = min((up, up - 12), key=lambda each: abs(off_centre + each))
    bass = min((tone.pitch for tone in music.track("piano")), default=36)
    piano_shift = up if bass + up < 42 else up - 12

    def moved(passage: Passage) -> Passage:
        tune = (t._replace(pitch=min(max(t.pitch + shift, LOWEST_NOTE), HIGHEST_NOTE)) for t in passage.tune)
        piano = (t._replace(pitch=min(max(t.pitch + piano_shift, 0), 127)) for t in passage.piano)
        chords = (Change(beat, chord.moved(up)) for beat, chord in passage.chords)
        return replace(passage, tune=tuple(tune), piano=tuple(piano), chords=tuple(chords))

    if not up:
        return replace(music, choices=replace(music.choices, key=key))
    progression = moved_names(music.choices.progression, up, Key(key, music.minor))
    choices = replace(music.choices, key=key, progression=progression)
    return replace(music, choices=choices, key=key, passages=tuple(map(moved, music.passages)))


def _owners(music: Composition) -> list[tuple[int, int]]:
    """For each note, its passage's index and first beat."""
    return [(index, start) for index, (start, each) in enumerate(music.placed()) for _ in each.tune]


def _set(music: Composition, number: int, tone: Tone) -> Composition:
    owners = _owners(music)
    index, start = owners[number]
    tune = list(music.passages[index].tune)
    tune[number - owners.index(owners[number])] = tone._replace(onset=tone.onset - start)
    return with_passage(music, index, replace(music.passages[index], tune=tuple(tune)))
