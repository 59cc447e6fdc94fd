"""The audio that belongs to a song. `file` is a bare name, which `audio.library` turns into a path."""

import re
from dataclasses import dataclass

MAX_AUDIO_S = 20 * 60
MAX_TAKES = 200
_FILE_NAME = re.compile(r"[0-9a-f]{16}\.[a-z0-9]{1,5}")


@dataclass(frozen=True)
class Backing:
    """A beat to write over. It speeds up and slows down with the song, as on a turntable."""

    file: str
    name: str  # what the writer called it
    seconds: float
    bpm: float  # its own tempo
    downbeat_s: float = 0.0  # where in the file the song's first downbeat falls
    loops: bool = False


@dataclass(frozen=True)
class Take:
    file: str
    seconds: float
    bpm: float  # the tempo that it was recorded at
    start_beat: float  # where in the song its first sample falls
    muted: bool = False

    @property
    def end_beat(self) -> float:
        return self.start_beat + self.seconds * self.bpm / 60


def check_recordings(backing: Backing | None, takes: tuple[Take, ...]) -> None:
    """Raise a ValueError for values that only a damaged file would hold, such as a path for a name."""
    if len(takes) > MAX_TAKES:
        raise ValueError(f"it has {len(takes):,} takes, and a song can have {MAX_TAKES}")
    audio: list[tuple[Backing | Take, float]] = [(take, take.start_beat) for take in takes]
    for recording, position in [*audio, (backing, backing.downbeat_s)] if backing else audio:
        if not _FILE_NAME.fullmatch(recording.file):
            raise ValueError(f"{recording.file[:40]!r} is not a name that Barsmith gives to audio")
        if not (0 < recording.seconds <= MAX_AUDIO_S and 1 <= recording.bpm <= 1000 and abs(position) < 1e7):
            raise ValueError(f"the length, tempo or position of {recording.file} is impossible")
