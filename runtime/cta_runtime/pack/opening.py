"""Checks a pack, and unpacks it into a folder of the cache from which no name leads out."""

import atexit
import hashlib
import shutil
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from cta_runtime.caching import caching
from cta_runtime.lookup import seal
from cta_runtime.pack.archive import Archive, opened
from cta_runtime.pack.manifest import folder_of
from cta_runtime.storage import cache_folder

_KEPT_SECONDS = 30 * 24 * 3600  # since a pack was last opened


def unpack(path: Path) -> tuple[Path, Path]:
    """The folder, and the script in it."""
    with opened(path) as archive:
        archive.verify()
        try:
            root = _unpack(archive, cache_folder("packs"))
        except OSError:  # a student's account may have no cache
            atexit.register(shutil.rmtree, temporary := tempfile.mkdtemp(prefix="cta-pack-"), ignore_errors=True)
            root = _unpack(archive, Path(temporary))
    manifest = archive.manifest
    for folder in set(map(folder_of, manifest.hashes)):
        seal({root / folder: {name: root / member for name, member in manifest.names.get(folder, {}).items()}})
    return root, root / manifest.lesson


def _unpack(archive: Archive, home: Path) -> Path:
    root = home.resolve() / archive.identity[:32]
    for member, digest in archive.manifest.hashes.items():
        if not _is_there(root / member, digest):
            with caching(root / member) as partial, partial.open("wb") as file:
                file.writelines(archive.pieces(member))
    with suppress(OSError):
        root.touch()
        for other in home.iterdir():
            if time.time() - other.stat().st_mtime > _KEPT_SECONDS:
                shutil.rmtree(other)
    return root


def _is_there(path: Path, digest: str) -> bool:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest() == digest
    except OSError:
        return False
