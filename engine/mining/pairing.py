"""Finds which of a heap of files belong to one song: its recording, its stems and its lyrics."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ..errors import BarsmithError
from ..formats.reading import READERS, files_under, holds_lyrics
from ..formats.tags import AUDIO_SUFFIXES
from ..formats.text import read_text
from ..formats.ultrastar import is_chart, tags_of
from ..storage import cache
from .library import mined_folder


def _suffix(words: str) -> re.Pattern[str]:
    """Matches one of `words` at the end of a folded name. Chinese needs no space before it."""
    return re.compile(rf"(?:^| |(?<=[^\x00-\x7f])|(?=[^\x00-\x7f]))(?:{words})$")


_BAND = _suffix(
    "no vocals?|instrumental|inst|accompaniment|backing(?: track)?|beat|drums|bass|other|piano|guitar|伴奏"
)
_VOICE = _suffix("(?:lead )?vocals?|vox|a ?cap+ella|voice|人声|人聲|干声|清唱")
_NOISE = _suffix(
    r"lyrics?|words|text|song|audio|track|official|final|(?:re)?master(?:ed)?|(?:full )?mix(?:down|ture)?"
    r"|stems|explicit|v\d+|lyric with beat(?: global| local)?|歌词|歌詞"
)
_Place = tuple[Path, str]  # a folder, and the bare name of a song in it
_TRACK_NUMBER = re.compile(r"^\d{1,3} ")


@dataclass(frozen=True)
class Sources:
    """The files of one song. With no `lyrics`, they are looked for in the recording's tags."""

    mix: Path | None = None
    lyrics: Path | None = None
    vocals: Path | None = None
    band: tuple[Path, ...] = ()  # the accompaniment, whole or as stems

    @property
    def audio(self) -> tuple[Path, ...]:
        """The files that together sound as the song does."""
        return (self.mix,) if self.mix else tuple(filter(None, (self.vocals, *self.band)))

    @property
    def files(self) -> tuple[Path, ...]:
        return tuple(filter(None, (self.mix, self.vocals, *self.band, self.lyrics)))

    @property
    def name(self) -> str:
        """What the files call the song. A `song.txt` or `vocals.wav` goes by its folder."""
        path = self.mix or self.lyrics or self.files[0]
        return path.stem if _bare(_VOICE.sub("", _folded(path.stem))) else path.resolve().parent.name


def find_songs(paths: Sequence[Path]) -> list[Sources]:
    """Names are matched within a folder first, then across folders, and only where there is no doubt."""
    ours = mined_folder(), cache().resolve()  # They may lie inside a folder that is dropped.
    every = dict.fromkeys(file for path in paths for file in files_under(path))
    files = [file for file in every if not any(map(file.absolute().is_relative_to, ours))]
    audio = [file for file in files if file.suffix.lower() in AUDIO_SUFFIXES]
    chosen = set(paths) - set(audio)  # A file named outright is read, whatever it is called.
    sheets: dict[_Place, list[Path]] = defaultdict(list)
    for file in files:
        if holds_lyrics(file) or file in chosen:
            sheets[file.parent, _key(file)].append(file)
    lyrics = {place: min(same, key=_preference) for place, same in sheets.items()}
    songs = _recordings(audio, {key for _, key in lyrics})
    paired = _pair(songs, lyrics)
    found = [Sources(song.mix, paired.get(place), song.vocals, song.band) for place, song in songs.items()]
    # Another copy of a recording's lyrics must not get round that recording's verdict.
    taken, recorded = set(paired.values()), {key for _, key in songs}
    found += [
        Sources(lyrics=path) for (_, key), path in lyrics.items() if path not in taken and key not in recorded
    ]
    return sorted(found, key=lambda song: song.files[0])


def sources_beside(audio: Path) -> Sources:
    """One recording, with the stems and lyrics of its name in its own folder."""
    title = _key(audio)
    try:
        near = [path for path in audio.parent.iterdir() if path.is_file() and not path.name.startswith(".")]
    except OSError:
        near = []
    stems = [
        path
        for path in near
        if path.suffix.lower() in AUDIO_SUFFIXES
        and _key(path) != title in (_key(path, _BAND), _key(path, _VOICE))
    ]
    sheets = [path for path in near if holds_lyrics(path) and _key(path) in (title, _key(audio, _VOICE))]
    songs = [song for song in find_songs([audio, *stems, *sheets]) if audio in song.files]
    return songs[0] if songs and audio != songs[0].lyrics else Sources(audio)


def _folded(name: str) -> str:
    plain = re.sub("['’\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.casefold()))
    return " ".join(re.findall(r"[^\W_]+", plain))


def _bare(name: str) -> str:
    while (shorter := _NOISE.sub("", name)) != name:
        name = shorter
    return name


def _key(path: Path, without: re.Pattern[str] | None = None) -> str:
    name = _bare(_folded(path.stem))
    name = _bare(without.sub("", name)) if without else name
    return name or _bare(_folded(path.resolve().parent.name)) or _folded(path.stem)


def _preference(path: Path) -> tuple[int, int]:
    order = [*READERS, *AUDIO_SUFFIXES, path.suffix.lower()]
    return order.index(path.suffix.lower()), len(path.name)


def _recordings(audio: Sequence[Path], titles: set[str]) -> dict[_Place, Sources]:
    """`Drum and Bass.mp3` is a stem only if there is a vocal or a mix of a song called `Drum and`."""
    plain = {_key(path) for path in audio}
    voiced = {_key(path, _VOICE) for path in audio if _key(path, _BAND) == _key(path)}
    groups: dict[_Place, dict[str, list[Path]]] = defaultdict(lambda: defaultdict(list))
    accompanied = {_key(path, _BAND) for path in audio}
    for path in sorted(audio, key=_preference):
        key, band, voice = _key(path), _key(path, _BAND), _key(path, _VOICE)
        if key not in titles and band != key and band in voiced:
            groups[path.parent, band]["band"].append(path)
        elif key not in titles and band == key != voice and (voice in plain | titles | accompanied):
            groups[path.parent, voice]["vocals"].append(path)
        else:
            groups[path.parent, key]["mix"].append(path)
    mixed = [place for place, roles in groups.items() if roles["mix"]]
    for place in [place for place in groups if place not in mixed]:  # Stems often have a folder of their own.
        if len(homes := [home for home in mixed if home[1] == place[1]]) == 1:
            for role, paths in groups.pop(place).items():
                groups[homes[0]][role] += paths
    return {
        place: Sources(
            next(iter(roles["mix"]), None),
            None,
            next(iter(roles["vocals"]), None),
            tuple({_folded(path.stem): path for path in reversed(roles["band"])}.values()),
        )
        for place, roles in groups.items()
    }


def _pair(songs: dict[_Place, Sources], lyrics: dict[_Place, Path]) -> dict[_Place, Path]:
    paired = {place: lyrics[place] for place in songs if place in lyrics}
    spare = {place: path for place, path in lyrics.items() if place not in paired}
    folders = {folder for folder, key in songs if (folder, key) not in paired}
    charts = {place: _audio_named_by(path) for place, path in spare.items() if place[0] in folders}
    crowd = Counter(folder for folder, _ in (*songs, *lyrics))
    tests = (
        lambda song, sheet: charts.get(sheet) in songs[song].files,
        lambda song, sheet: song[1] == sheet[1],
        lambda song, sheet: _unnumbered(song[1]) == _unnumbered(sheet[1]),
        lambda song, sheet: _with_artist(song[1], sheet[1]) or _with_artist(sheet[1], song[1]),
        lambda song, sheet: song[0] == sheet[0] and crowd[song[0]] == 2,
    )
    for matches in tests:
        pairs = [
            (song, sheet) for song in songs if song not in paired for sheet in spare if matches(song, sheet)
        ]
        suitors, matched = Counter(song for song, _ in pairs), Counter(sheet for _, sheet in pairs)
        for song, sheet in pairs:
            if suitors[song] == matched[sheet] == 1:
                paired[song] = spare.pop(sheet)
    return paired


def _unnumbered(key: str) -> str:
    return _TRACK_NUMBER.sub("", key)


def _with_artist(longer: str, title: str) -> bool:
    title = _unnumbered(title)
    return longer.endswith(f" {title}") or _unnumbered(longer).startswith(f"{title} ")


def _audio_named_by(path: Path) -> Path | None:
    """An UltraStar chart names its recording."""
    with suppress(BarsmithError):
        if path.suffix.lower() == ".txt" and is_chart(text := read_text(path)):
            tags = tags_of(text)
            return path.parent / tags.get("AUDIO", tags.get("MP3", ""))
    return None
