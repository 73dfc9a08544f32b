"""Fetches a Piper voice, and checks it against the collection's own index."""

import hashlib
import json
import os
import queue
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

from cta_resources.errors import CtaError
from cta_resources.names import nearest
from cta_resources.wording import tr
from cta_runtime.speech.catalogue import model_path, settings_path
from cta_runtime.storage import replacing

Progress = Callable[[str, int, int], None]  # the voice's name, bytes done, bytes in all

INDEX_TIMEOUT = 5.0  # seconds; short, because this is how being offline is found out
STALL_TIMEOUT = 30.0


def download_voice(name: str, on_download: Progress | None = None) -> None:
    """Leaves the whole voice in the voices folder, or raises CtaError and leaves no part of it."""
    try:
        files = _files_of(name)
        model_path(name).parent.mkdir(parents=True, exist_ok=True)
        _clear_leftovers(model_path(name).parent)
        with replacing(model_path(name)) as model, replacing(settings_path(name)) as settings:
            _fetch(name, *files[".json"], settings, None)
            _fetch(name, *files[".onnx"], model, on_download)
    except OSError as error:
        raise CtaError(
            tr(
                f"The voice {name} could not be saved in {model_path(name).parent} ({error.strerror}).",
                f"音声 {name} を {model_path(name).parent} に保存できません（{error.strerror}）。",
            ),
            tr(
                "Check that the disk has room and can be written to.",
                "ディスクの空きと書き込み権限を確認してください。",
            ),
        ) from error


def _files_of(name: str) -> dict[str, tuple[str, int, str]]:
    """For each kind of file: its path in the collection, its size and its digest."""
    try:
        index: dict[str, Any] = json.loads(b"".join(_chunks(name, "voices.json", INDEX_TIMEOUT)))
        if name not in index or Path(name).name != name:
            raise unknown_voice(name, list(index))
        listed = {Path(path).suffix: (path, facts) for path, facts in index[name]["files"].items()}
        return {
            kind: (listed[kind][0], int(listed[kind][1]["size_bytes"]), listed[kind][1]["md5_digest"])
            for kind in (".onnx", ".json")
        }
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise _damaged(name) from error


def _fetch(name: str, path: str, size: int, digest: str, target: Path, on_download: Progress | None) -> None:
    done, found = 0, hashlib.md5(usedforsecurity=False)
    with target.open("wb") as file:
        for chunk in _chunks(name, path, STALL_TIMEOUT):
            done += file.write(chunk)
            found.update(chunk)
            if done > size:
                break
            if on_download:
                on_download(name, done, size)
    if found.hexdigest() != digest:
        raise _damaged(name)


def _chunks(name: str, path: str, timeout: float) -> Iterator[bytes]:
    from http.client import HTTPException

    hub = (os.environ.get("HF_ENDPOINT") or "https://huggingface.co").rstrip("/")
    try:
        with _open(f"{hub}/rhasspy/piper-voices/resolve/main/{quote(path)}", timeout) as response:
            while chunk := response.read1(1 << 18):
                yield chunk
    except (OSError, ValueError, HTTPException) as error:
        cause = getattr(error, "reason", error)
        raise CtaError(
            tr(
                f"The voice {name} could not be downloaded ({cause}).",
                f"音声 {name} をダウンロードできません（{cause}）。",
            ),
            tr("Connect to the internet and try again.", "インターネットに接続して、もう一度試してください。"),
        ) from error


def _open(address: str, timeout: float) -> Any:
    """In a thread, since urlopen's time-out leaves out the name look-up and starts anew for each IP address."""
    import ssl
    from urllib.request import urlopen

    import truststore  # Python on macOS has no certificates of its own, and a school may add some

    def attempt() -> None:
        try:
            outcome.put(urlopen(address, timeout=timeout, context=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)))
        except Exception as error:
            outcome.put(error)

    outcome: queue.Queue[Any] = queue.Queue()
    threading.Thread(target=attempt, daemon=True).start()
    try:
        response = outcome.get(timeout=timeout)
    except queue.Empty:
        raise TimeoutError("timed out") from None
    if isinstance(response, Exception):
        raise response
    return response


def _clear_leftovers(folder: Path) -> None:
    """Of downloads that were cut short by a power cut or a kill."""
    for partial in folder.glob(".*.partial.*"):
        with suppress(OSError):
            if time.time() - partial.stat().st_mtime > 10 * STALL_TIMEOUT:
                partial.unlink()


def _damaged(name: str) -> CtaError:
    return CtaError(
        tr(f"The download of the voice {name} arrived damaged.", f"ダウンロードした音声 {name} が壊れていました。"),
        tr(
            "Try again. If this network has a sign-in page, sign in first.",
            "もう一度試してください。ログイン画面のあるネットワークでは、先にログインしてください。",
        ),
    )


def unknown_voice(name: str, known: list[str]) -> CtaError:
    likely = nearest(name, known, 0.5)
    guess = tr(f"Did you mean {likely}? ", f"{likely} のことですか？ ") if likely else ""
    return CtaError(
        tr(f"There is no voice called {name}.", f"「{name}」という音声はありません。"),
        guess + tr("`cta voices` lists the voices.", "音声の一覧は `cta voices` で表示できます。"),
    )
