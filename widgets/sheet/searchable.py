"""Makes the text of one of Qt's PDFs searchable.

A font draws 月 and the radical ⽉ with one glyph, and Qt labels each glyph with the lowest code point that
has it. Left so, searching a sheet for 月光 would find nothing, and copying from it would give radicals.
Spaces come out as tabs for the same reason.
"""

import re
from collections.abc import Mapping

from PySide6.QtGui import QTextLayout

from ...engine.phonetics.tokens import HAN_CHARACTER
from ..editor.positions import units

_RADICALS = "".join(map(chr, range(0x2E80, 0x2FD6)))
_LABELS = re.compile(rb"beginbfrange.*?endbfrange", re.DOTALL)
_WRONG_LABEL = re.compile(rb"<(2[EF][0-9A-F]{2})>|<(0009)>(?=[^\[\n]*\])")


def look_alikes(layout: QTextLayout, text: str) -> dict[str, str]:
    """The radicals that share a glyph with characters of `text`, each with its character."""
    characters = [character for character in HAN_CHARACTER.findall(text) if character <= "\uffff"]
    found: dict[str, str] = {}
    for run in layout.glyphRuns(0, units(text)) if characters else ():
        glyphs_of = run.rawFont().glyphIndexesForString
        drawn = dict(zip(glyphs_of("".join(characters)), characters, strict=True))
        pairs = zip(_RADICALS, glyphs_of(_RADICALS), strict=True)
        found |= {radical: drawn[glyph] for radical, glyph in pairs if glyph and glyph in drawn}
    return found


def relabelled(pdf: bytes, characters: Mapping[str, str]) -> bytes:
    """Every label keeps its length, so the file's table of offsets stays right."""

    def label(match: re.Match[bytes]) -> bytes:
        wrong = chr(int(match[1] or match[2], 16))
        return b"<%04X>" % ord(" " if wrong == "\t" else characters.get(wrong, wrong))

    return _LABELS.sub(lambda table: _WRONG_LABEL.sub(label, table[0]), pdf)
