"""Hands freed memory back to the system."""

import ctypes
import platform

from PySide6.QtCore import QObject, QTimer

_EVERY = 3000  # milliseconds


def keep_trim(owner: QObject) -> None:
    """glibc keeps what is freed in the middle of its heap, where a software driver leaves tens of megabytes."""
    if platform.libc_ver()[0] == "glibc":
        timer = QTimer(owner, interval=_EVERY)
        timer.timeout.connect(lambda: ctypes.CDLL(None).malloc_trim(0))
        timer.start()
