"""The controls that shape a request for lines."""

from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QButtonGroup,
    QComboBox,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QSpinBox,
    QToolButton,
    QWidget,
)

from ...engine.model.request import MAX_DEPTH, MAX_HINT, MAX_SYLLABLES, MIN_SYLLABLES, Request
from ...engine.model.sequence import Frequency
from ...engine.song.song import Line
from ..panels import named, quiet_button

SCHEMES = ("AABB", "ABAB", "AAAA", "XAXA", "ABBA", "AABBCCDD")
_FREQUENCIES: tuple[Frequency | None, ...] = (None, "slow", "medium", "fast")


class Choice(QComboBox):
    """A drop-down of labelled values that never grows wider than its place."""

    def __init__(self, name: str, options: Iterable[tuple[str, Any]] = ()) -> None:
        super().__init__(minimumContentsLength=6)
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._values: list[Any] = []
        self.offer(options)

    @property
    def value(self) -> Any:
        return self._values[self.currentIndex()] if self._values else None

    def offer(self, options: Iterable[tuple[str, Any]]) -> None:
        """Replace the options, keeping the chosen value if it is still among them."""
        chosen, labelled = self.value, list(options)
        self._values = [value for _, value in labelled]
        self.clear()
        self.addItems([label for label, _ in labelled])
        self.choose(chosen)

    def choose(self, value: Any) -> None:
        self.setCurrentIndex(self._values.index(value) if value in self._values else 0)


class LineControls(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.task = Choice(self.tr("What to write"), self._tasks())
        self.frequency = QButtonGroup(self)
        self.syllables = named(QSpinBox(), self.tr("Syllables"))
        self.syllables.setSpecialValueText(self.tr("Auto"))
        self.syllables.setRange(MIN_SYLLABLES - 1, MAX_SYLLABLES)
        self.rhyme_depth = named(QSpinBox(minimum=1, maximum=MAX_DEPTH), self.tr("Rhyme depth"))
        self.rhyme_depth.setToolTip(
            self.tr("How many of the last vowels must match: 2 is a double rhyme, or 双押")
        )
        self.rhyme_with = Choice(self.tr("Line to rhyme with"))
        self.topic = named(QLineEdit(maxLength=MAX_HINT, clearButtonEnabled=True), self.tr("Topic"))
        self.word = named(QLineEdit(maxLength=MAX_HINT, clearButtonEnabled=True), self.tr("Required word"))
        self.stress_of = Choice(self.tr("Line whose stresses to follow"))
        orders = [(self.tr("Rhyme first"), "rhyme-first"), (self.tr("Right to left"), "right-to-left")]
        self.order = Choice(self.tr("Writing order"), [(self.tr("The model's best"), None), *orders])
        self.model = Choice(self.tr("Line model"))
        self.more = quiet_button(self.tr("More options"), self.tr("Show or hide more options"))
        self.more.setCheckable(True)
        self._lay_out()
        for choice in (self.task, self.rhyme_with, self.stress_of, self.order):
            choice.activated.connect(self.changed)
        for signal in (self.syllables.valueChanged, self.rhyme_depth.valueChanged, self.frequency.idClicked):
            signal.connect(self.changed)
        for field in (self.topic, self.word):
            field.textChanged.connect(self.changed)

    def wishes(self) -> Request:
        return Request(
            rhyme_with=self.rhyme_with.value,
            stress_of=self.stress_of.value,
            frequency=_FREQUENCIES[self.frequency.checkedId()],
            syllables=self.syllables.value() if self.syllables.value() >= MIN_SYLLABLES else None,
            depth=self.rhyme_depth.value(),
            topic=self.topic.text().strip(),
            word=self.word.text().strip(),
            order=self.order.value,
        )

    def offer_lines(self, lines: list[Line], usual: Line | None) -> None:
        """List the nearby `lines`. The `usual` one is rhymed with unless the writer picks another."""
        options = [(_end_of(line.text), line) for line in lines]
        automatic = self.tr("Auto: {0}").format(_end_of(usual.text, 18)) if usual else self.tr("Auto")
        self.rhyme_with.offer([(automatic, None), *options])
        self.stress_of.offer([(self.tr("Any"), None), *options])

    def _tasks(self) -> list[tuple[str, str | None]]:
        return [
            (self.tr("What comes next"), None),
            (self.tr("A new line"), "next"),
            (self.tr("The rest of this line"), "finish"),
            (self.tr("A lead-up to these words"), "lead-up"),
            (self.tr("Another line for this one"), "replace"),
            *((self.tr("A whole verse: {0}").format(scheme), scheme) for scheme in SCHEMES),
        ]

    def _frequencies(self) -> QHBoxLayout:
        row = QHBoxLayout()
        row.setSpacing(2)
        for label, frequency, tip in (
            (self.tr("Match"), None, self.tr("As many syllables as the line it rhymes with")),
            (self.tr("Slow"), "slow", self.tr("Under two syllables to a beat")),
            (self.tr("Medium"), "medium", self.tr("About three syllables to a beat")),
            (self.tr("Fast"), "fast", self.tr("Nearly four syllables to a beat")),
        ):
            button = named(QToolButton(), self.tr("Beat frequency: {0}").format(label))
            button.setText(label)
            button.setToolTip(tip)
            button.setCheckable(True)
            button.setChecked(frequency is None)
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            self.frequency.addButton(button, _FREQUENCIES.index(frequency))
            row.addWidget(button)
        row.addStretch()
        return row

    def _lay_out(self) -> None:
        form = QFormLayout(self, verticalSpacing=6)
        form.setContentsMargins(0, 0, 0, 0)
        form.addRow(self.task)
        form.addRow(self._frequencies())
        form.addRow(self.tr("Syllables"), self.syllables)
        form.addRow(self.tr("Rhyme depth"), self.rhyme_depth)
        form.addRow(self.tr("Rhyme with"), self.rhyme_with)
        form.addRow(self.tr("Topic"), self.topic)
        for label, field in (
            (self.tr("Must have"), self.word),
            (self.tr("Stresses of"), self.stress_of),
            (self.tr("Order"), self.order),
            (self.tr("Model"), self.model),
        ):
            form.addRow(label, field)
            form.setRowVisible(field, False)
            self.more.toggled.connect(lambda shown, field=field: form.setRowVisible(field, shown))


def _end_of(text: str, length: int = 26) -> str:
    """A line is known by its rhyme, so it is the start that gives way."""
    text = text.strip()
    return text if len(text) <= length else "…" + text[-length:].split(" ", 1)[-1]
