"""A whole song as audio, away from any sound card."""

import math
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from ..phonetics.syllable import Word
from ..song.analysis import Analysis
from .levels import STEMS, Levels, Stem
from .library import Samples, read_audio
from .mix import Mix, Speech
from .score import score_of, sung_lines, utterance_of

Voice = Callable[[Sequence[Word], Sequence[float], Sequence[float], int], tuple[Samples, float]]
"""Given a line's words, onsets and lengths in seconds, and a rate: mono samples, and when they start."""

_BLOCK = 1 << 16


class Stems:
    """Every stem starts at `start_beat`, the last bar line before any pickup, and is `frames` long."""

    def __init__(self, mix: Mix, names: tuple[Stem, ...]) -> None:
        self._mix, score = mix, mix.score
        bar = score.tempo.beats_per_bar
        self.names, self.rate = names, mix.rate  # only the stems that the song has
        self.start_beat = math.floor(score.first_sound / bar) * bar
        self.frames = mix.frame(score.end) - mix.frame(self.start_beat)

    def mixed(self, levels: Levels) -> Iterator[Samples]:
        """Stereo blocks of the mix, so that a long song is never in memory whole."""
        first = self._mix.frame(self.start_beat)
        for done in range(0, self.frames, _BLOCK):
            yield self._mix.render(first + done, min(_BLOCK, self.frames - done), levels)

    def alone(self, stem: Stem, levels: Levels) -> Iterator[Samples]:
        """Stereo blocks of one stem, at its level in the mix even if it is muted there."""
        gains = {name: getattr(levels, name) if name == stem else 0.0 for name in STEMS}
        return self.mixed(Levels(**gains))  # type: ignore[arg-type]


def render_stems(
    analysis: Analysis, *, rate: int = 44_100, voice: Voice | None = None, song_path: Path | None = None
) -> Stems:
    """Read the song's audio files and have `voice` speak its lines. Mixing is done on demand."""
    score = score_of(analysis, song_path=song_path)
    sounds = {path: read_audio(path, rate) for path in {tape.path for tape in score.tapes}}
    speech = {}
    if voice:
        utterances = dict.fromkeys(utterance_of(line, score.tempo) for _, line in sung_lines(analysis))
        speech = {hash(utterance): Speech(*voice(*utterance, rate)) for utterance in utterances}
    present = {"click", "syllables", *(["voice"] if voice else []), *(tape.stem for tape in score.tapes)}
    return Stems(Mix(score, rate, sounds, speech), tuple(stem for stem in STEMS if stem in present))
