"""Saves a lesson's text in the encoding and with the line ends that it came in."""

import errno
from contextlib import suppress
from pathlib import Path

from cta_resources.errors import CtaError
from cta_resources.textfile import TextFile, decode
from cta_resources.wording import tr
from cta_runtime.saving import write_durably


def save_text(path: Path, file: TextFile) -> TextFile:
    """Gives what was written, which is in UTF-8 if its own encoding cannot hold the text."""
    if not _survives(file, path):
        file = file._replace(encoding="utf_8")
    try:
        write_durably(path, _encoded(file))
    except OSError as error:
        raise _unsaved(path, error) from error
    return file


def _encoded(file: TextFile) -> bytes:
    return file.text.replace("\n", file.line_end).encode(file.encoding, "replace")


def _survives(file: TextFile, path: Path) -> bool:
    """Whether it would be read back the same: Shift_JIS takes `〜` and gives back `～`."""
    with suppress(CtaError):
        return file.encoding.startswith("utf_8") or decode(_encoded(file), path).text == file.text
    return False


def _unsaved(path: Path, error: OSError) -> CtaError:
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        cause = tr("The disk is full.", "ディスクの空きがありません。")
    elif error.errno in (errno.ENOENT, errno.ENOTDIR):
        cause = tr(f"The folder {path.parent} is not there.", f"フォルダー {path.parent} がありません。")
    elif isinstance(error, PermissionError) or error.errno == errno.EROFS:
        cause = tr(
            "The file or its folder is read-only, or another program has it open.",
            "ファイルかフォルダーが読み取り専用か、ほかのアプリで開かれています。",
        )
    else:
        cause = f"({error.strerror})"
    return CtaError(
        tr(f"{path.name} could not be saved. ", f"{path.name} を保存できませんでした。") + cause,
        tr("Your text is still here. You can save it elsewhere.", "書いた内容は残っています。別の場所に保存できます。"),
    )
