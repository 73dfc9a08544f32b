"""Sound mixed ahead of the card, and the clock that the card keeps as it takes it."""

import threading
from collections import deque
from collections.abc import Callable, Iterable

from cta_runtime.sound.clips import SAMPLE_RATE, Samples
from cta_runtime.sound.mixer import Mixer, to_sample

BLOCK = 2048
_PIECE = 6 * BLOCK  # about a quarter of a second
# Seconds of the lesson: enough to ride out a slow frame, and less than the speech that is known to be final.
_AHEAD = 1.25


class Feed:
    """One unbroken run from one moment at one speed. A thread of its own mixes it, and the card's thread takes it."""

    def __init__(self, mixer: Mixer, start: float, speed: float) -> None:
        self.speed = speed
        self._source = (mixer, start)  # one attribute, so that the mixing thread never sees half a change
        self._blocks: deque[Samples] = deque()
        self._taken = 0
        self._last_block = (0, 0.0)  # how many blocks the card has, and when the last of them will begin to be heard
        self._heard = 0.0
        self._wanted = threading.Event()
        self._is_closed = False
        self._failure: Exception | None = None
        threading.Thread(target=self._work, name="mixer", daemon=True).start()

    def position(self, now: float) -> float:
        """The moment of the lesson that is being heard. It never goes back, nor past what the card was given."""
        if self._failure:
            raise self._failure
        count, heard_at = self._last_block
        block = BLOCK / SAMPLE_RATE
        self._heard = max(self._heard, (count - 1) * block + min(now - heard_at, block))
        return self._source[1] + self._heard * self.speed

    def retime(self, mixer: Mixer, shift: float) -> None:
        self._source = (mixer, self._source[1] + shift)

    def take(self, heard_at: float) -> Samples | None:
        # Starting on the first block would run dry at once, as a card fills its whole buffer in one go.
        if len(self._blocks) < (1 if self._taken else 8):
            return None
        self._taken += 1
        self._last_block = (self._taken, heard_at)
        self._wanted.set()
        return self._blocks.popleft()

    def close(self) -> None:
        self._is_closed = True
        self._wanted.set()

    def _work(self) -> None:
        try:
            self._mix()
        except Exception as error:  # raised to whoever asks the time, which would otherwise stand still for ever
            self._failure = error

    def _mix(self) -> None:
        in_blocks, mixed = _cutter(self.speed), 0
        while not self._is_closed:
            if len(self._blocks) * BLOCK * self.speed < _AHEAD * SAMPLE_RATE:
                mixer, start = self._source
                first = to_sample(start) + mixed
                self._blocks.extend(in_blocks(mixer.mix(first, first + _PIECE)))
                mixed += _PIECE
            else:
                self._wanted.wait()
                self._wanted.clear()


def _cutter(speed: float) -> Callable[[Samples], Iterable[Samples]]:
    """What turns pieces of the mix into blocks at this speed."""
    if speed == 1:
        return lambda piece: piece.reshape(-1, BLOCK, 2)
    from cta_runtime.sound.speed import Tempo  # FFmpeg, which most playings can do without

    return Tempo(speed, BLOCK).change
