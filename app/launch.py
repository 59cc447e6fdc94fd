"""Starts the window."""

import os
import signal
import sys
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication

from .features import plug_in
from .settings import load_settings
from .system import CHINESE_FONT, PORTAUDIO, advice, missing, reach_fcitx
from .view import wear_theme
from .window import MainWindow


def open_window(file: Path | None = None) -> MainWindow:
    """The whole program's window, with every feature plugged in and a song open."""
    settings = load_settings()
    wear_theme(settings)  # Before there are widgets to restyle.
    window = MainWindow(settings)
    plug_in(window)
    window.files.start(file)
    window.show()
    return window


def name_what_is_missing(window: MainWindow) -> None:
    """Writing works without these, so they are only mentioned."""
    needs = missing([PORTAUDIO])
    if sys.platform == "linux" and not QFontDatabase.families(QFontDatabase.WritingSystem.SimplifiedChinese):
        needs.append(CHINESE_FONT)
    if needs:
        print(text := advice(needs, "Barsmith"), file=sys.stderr)
        if window.notice.isHidden():
            window.notify(text)


def launch(file: Path | None) -> int:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would ignore Ctrl+C; the draft covers a kill.
    reach_fcitx(os.environ)
    application = QApplication(sys.argv[:1])
    application.setApplicationName("Barsmith")
    window = open_window(file)
    QTimer.singleShot(500, window, lambda: name_what_is_missing(window))
    status = application.exec()
    window.deleteLater()
    return status
