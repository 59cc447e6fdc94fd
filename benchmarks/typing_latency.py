"""Time from a keystroke to the repaint that shows it, while the line model is generating.

    python benchmarks/typing_latency.py [--keys N] [--idle] [LYRICS_FOLDER]

It types into the whole window, in songs of 60 and 2,000 lines, with the Lines tab showing for half the keys
and the Rhymes tab for the rest. Keys fall due at a fast typist's uneven pace and each is timed from the
moment it fell due, so a stall in any timer or thread counts. `cpu` is the window thread's own time.

Left alone, the model stops at each key and waits for a pause. Here it is set going again after every key and
every answer, and `busy` is the share of keys that found it at work.
"""

import argparse
import os
import random
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from barsmith.app.launch import open_window
from barsmith.app.lines import Lines
from barsmith.engine.song.song import Song
from barsmith.resources import RESOURCES

USUAL_GAP_S, GAP_SPREAD = 0.11, 0.6  # log-normal, so one gap in five outlasts the Rhymes panel's pause


class Model:
    """Keeps the window's own line model at work."""

    def __init__(self, window) -> None:
        self.lines, self.worker = window.findChild(Lines), window.model_worker
        self.offered = 0
        self.lines.settled.connect(self.carry_on)

    def carry_on(self) -> None:
        self.offered = self.lines.panel.list.count()
        QTimer.singleShot(0, self.ask)

    def ask(self) -> None:
        self.lines.ask(afresh=True)

    def warm_up(self) -> None:
        """Wait for a whole answer, so that loading is over."""
        loop = QEventLoop()
        self.lines.settled.connect(loop.quit)
        self.ask()
        loop.exec()
        if not self.offered:
            raise SystemExit("The line model gave no lines.")


class PaintWatch(QObject):
    painted = False

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        self.painted |= event.type() == QEvent.Type.Paint
        return False


def press(editor, key: str) -> None:
    if key == "\n":
        QTest.keyClick(editor, Qt.Key.Key_Return)
    elif key.isascii():
        QTest.keyClicks(editor, key)
    else:
        commit = QInputMethodEvent()
        commit.setCommitString(key)
        QApplication.sendEvent(editor, commit)


def idle_until(moment: float) -> None:
    loop = QEventLoop()
    timer = QTimer(singleShot=True, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(loop.quit)
    timer.start(max(0, int((moment - time.perf_counter()) * 1000)))
    loop.exec()


def type_text(window, text: str, model: Model | None) -> np.ndarray:
    """For each key: wall and CPU milliseconds, and whether the model was at work."""
    watch, pace, rows = PaintWatch(), random.Random(0), []
    window.editor.viewport().installEventFilter(watch)
    for count, key in enumerate(text):
        window.side_tabs.setCurrentIndex(2 * count // len(text))
        if model:
            model.ask()
        idle_until(due := time.perf_counter() + USUAL_GAP_S * pace.lognormvariate(0, GAP_SPREAD))
        due, cpu, watch.painted = min(due, time.perf_counter()), time.thread_time(), False
        busy = bool(model) and bool(model.worker.jobs)
        press(window.editor, key)
        while not watch.painted:
            QApplication.processEvents()
        rows.append((1000 * (time.perf_counter() - due), 1000 * (time.thread_time() - cpu), busy))
    return np.array(rows)


def measure(window, folder: Path, keys: int, model: Model | None) -> None:
    print(f"{'song':16}{'median':>8}{'95th':>8}{'worst':>8}{'cpu 95th':>10}{'busy':>7}")
    for language in ("en", "zh"):
        files = sorted((folder / language).glob("*.txt"))
        lines = [line for file in files for line in file.read_text(encoding="utf-8").splitlines()]
        text = "\n".join(lines[-keys:])[-keys:]
        for length in (60, 2000):
            window.session.new(Song.from_text("\n".join(islice(cycle(lines), length))))
            window.editor.move_caret(length // 2)
            window.side_tabs.setCurrentIndex(1)
            idle_until(time.perf_counter() + 1)
            if model:
                model.warm_up()
            wall, cpu, busy = type_text(window, "\n" + text, model).T
            figures = "".join(f"{np.percentile(wall, rank):8.1f}" for rank in (50, 95, 100))
            name = f"{language}, {length} lines"
            print(f"{name:16}{figures}{np.percentile(cpu, 95):10.1f}{busy.mean():7.0%}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "folder", nargs="?", type=Path, default=RESOURCES / "lyrics", help="holds en/ and zh/"
    )
    parser.add_argument("--idle", action="store_true", help="leave the line model off")
    parser.add_argument("--keys", type=int, default=100, help="for each song")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["BARSMITH_HOME"] = home
        application = QApplication([])
        window = open_window()
        window.change_settings(suggest_while_typing=not options.idle)
        print(f"platform {application.platformName()}, window {window.width()}x{window.height()}; ms")
        try:
            model = None if options.idle else Model(window)
            measure(window, options.folder, options.keys, model)
        finally:
            window.close()


if __name__ == "__main__":
    main()
