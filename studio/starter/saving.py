"""Writes the files that the teacher asks for."""

from pathlib import Path

from cta_resources.errors import CtaError
from cta_resources.wording import tr
from studio.shell.saving import write_durably


def save(path: Path, data: bytes) -> None:
    try:
        write_durably(path, data)
    except OSError as error:
        raise CtaError(
            tr(f"{path} cannot be written ({error.strerror}).", f"{path} に書き込めません（{error.strerror}）。"),
            tr("Close it if it is open, or choose another place.", "開いていれば閉じるか、別の場所を選んでください。"),
        ) from error
