"""Opens the Starter from the studio, as a process of its own, so that a class outlasts the studio."""

import sys
from pathlib import Path

from PySide6.QtCore import QProcess


def open_starter(folder: Path | None) -> None:
    QProcess.startDetached(sys.executable, ["-P", "-m", "studio.starter.command", *([str(folder)] if folder else [])])
