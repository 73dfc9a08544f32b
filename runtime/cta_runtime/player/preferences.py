"""What the player remembers between lessons. Knows no Qt."""

import json
from contextlib import suppress
from pathlib import Path

from cta_runtime.storage import data_folder, replacing

FORMAT = 1
SUBTITLE_SCALES = (0.75, 1.0, 1.25, 1.5, 2.0)


def load_subtitle_scale() -> float:
    """The usual size if none is stored, or the file is damaged or of a later format."""
    stored = _stored()
    scale = stored.get("subtitle_scale") if stored.get("format") == FORMAT else None
    return next((known for known in SUBTITLE_SCALES if known == scale), 1.0)


def remember_subtitle_scale(scale: float) -> None:
    """Leaves alone the file of a later release. A home that cannot be written is no reason to stop a lesson."""
    if _stored().get("format", FORMAT) == FORMAT:
        with suppress(OSError):
            _path().parent.mkdir(parents=True, exist_ok=True)
            with replacing(_path()) as partial:
                partial.write_text(json.dumps({"format": FORMAT, "subtitle_scale": scale}), encoding="utf-8")


def _path() -> Path:
    return data_folder("player") / "settings.json"


def _stored() -> dict[str, object]:
    with suppress(OSError, ValueError):
        if isinstance(stored := json.loads(_path().read_bytes()), dict):
            return stored
    return {}
