"""The mark of a rhyme or vowel: a hue, and a shape that tells it from the others without the hue."""

import math
from collections.abc import Mapping
from functools import cache
from itertools import product

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from ...engine.phonetics.syllable import Language
from ...engine.phonetics.vowels import FinalScheme, vowel_classes
from ..theme import Theme

_DASHES = {"solid": (), "dots": (0.01, 2.2), "dashes": (3.0, 3.0), "dash-dot": (4.5, 2.4, 0.01, 2.4)}
_STROKES = ("solid", "dots", "wave", "dashes", "double", "comb", "dash-dot", "zigzag")
_Pen = Qt.PenStyle
_ROUND, _SQUARE = 1 / 5, 0.0
_FRAMES = (  # corners and outline
    (_ROUND, _Pen.NoPen),
    (_ROUND, _Pen.SolidLine),
    (_SQUARE, _Pen.NoPen),
    (_SQUARE, _Pen.SolidLine),
    (_SQUARE, _Pen.DashLine),
    (_SQUARE, _Pen.DotLine),
    (_ROUND, _Pen.DashLine),
)
_SHAPES = tuple(product(_FRAMES, _STROKES))


@cache
def swatch_keys(scheme: FinalScheme) -> Mapping[str, int]:
    """Each vowel class's mark, for good. English has round shapes, and Mandarin starts at the square."""
    starts: dict[Language, int] = {"en": 0, "zh": 2 * len(_STROKES)}
    return {
        vowel.name: key
        for language, start in starts.items()
        for key, vowel in enumerate(vowel_classes(language, scheme), start)
    }


def draw_swatch(painter: QPainter, box: QRectF, key: int, theme: Theme, emphasis: float = 1.0) -> None:
    """Tint `box` and stroke its foot. An `emphasis` under 1 fades the mark, and one over 1 lights it."""
    (corner, outline), stroke = _SHAPES[key % len(_SHAPES)]
    painter.setPen(QPen(theme.hue(key, 0.55 * emphasis), 1, outline))
    painter.setBrush(theme.hue(key, theme.tint * emphasis))
    painter.drawRoundedRect(box, corner * box.height(), corner * box.height())
    pen = QPen(theme.hue(key, emphasis), max(1.2, box.height() / 16), c=Qt.PenCapStyle.RoundCap)
    _draw_stroke(painter, pen, stroke, box.left() + 2, box.right() - 2, box.bottom() + 1.6 * pen.widthF())


def _draw_stroke(painter: QPainter, pen: QPen, stroke: str, left: float, right: float, y: float) -> None:
    unit = pen.widthF()
    if stroke not in _DASHES:
        pen.setWidthF(0.7 * unit)
    elif _DASHES[stroke]:
        pen.setDashPattern(_DASHES[stroke])
    painter.setPen(pen)
    if stroke in _DASHES:
        painter.drawLine(QPointF(left, y), QPointF(right, y))
    elif stroke == "double":
        for level in (y - 0.5 * unit, y + unit):
            painter.drawLine(QPointF(left, level), QPointF(right, level))
    elif stroke == "comb":
        for x in _steps(left, right, 2.2 * unit):
            painter.drawLine(QPointF(x, y - 0.6 * unit), QPointF(x, y + 1.2 * unit))
    else:  # A zigzag is a wave sampled only at its peaks.
        step, turn = (1.4 * unit, math.pi) if stroke == "zigzag" else (0.9 * unit, math.pi / 4)
        points = enumerate(_steps(left, right, step))
        painter.drawPolyline([QPointF(x, y + unit * (0.3 + 0.7 * math.cos(i * turn))) for i, x in points])


def _steps(left: float, right: float, step: float) -> list[float]:
    count = max(1, round((right - left) / step))
    return [left + (right - left) * index / count for index in range(count + 1)]
