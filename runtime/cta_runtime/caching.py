"""Writes a file of the cache, whatever damage stands in its way."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cta_runtime.storage import cache_folder, replacing


@contextmanager
def caching(path: Path) -> Iterator[Path]:
    """As `replacing`, and it makes the folders. Only inside the cache does it remove anything."""
    root = cache_folder("").resolve()
    for place in (path, *path.parents):
        if root not in place.resolve().parents:
            break
        if place == path and place.is_dir():
            shutil.rmtree(place)
        elif place != path and place.is_file():
            place.unlink(missing_ok=True)
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as partial:
        yield partial
