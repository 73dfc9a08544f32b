"""The sound card, through PortAudio."""

import atexit
import ctypes
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from cta_runtime.sound.clips import SAMPLE_RATE, Samples
from cta_runtime.sound.feed import BLOCK, Feed

# Seconds of sound that the card holds. Its callback must wait for Python's lock, which a frame can hold for 100 ms.
_LATENCY = 0.2
_SLOPE = np.linspace(0, 1, BLOCK, dtype=np.float32)[:, None]
_QUICK_SLOPE = np.minimum(_SLOPE * 8, 1)

_users: set[int] = set()  # the threads that have PortAudio in use


@contextmanager
def port_audio(look_again: bool) -> Iterator[Any]:
    """sounddevice, which as Python ends would wait for every open stream, and for ever if its device has hung."""
    import sounddevice

    is_alone = not _users
    ctypes.CDLL(sounddevice._libname)  # for good, or it would be unloaded then from under its own thread
    _users.add(threading.get_ident())
    atexit.unregister(sounddevice._exit_handler)
    try:
        if look_again and is_alone:  # PortAudio lists the devices only as it starts
            sounddevice._terminate()
            sounddevice._initialize()
        yield sounddevice
    finally:
        _users.remove(threading.get_ident())
        if not _users:
            atexit.register(sounddevice._exit_handler)


class Card:
    """An open stream. A thread opens and closes it, because either can hang when a device is pulled out."""

    def __init__(self, feed: Feed, gain: float, look_again: bool) -> None:
        self.feed: Feed | None = feed
        self.gain = gain
        self.calls = 0  # rises for as long as the device lives
        self.failure: Exception | None = None  # why it could not be opened
        self._stream: Any = None
        self._playing: Feed | None = None
        self._last_gain = 0.0
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._keep_open, args=[look_again], name="sound card", daemon=True)
        self._thread.start()

    def close(self, wait: float = 0.0) -> None:
        self.feed = None
        self._closing.set()
        self._thread.join(wait)

    def _keep_open(self, look_again: bool) -> None:
        try:
            with port_audio(look_again) as sounddevice:
                self._stream = sounddevice.OutputStream(
                    SAMPLE_RATE, BLOCK, channels=2, dtype="float32", latency=_LATENCY, callback=self._fill
                )
                with self._stream:
                    self._closing.wait()
        except Exception as error:  # PortAudio's own error class is not there when the import is what failed
            self.failure = error

    def _fill(self, out: Samples, _count: int, times: Any, _status: Any) -> None:
        self.calls += 1
        feed = self._playing = self._playing if self._last_gain else self.feed
        gain = self.gain if feed is self.feed else 0.0  # a run that was stopped plays one block more, to fade out
        block = feed.take(self._heard_at(times)) if feed else None
        if block is None:
            out.fill(0)
            gain = 0.0
        elif gain == self._last_gain:
            np.multiply(block, gain, out=out)
        else:
            slope = _SLOPE if self._last_gain else _QUICK_SLOPE
            np.multiply(block, self._last_gain + (gain - self._last_gain) * slope, out=out)
        self._last_gain = gain

    def _heard_at(self, times: Any) -> float:
        delay = times.outputBufferDacTime - self._stream.time
        # Some drivers give no times.
        return float(
            time.monotonic() + (delay if times.outputBufferDacTime and -1 < delay < 2 else self._stream.latency)
        )
