"""Sound in, through PortAudio."""

import sys
import threading
import time
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cta_resources.wording import tr
from cta_runtime.sound.card import port_audio
from cta_runtime.sound.clips import SAMPLE_RATE

_LATENCY = 0.2  # seconds that the device holds, since its callback must wait for Python's lock
_PATIENCE = 5.0  # seconds without sound before it is given up


class Microphone:
    """An open input. A thread opens and closes it, because either can hang when a device is pulled out."""

    def __init__(self, name: str | None = None) -> None:
        """With no name, or one that is not there, the PC's usual input."""
        self.name = name
        self.names: list[str] = []  # of all inputs, once they have been listed
        self.rate = SAMPLE_RATE
        self.is_live = False  # it has given sound
        self._failure: Exception | None = None
        self._heard_at = time.monotonic()
        self._peak = 0.0
        self._take: bytearray | None = None
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._keep_open, name="microphone", daemon=True)
        self._thread.start()

    @property
    def seconds(self) -> float:
        """Of the take so far."""
        return len(self._take or b"") / 2 / self.rate

    @property
    def trouble(self) -> str | None:
        """Why nothing can be recorded."""
        if self._failure is None and time.monotonic() - self._heard_at < _PATIENCE * (1 if self.is_live else 4):
            return None
        if isinstance(self._failure, OSError) and sys.platform == "linux":
            return tr(
                "PortAudio is not installed, so nothing can be recorded. Install the package libportaudio2.",
                "PortAudio がないため録音できません。パッケージ libportaudio2 をインストールしてください。",
            )
        if self.is_live:
            return tr("The microphone has stopped. Check its plug.", "マイクが止まりました。接続を確かめてください。")
        return tr(
            "No microphone could be opened. Connect one, and let this program use it in the PC's privacy settings.",
            "マイクを使えません。マイクをつなぎ、パソコンのプライバシー設定でマイクの使用を許可してください。",
        )

    def take_peak(self) -> float:
        """The largest sample since the last call, from 0 to 1."""
        peak, self._peak = self._peak, 0.0
        return peak

    def start(self) -> None:
        self._take = bytearray()

    def stop(self) -> NDArray[np.int16]:
        take, self._take = self._take, None
        return np.frombuffer(bytes(take or b""), np.int16)

    def close(self, wait: float = 0.0) -> None:
        self._closing.set()
        self._thread.join(wait)

    def _keep_open(self) -> None:
        try:
            with port_audio(look_again=True) as sounddevice:
                device = self._choose(sounddevice)
                self.name, self.rate = device["name"], round(device["default_samplerate"])
                # Two, because a microphone may be in either socket of a recorder.
                channels = min(device["max_input_channels"], 2)
                with sounddevice.InputStream(
                    self.rate, self.rate // 25, device["index"], channels, "int16", _LATENCY, callback=self._receive
                ):
                    self._closing.wait()
        except Exception as error:  # PortAudio's own error class is not there when the import is what failed
            self._failure = error

    def _choose(self, sounddevice: Any) -> Any:
        """From one sound system, or Windows would list each input four times."""
        system = sounddevice.query_hostapis(sounddevice.default.hostapi)
        inputs = [one for one in map(sounddevice.query_devices, system["devices"]) if one["max_input_channels"]]
        self.names = [one["name"] for one in inputs]
        return max(inputs, key=lambda one: (one["name"] == self.name, one["index"] == system["default_input_device"]))

    def _receive(self, block: NDArray[np.int16], *_: object) -> None:
        self.is_live, self._heard_at = True, time.monotonic()
        self._peak = max(self._peak, float(np.abs(block / 32768).max(initial=0)))
        if (take := self._take) is not None:
            take.extend(block.mean(1).astype(np.int16).tobytes())
