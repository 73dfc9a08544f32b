"""What `cta-studio` does once Qt has started."""

import signal
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from cta_runtime.production import favour_the_interface
from cta_runtime.sweeping import Sweeper
from studio.shell.faults import FaultGuard
from studio.shell.style import prepare_application
from studio.shell.window import StudioWindow


def run_studio(path: Path | None) -> int:
    """Gives the exit status. Ctrl+C and SIGTERM ask nothing, and leave unsaved work to come back next time."""
    favour_the_interface()
    prepare_application()
    window = StudioWindow()
    guard = FaultGuard(window)
    Sweeper(window)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda received, _frame: QTimer.singleShot(0, lambda: QApplication.exit(128 + received)))
    heartbeat = QTimer(window)
    heartbeat.timeout.connect(lambda: None)  # Python notices a signal only when it runs
    heartbeat.start(250)
    window.show()
    QTimer.singleShot(0, lambda: window.begin(path))
    status = QApplication.exec()
    window.shut_down(keep_journals=True)
    guard.remove()
    return status
