"""What all charts do: zoom, answer the pointer and the keys, say why they are empty, and export."""

import html
from collections.abc import Iterable, Sequence

from PySide6.QtCore import QEvent, QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QToolTip

from .ink import Ink, Spot, faded

Table = Iterable[Sequence[object]]

_ZOOM_KEYS = {Qt.Key.Key_Plus: 1.25, Qt.Key.Key_Equal: 1.25, Qt.Key.Key_Minus: 0.8}
_STEP_KEYS = {Qt.Key.Key_Right: 1, Qt.Key.Key_Left: -1}


def as_tip(text: str) -> str:
    """Qt would take a lyric that looks like HTML for HTML."""
    return f"<p style='white-space:pre'>{html.escape(text)}</p>"


class Chart(QAbstractScrollArea):
    went = Signal(object)  # a Place

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name, self.message, self.zoom = name, "", 1.0
        self.spots: list[Spot] = []
        self.lit: Spot | None = None
        self._pressed: QPointF | None = None
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setMouseTracking(True)

    def draw(self, ink: Ink, size: QSizeF) -> None:
        """The chart as it is zoomed and scrolled, in the viewport."""
        raise NotImplementedError

    def table(self) -> Table:
        """What is drawn, as rows under a header."""
        raise NotImplementedError

    def zoom_by(self, factor: float, anchor: QPointF | None = None) -> None:
        raise NotImplementedError

    def fit(self) -> None:
        self.zoom_by(1 / self.zoom)

    def whole_size(self) -> QSizeF:
        """The size of an exported picture."""
        return QSizeF(self.viewport().size())

    def draw_whole(self, ink: Ink, size: QSizeF) -> None:
        self.draw(ink, size)

    def redraw(self, message: str = "") -> None:
        """After the data has changed. A `message` is shown in place of the chart."""
        self.message, self.lit = message, None
        self.setAccessibleDescription(message)
        self.viewport().update()

    def spot_at(self, point: QPointF) -> Spot | None:
        return next((spot for spot in reversed(self.spots) if spot.shape.contains(point)), None)

    def paint(self, ink: Ink, size: QSizeF) -> None:
        self.draw(ink, size)
        self.spots = ink.spots

    def paint_lit(self, ink: Ink, spot: Spot) -> None:
        ink.fill(spot.shape, faded(ink.theme.colour("accent"), 0.13))
        ink.stroke(spot.shape, faded(ink.theme.colour("accent"), 0.7))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            ink, box = Ink(painter, self.font()), QRectF(self.viewport().rect())
            painter.fillRect(box, ink.theme.colour("paper"))
            if self.message:
                self.spots, margin = [], max(20, (box.width() - 460) / 2)
                painter.setPen(ink.theme.colour("muted"))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(box.adjusted(margin, 0, -margin, 0), flags, self.message)
                return
            self.paint(ink, box.size())
            painter.resetTransform()
            painter.setClipping(False)
            if self.lit:
                self.paint_lit(ink, self.lit)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self.light(None)
        return super().viewportEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.light(None if self.message else self.spot_at(event.position()), event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = event.position() if event.button() == Qt.MouseButton.LeftButton else None

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, None
        if pressed is not None and (event.position() - pressed).manhattanLength() < 5 and not self.message:
            self._follow(self.spot_at(event.position()))

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_by(1.0015 ** event.angleDelta().y(), event.position())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Left and Right step through what can be clicked, and Enter clicks it."""
        key, links = Qt.Key(event.key()), [spot for spot in self.spots if spot.place]
        if key in _ZOOM_KEYS:
            self.zoom_by(_ZOOM_KEYS[key])
        elif key == Qt.Key.Key_0:
            self.fit()
        elif key in _STEP_KEYS and links:
            spot = links[(links.index(self.lit) + _STEP_KEYS[key]) % len(links) if self.lit in links else 0]
            self.light(spot, spot.shape.boundingRect().center())
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._follow(self.lit)
        else:
            super().keyPressEvent(event)

    def light(self, spot: Spot | None, at: QPointF | None = None) -> None:
        if spot == self.lit:
            return
        self.lit, viewport = spot, self.viewport()
        viewport.setCursor(
            Qt.CursorShape.PointingHandCursor if spot and spot.place else Qt.CursorShape.ArrowCursor
        )
        viewport.update()
        if spot and spot.tip and at is not None:
            self.setAccessibleDescription(spot.tip)
            QToolTip.showText(viewport.mapToGlobal(at.toPoint()), as_tip(spot.tip), viewport)
        else:
            QToolTip.hideText()

    def _follow(self, spot: Spot | None) -> None:
        if spot and spot.place:
            self.light(None)
            self.went.emit(spot.place)


class Sheet(Chart):
    """A chart that is as wide as its window and scrolls down. Ctrl and the wheel zoom it."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._height = 0.0
        self.verticalScrollBar().setSingleStep(24)

    def draw_sheet(self, ink: Ink, width: float) -> float:
        """Draw what `ink.shows`, and return the whole sheet's height."""
        raise NotImplementedError

    def draw(self, ink: Ink, size: QSizeF) -> None:
        bar = self.verticalScrollBar()
        ink.painter.translate(0, -bar.value())
        ink.painter.scale(self.zoom, self.zoom)
        ink.band = bar.value() / self.zoom, (bar.value() + size.height()) / self.zoom
        self._height = self.draw_sheet(ink, size.width() / self.zoom) * self.zoom
        bar.setPageStep(round(size.height()))
        bar.setRange(0, max(0, round(self._height - size.height())))

    def whole_size(self) -> QSizeF:
        self.viewport().grab()  # Drawing is what measures it.
        return QSizeF(self.viewport().width(), self._height)

    def draw_whole(self, ink: Ink, size: QSizeF) -> None:
        ink.painter.scale(self.zoom, self.zoom)
        self.draw_sheet(ink, size.width() / self.zoom)

    def redraw(self, message: str = "") -> None:
        super().redraw(message)
        if message:
            self.verticalScrollBar().setRange(0, 0)

    def scroll_to(self, top: float = 0) -> None:
        bar, value = self.verticalScrollBar(), max(0, round(top * self.zoom))
        bar.setMaximum(max(bar.maximum(), value))
        bar.setValue(value)

    def zoom_by(self, factor: float, anchor: QPointF | None = None) -> None:
        top = self.verticalScrollBar().value() / self.zoom
        self.zoom = min(max(self.zoom * factor, 0.4), 3)
        self.scroll_to(top)
        self.redraw(self.message)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self.light(None)
        self.viewport().update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        zooming = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        (Chart if zooming else QAbstractScrollArea).wheelEvent(self, event)
