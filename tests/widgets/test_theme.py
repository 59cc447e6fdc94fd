from typing import get_args

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from barsmith.engine.phonetics.vowels import FinalScheme
from barsmith.widgets.editor.markup import LIT
from barsmith.widgets.editor.swatch import draw_swatch, swatch_keys
from barsmith.widgets.theme import Theme, load_theme, theme_names


def luminance(colour):
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour.getRgbF()[:3]]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(a, b):
    """As WCAG defines it: 4.5 is enough for text, and 3 for large text and marks."""
    low, high = sorted([luminance(a), luminance(b)])
    return (high + 0.05) / (low + 0.05)


def over(top, under):
    pairs = zip(top.getRgbF()[:3], under.getRgbF()[:3], strict=True)
    return QColor.fromRgbF(*(top.alphaF() * a + (1 - top.alphaF()) * b for a, b in pairs))


@pytest.mark.parametrize("name", theme_names())
def test_every_theme_has_every_role_and_is_legible(name):
    theme = load_theme(name)
    colour = theme.colour
    assert theme.roles.keys() == load_theme("light").roles.keys()
    for ground in ("paper", "panel", "raised", "notice"):
        assert min(contrast(colour(text), colour(ground)) for text in ("ink", "muted", "danger")) >= 4.5
        assert contrast(colour("faint"), colour(ground)) >= 3
    assert min(contrast(colour("ink"), colour(ground)) for ground in ("selection", "playing")) >= 4.5
    for key in range(len(theme.hues)):
        assert contrast(theme.hue(key), colour("paper")) >= 3
        assert contrast(colour("ink"), over(theme.hue(key, LIT * theme.tint), colour("paper"))) >= 4.5


@pytest.mark.parametrize("scheme", get_args(FinalScheme))
def test_every_vowel_has_a_mark_of_its_own_even_in_one_hue(qapp, scheme):
    grey, drawn = Theme("grey", False, 0.2, ["black"], {}), set()
    for key in swatch_keys(scheme).values():
        image = QImage(50, 40, QImage.Format.Format_RGB32)
        image.fill("white")
        with QPainter(image) as painter:
            draw_swatch(painter, QRectF(4, 4, 40, 26), key, grey)
        drawn.add(bytes(image.constBits()))
    assert len(drawn) == len(swatch_keys(scheme))
