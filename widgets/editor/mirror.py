"""Keeps a Qt text document and a song's lines saying the same thing, whichever of them changes."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtGui import QTextCursor, QTextDocument

from ...engine.song.edits import Position, shared_ends
from ...engine.song.song import Line, Song
from .positions import from_qt, units

# Qt would drop these or break a line at them. Each is shown as one stand-in, so that columns still agree.
_UNSHOWABLE = re.compile("[\x00\r\u2028\u2029\ufdd0\ufdd1\ufeff\ufffe\ud800-\udfff]")


class Change(NamedTuple):
    start: Position
    end: Position
    lines: tuple[Line, ...]


class Mirror:
    def __init__(self, page: QTextDocument) -> None:
        self.lines: tuple[Line, ...] = (Line(""),)  # what the page says, less any change not yet taken
        self._page = page
        self._writing = False
        self._change: Change | None = None
        page.contentsChange.connect(self._notice)

    @property
    def settled(self) -> bool:
        return not self._writing and self._change is None and len(self.lines) == self._page.blockCount()

    def take_change(self) -> Change | None:
        """What the writer has done to the page. The caller applies it to the song and updates `lines`."""
        change, self._change = self._change, None
        return change

    def show(self, lines: tuple[Line, ...]) -> Position | None:
        """Replace only the text that differs, so that the caret survives. Returns where the new text ends."""
        shown, self.lines = self.lines, lines
        if shown is lines:
            return None
        # One shared line on each side spares added and removed lines a case of their own.
        front, back = (max(count - 1, 0) for count in shared_ends(shown, lines))
        old, new = (_text_of(part[front : len(part) - back]) for part in (shown, lines))
        if old == new:
            return None
        head, tail = shared_ends(old, new)
        origin = self._page.findBlockByNumber(front).position()
        cursor = QTextCursor(self._page)
        cursor.setPosition(origin + units(old, head))
        cursor.setPosition(origin + units(old, len(old) - tail), QTextCursor.MoveMode.KeepAnchor)
        self._writing = True
        cursor.insertText(new[head : len(new) - tail])
        self._writing = False
        return _end_of_text(front, new[: len(new) - tail])

    def _notice(self, offset: int, _removed: int, added: int) -> None:
        """Qt's report only bounds a change: it also covers restyled text, and whole lines being composed."""
        if self._writing:
            return
        page = self._page
        start, end = (from_qt(page, min(at, page.characterCount() - 1)) for at in (offset, offset + added))
        texts = [page.findBlockByNumber(index).text() for index in range(start.line, end.line + 1)]
        old = _text_of(self.lines[start.line : end.line + 1 + len(self.lines) - page.blockCount()])
        new = _UNSHOWABLE.sub("\ufffd", "\n".join(texts))
        if old == new:
            return
        before, after = start.column, len(texts[-1]) - end.column
        front, back = shared_ends(old[before : len(old) - after], new[before : len(new) - after])
        before, after = before + front, after + back
        self._change = Change(
            _end_of_text(start.line, old[:before]),
            _end_of_text(start.line, old[: len(old) - after]),
            Song.from_text(new[before : len(new) - after]).lines,
        )


def _text_of(lines: Sequence[Line]) -> str:
    return _UNSHOWABLE.sub("\ufffd", "\n".join(line.text for line in lines))


def _end_of_text(line: int, text: str) -> Position:
    """Where `text` ends if it starts at the head of `line`."""
    return Position(line + text.count("\n"), len(text.rpartition("\n")[2]))
