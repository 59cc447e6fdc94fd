"""The lyric sheet as one HTML file, with no scripts and nothing to fetch."""

from html import escape
from itertools import pairwise
from string import Template

from ...engine.formats.captions import one_line
from ...resources import RESOURCES
from ..editor.markup import LineMarkup
from .content import Row, Sheet

_STROKES = ("solid", "dotted", "wavy", "dashed", "double")  # so that no mark depends on its hue alone


def sheet_html(sheet: Sheet) -> str:
    markups = [row.markup for stanza in sheet.stanzas for row in stanza if row.markup]
    keys = sorted({patch.key for markup in markups for patch in markup.patches})
    marks = (
        f".k{key} {{ --hue: {sheet.theme.hue(key).name()}; --stroke: {_STROKES[key % len(_STROKES)]}; }}"
        for key in keys
    )
    stanzas = ("\n".join(["<section>", *map(_row, stanza), "</section>"]) for stanza in sheet.stanzas)
    return Template((RESOURCES / "sheet.html").read_text(encoding="utf-8")).substitute(
        sheet.theme.roles,
        language={"en": "en", "zh": "zh-Hans"}[sheet.language],
        title=_text(sheet.title),
        tempo=_text(sheet.tempo),
        legend=_text(sheet.legend),
        marks="\n".join(marks),
        stanzas="\n".join(stanzas),
    )


def _row(row: Row) -> str:
    """The margin and the dots are drawn by the style sheet, so that copying a line gives only its words."""
    if not (markup := row.markup):
        return f"<h2>{_text(row.text)}</h2>"
    colour = "" if markup.scheme_key is None else f' class="k{markup.scheme_key}"'
    margin = f'data-syllables="{markup.syllable_count or ""}" data-scheme="{markup.scheme or ""}"'
    return f"<p{colour} {margin}>{_marked(row.text, markup)}</p>"


def _marked(text: str, markup: LineMarkup) -> str:
    classes: dict[int, list[str]] = {}
    for patch in markup.patches:
        for at in range(patch.start, patch.end):
            classes[at] = ["rhyme", f"k{patch.key}", *["weak"] * (patch.emphasis < 1)]
    spans = [*markup.beats, *(patch[:2] for patch in markup.patches)]
    beats = {start for start, _ in markup.beats}
    parts = []
    for start, end in pairwise(sorted({0, len(text), *(edge for span in spans for edge in span)})):
        names = " ".join([*classes.get(start, []), *["beat"] * (start in beats)])
        piece = _text(text[start:end])
        parts.append(f'<span class="{names}">{piece}</span>' if names else piece)
    return "".join(parts)


def _text(text: str) -> str:
    return escape(one_line(text), quote=False)
