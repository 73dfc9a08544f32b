"""Writes a user's file so that a crash or a power cut leaves either the old one or the new."""

import errno
import os
import shutil
import stat
from contextlib import suppress
from pathlib import Path

from cta_runtime.storage import replacing, writing


def save_file(path: Path, data: bytes) -> None:
    with writing(path):
        write_durably(path, data)


def write_durably(path: Path, data: bytes) -> None:
    """For a caller that has its own words for an OSError."""
    target = Path(os.path.realpath(path))  # a link stays a link
    is_there = target.exists()
    # Renaming over a file takes no notice of its being read-only.
    if is_there and not (os.access(target, os.W_OK) and target.stat().st_mode & (stat.S_IWUSR | stat.S_IWGRP)):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    with replacing(target) as partial, partial.open("wb") as file:
        if is_there:
            _copy_permissions(target, partial)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    with suppress(OSError):  # Windows cannot open a folder
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _copy_permissions(old: Path, new: Path) -> None:
    """As far as the disk has any: a USB stick refuses."""
    if hasattr(os, "chown"):
        for owner in (-1, old.stat().st_uid):
            with suppress(OSError):
                os.chown(new, owner, old.stat().st_gid)
    with suppress(OSError):
        shutil.copymode(old, new)
