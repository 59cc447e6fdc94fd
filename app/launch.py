"""Starts the window."""

import signal
import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication

from .features import plug_in
from .settings import load_settings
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


def launch(file: Path | None) -> int:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would ignore Ctrl+C; the draft covers a kill.
    application = QApplication(sys.argv[:1])
    application.setApplicationName("Barsmith")
    window = open_window(file)
    status = application.exec()
    window.deleteLater()
    return status
