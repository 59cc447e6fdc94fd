"""Qt counts UTF-16 units and the engine counts code points. Every conversion between the two is here."""

from bisect import bisect_right

from PySide6.QtCore import QRectF
from PySide6.QtGui import QTextBlock, QTextDocument

from ...engine.song.edits import Position


def units(text: str, column: int | None = None) -> int:
    """How many UTF-16 units the first `column` code points of `text` take."""
    part = text[:column]
    return len(part) if part.isascii() else len(part.encode("utf-16-le", "surrogatepass")) // 2


def column(text: str, unit: int) -> int:
    """How many whole code points lie in the first `unit` UTF-16 units of `text`."""
    count = min(unit, len(text))
    while (excess := units(text, count) - unit) > 0:
        count -= (excess + 1) // 2
    return count


def from_qt(page: QTextDocument, offset: int) -> Position:
    block = page.findBlock(offset)
    return Position(block.blockNumber(), column(block.text(), offset - block.position()))


def to_qt(page: QTextDocument, position: Position) -> int:
    block = page.findBlockByNumber(position.line)
    return block.position() + units(block.text(), position.column)


class BlockGeometry:
    """Where a laid-out line's letters are, measured from its block's corner."""

    def __init__(self, block: QTextBlock) -> None:
        self._text = block.text()
        layout = block.layout()
        self._rows = [layout.lineAt(index) for index in range(layout.lineCount())]
        self._starts = [row.textStart() for row in self._rows]
        # Text that an input method is still composing takes room in the layout, but is not in the block.
        self._composing_at = layout.preeditAreaPosition()
        self._composing = units(layout.preeditAreaText())

    def boxes(self, start: int, end: int) -> list[QRectF]:
        """A box for each row that the code points `start:end` touch, with no height, on its baseline."""
        first, last = units(self._text, start), units(self._text, end)
        if self._composing:
            first += self._composing * (first >= self._composing_at)
            last = max(first, last + self._composing * (last > self._composing_at))
        boxes = []
        for row in self._rows[
            max(0, bisect_right(self._starts, first) - 1) : bisect_right(self._starts, last)
        ]:
            low, high = max(first, row.textStart()), min(last, row.textStart() + row.textLength())
            if low < high or low == high == first == last:
                left, right = row.cursorToX(low)[0], row.cursorToX(high)[0]  # type: ignore[index]
                boxes.append(QRectF(min(left, right), row.y() + row.ascent(), abs(right - left), 0))
        return boxes

    def end(self) -> QRectF:
        return self.boxes(len(self._text), len(self._text))[-1]
