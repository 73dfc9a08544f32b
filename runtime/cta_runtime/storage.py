"""Where caches live, and how files are found, told apart and written."""

import errno
import hashlib
import os
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from cta_resources.errors import CtaError
from cta_resources.names import fold
from cta_resources.wording import tr
from cta_runtime.lookup import look_up

Stamp = tuple[int, int] | None  # a file's size and time of change; None if it is not there

_ALSO_SLASHES = dict.fromkeys(map(ord, "¥￥＼／"), "/")  # Japanese Windows shows a backslash as ¥


def cache_folder(name: str) -> Path:
    """A folder for things that can be made again. It may not exist yet, and may not be writable."""
    home = os.environ.get("CTA_HOME")
    return (Path(home) / "cache" if home else platformdirs.user_cache_path("cta", appauthor=False)) / name


def data_folder(name: str) -> Path:
    """A folder for downloads and settings, which a PC's cleaner should leave alone."""
    home = os.environ.get("CTA_HOME")
    return (Path(home) if home else platformdirs.user_data_path("cta", appauthor=False)) / name


def stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_size, status.st_mtime_ns


def hash_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a path to write, which takes the name `path` only if the block ends well."""
    partial = path.with_name(f".{uuid.uuid4().hex[:12]}.partial{path.suffix}")
    try:
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def writing(out: Path, hint: str = "") -> Iterator[None]:
    """An OSError inside becomes a CtaError that says why `out` cannot be written. `hint` replaces the usual advice."""
    try:
        yield
    except OSError as error:
        fault = _unwritable(out, error)
        raise CtaError(fault.message, hint or fault.hint) from error


def check_writable(out: Path) -> None:
    """For before long work."""
    with writing(out):
        tempfile.TemporaryFile(dir=out.parent).close()
        if out.exists():
            out.open("r+b").close()  # a folder, a read-only file, or one that Windows holds for another program


def _unwritable(out: Path, error: OSError) -> CtaError:
    elsewhere = tr("Choose another name or folder.", "別の名前かフォルダーを指定してください。")
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return CtaError(
            tr(
                f"There is no room on the disk for {out.name}.",
                f"ディスクの空きが足りず、{out.name} を書き出せません。",
            ),
            tr("Free some space, or choose another disk.", "空きを増やすか、別のディスクを指定してください。"),
        )
    if error.errno in (errno.ENOENT, errno.ENOTDIR):
        return CtaError(tr(f"There is no folder {out.parent}.", f"フォルダー {out.parent} がありません。"), elsewhere)
    if isinstance(error, PermissionError) or error.errno == errno.EROFS:
        return CtaError(
            tr(
                f"{out} cannot be written: it or its folder is read-only, or another program has it open.",
                f"{out} に書き込めません。ファイルかフォルダーが読み取り専用か、ほかのアプリで開かれています。",
            ),
            elsewhere,
        )
    return CtaError(
        tr(f"{out} cannot be written ({error.strerror}).", f"{out} に書き込めません（{error.strerror}）。"), elsewhere
    )


def find_file(folder: Path, name: str) -> Path | None:
    """The file that `name` means from `folder`, with either kind of slash and in any letter case or width."""
    return look_up(folder, name, lambda: _search(folder, name) or _search(folder, name.translate(_ALSO_SLASHES)))


def _search(folder: Path, name: str) -> Path | None:
    written = Path(name.replace("\\", "/"))
    found = folder / written.anchor
    try:
        for part in written.parts[1:] if written.anchor else written.parts:
            if (found / part).exists():
                found /= part
            else:
                found = next(entry for entry in sorted(found.iterdir()) if fold(entry.name) == fold(part))
        return found if found.is_file() else None
    except (OSError, ValueError, StopIteration):
        return None
