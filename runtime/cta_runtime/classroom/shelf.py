"""The lessons that a seat has fetched, each under the hash of its bytes."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from cta_resources.errors import CtaError
from cta_resources.wording import tr

MOST_BYTES = 2 * 2**30


def hash_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


class Shelf:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def find(self, lesson: str) -> Path | None:
        """Only if it is still what its name says."""
        path = self._path(lesson)
        with suppress(OSError):
            if hash_of(path) == lesson:
                os.utime(path)
                return path
        return None

    def fetched(self, lesson: str) -> int:
        """How many bytes have come, in this try and in earlier ones."""
        part = self._part(lesson)
        return part.stat().st_size if part.exists() else 0

    def add(self, lesson: str, piece: bytes) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        with self._part(lesson).open("ab") as file:
            file.write(piece)

    def finish(self, lesson: str) -> Path:
        if hash_of(self._part(lesson)) != lesson:
            self._part(lesson).unlink()
            raise CtaError(
                tr(
                    "The lesson that arrived is not the one the teacher chose: it was altered or damaged.",
                    "届いたレッスンは、先生が選んだものと一致しません。書き換えられたか、壊れています。",
                )
            )
        path = self._part(lesson).replace(self._path(lesson))
        self._make_room()
        return path

    def _make_room(self) -> None:
        total = 0
        with suppress(OSError):
            for path in sorted(self._folder.iterdir(), key=os.path.getmtime, reverse=True):
                total += path.stat().st_size
                if total > MOST_BYTES:
                    path.unlink()

    def _path(self, lesson: str) -> Path:
        return self._folder / f"{lesson}.ctapack"

    def _part(self, lesson: str) -> Path:
        return self._folder / f"{lesson}.part"
