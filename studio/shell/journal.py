"""Copies of unsaved work, which outlive a crash."""

import codecs
import json
import time
import uuid
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QLockFile

from cta_resources.textfile import TextFile
from cta_runtime.saving import write_durably
from cta_runtime.storage import data_folder

FORMAT = 1


class Draft(NamedTuple):
    text: str
    name: str  # shown while there is no path
    path: Path | None
    saved: TextFile  # what the file held when it was last read or written


class Journal:
    """The draft of one lesson. Whoever holds its lock owns it, and the system frees the lock of a dead process."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or journal_folder() / f"{time.time_ns()}-{uuid.uuid4().hex[:8]}.json"
        self._lock = QLockFile(str(self.path.with_suffix(".lock")))
        # So the system's own lock decides, and not a process number, which may have been given out again.
        self._lock.setStaleLockTime(1)

    def claim(self) -> bool:
        return self._lock.isLocked() or self._lock.tryLock(0)

    def write(self, draft: Draft) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.claim()
        record = {"format": FORMAT, "name": draft.name, "path": draft.path and str(draft.path), "text": draft.text}
        write_durably(self.path, json.dumps(record | {"saved": draft.saved._asdict()}).encode())

    def read(self) -> Draft | None:
        """None if it is damaged, or from a later release."""
        with suppress(OSError, ValueError, LookupError, TypeError):
            record = json.loads(self.path.read_bytes())
            saved, path = TextFile(**record["saved"]), record["path"]
            codecs.lookup(saved.encoding)
            if record["format"] == FORMAT and all(isinstance(one, str) for one in (record["text"], *saved)):
                return Draft(record["text"], str(record["name"]), Path(path) if path else None, saved)
        return None

    def set_aside(self) -> Path:
        """For one that cannot be read: it is kept, but not offered again."""
        kept = self.path
        with suppress(OSError):
            kept = self.path.replace(self.path.with_suffix(".txt"))
        self.release()
        return kept

    def discard(self) -> None:
        with suppress(OSError):
            self.path.unlink()
        self.release()

    def release(self) -> None:
        self._lock.unlock()


def journal_folder() -> Path:
    return data_folder("studio") / "recovery"


def abandoned_journals() -> Iterator[Journal]:
    """Those of studios that are no longer running, oldest first, each now claimed."""
    for path in sorted(journal_folder().glob("[!.]*.json")):
        journal = Journal(path)
        if journal.claim() and path.exists():
            yield journal
