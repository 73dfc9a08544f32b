"""Hands freed memory back to the system."""

import ctypes
import platform

from PySide6.QtCore import QObject, QTimer

_EVERY = 1000  # milliseconds
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
_OWN_MAPPING = 1_000_000  # bytes from which a block stays out of the heap
_SPARE = 16_000_000  # bytes kept at the top of the heap, which the driver wants again for each frame


def keep_trim(owner: QObject) -> None:
    """glibc keeps what is freed in the middle of its heap, where a software driver leaves tens of megabytes."""
    if platform.libc_ver()[0] == "glibc":
        libc, timer = ctypes.CDLL(None), QTimer(owner, interval=_EVERY)
        libc.mallopt(_M_MMAP_THRESHOLD, _OWN_MAPPING)
        libc.mallopt(_M_TRIM_THRESHOLD, _SPARE)
        timer.timeout.connect(lambda: libc.malloc_trim(0))
        timer.start()
