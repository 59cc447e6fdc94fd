"""What a typed line is: sung words, a heading, a note or a blank."""

import re
from typing import Literal

LineKind = Literal["sung", "heading", "note", "blank"]

_HEADING = re.compile(r"(?:\[[^\[\]]*\]|【[^【】]*】|［[^［］]*］)[:：]?")


def kind_of(text: str) -> LineKind:
    """`[Verse 1]` or `【副歌】` alone on a line is a heading, and `# ...` is a note."""
    text = text.strip()
    if not text:
        return "blank"
    if text[0] in "#＃" and not text[1:2].isdigit():  # "#1 with a bullet" is sung.
        return "note"
    return "heading" if _HEADING.fullmatch(text) else "sung"
