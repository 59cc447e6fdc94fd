"""Time from a keystroke to the repaint that shows it, in the whole window, in songs of 60 and 2,000 lines.

    python benchmarks/typing_latency.py [--generating] [LYRICS_FOLDER]

Keys fall due at a fast typist's pace and each is timed from the moment it fell due, so a stall in any timer
or thread counts. `cpu` is the window thread's own time for a key, which other programs cannot inflate.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from itertools import cycle, islice
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from barsmith.app.launch import open_window
from barsmith.engine.song.song import Song
from barsmith.resources import RESOURCES

PACE_S = 0.08
GENERATE = """
import sys
from barsmith.app.cli import main
while not main(["suggest", *sys.argv[1:] * 50]): pass
"""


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


def type_text(editor, text: str) -> np.ndarray:
    """Wall and CPU milliseconds for each key."""
    watch, times = PaintWatch(), []
    editor.viewport().installEventFilter(watch)
    for key in text:
        idle_until(due := time.perf_counter() + PACE_S)
        due, cpu, watch.painted = min(due, time.perf_counter()), time.thread_time(), False
        press(editor, key)
        while not watch.painted:
            QApplication.processEvents()
        times.append((time.perf_counter() - due, time.thread_time() - cpu))
    return 1000 * np.array(times)


@contextmanager
def generating(file: Path) -> Iterator[None]:
    """Keep the line model busy in another process, as the window's own worker is while it suggests."""
    with subprocess.Popen([sys.executable, "-c", GENERATE, file], stdout=subprocess.PIPE) as process:
        try:
            if not process.stdout.readline():
                raise SystemExit("The model did not start.")
            threading.Thread(target=process.stdout.read, daemon=True).start()
            yield
        finally:
            process.kill()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "folder", nargs="?", type=Path, default=RESOURCES / "lyrics", help="holds en/ and zh/"
    )
    parser.add_argument("--generating", action="store_true", help="run `barsmith suggest` all the while")
    parser.add_argument("--keys", type=int, default=200)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["BARSMITH_HOME"] = home
        application = QApplication([])
        window = open_window()
        print(f"platform {application.platformName()}, window {window.width()}x{window.height()}; ms")
        print(f"{'song':16}{'median':>8}{'95th':>8}{'worst':>8}{'cpu 95th':>10}")
        for language in ("en", "zh"):
            files = sorted((options.folder / language).glob("*.txt"))
            lines = [line for file in files for line in file.read_text(encoding="utf-8").splitlines()]
            keys = "\n".join(lines[-options.keys :])[-options.keys :]
            with generating(files[0]) if options.generating else nullcontext():
                for length in (60, 2000):
                    window.session.new(Song.from_text("\n".join(islice(cycle(lines), length))))
                    window.editor.move_caret(length // 2)
                    idle_until(time.perf_counter() + 3)
                    wall, cpu = type_text(window.editor, "\n" + keys).T
                    figures = "".join(f"{np.percentile(wall, rank):8.1f}" for rank in (50, 95, 100))
                    print(f"{f'{language}, {length} lines':16}{figures}{np.percentile(cpu, 95):10.1f}")
        window.close()


if __name__ == "__main__":
    main()
