"""Decodes WAV, MP3, OGG and all else that FFmpeg reads."""

from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, groupby
from pathlib import Path
from typing import BinaryIO

import av
import numpy as np
from av.container import InputContainer
from numpy.typing import NDArray

from cta_runtime.sound.clips import SAMPLE_RATE, Samples
from cta_runtime.sound.levels import root_mean_square, sounding_level
from cta_runtime.sound.problems import check_length, no_sound, not_a_sound

_GUESSED_LENGTH = ("mp3", "aac")  # from the bit rate of their first frames


@dataclass(frozen=True, eq=False)
class Recording:
    samples: NDArray[np.int16]  # (count, 2); half the memory of floats

    @property
    def length(self) -> int:
        return len(self.samples)

    @cached_property
    def level(self) -> float:
        starts = range(0, self.length, max(SAMPLE_RATE, self.length // 100))
        return sounding_level([root_mean_square(self.read(first, first + SAMPLE_RATE)) for first in starts])

    def read(self, first: int, after: int) -> Samples:
        return self.samples[first:after] * np.float32(1 / 32768)


def read_recording(file: BinaryIO, path: Path) -> Recording:
    """Decodes all of it: the length in the header of an MP3, or of a file that was cut short, is only a guess."""
    data = bytearray()
    for piece in decoded(file, path, 2, check_length):
        data += piece
    return Recording(np.frombuffer(data, np.int16).reshape(-1, 2))


def decoded(
    file: BinaryIO, path: Path, channels: int, check: Callable[[Path, float], None]
) -> Generator[bytes, None, None]:
    """16-bit samples, a second at a time. `check` is told the seconds that it has at least, and may refuse them."""
    count = 0
    try:
        # With no protocol allowed, a playlist cannot make FFmpeg open other files or the network.
        with av.open(file, "r", options={"protocol_whitelist": "none"}, metadata_errors="replace") as container:
            if not container.streams.audio:
                raise no_sound(path)
            if container.duration and container.format.name not in _GUESSED_LENGTH:
                check(path, container.duration / av.time_base)
            for piece in _converted(_decode(container), channels):
                count += len(piece) // (2 * channels)
                check(path, count / SAMPLE_RATE)
                yield piece
            if not count:
                raise no_sound(path) if container.format.name == "wav" else not_a_sound(path)
    except (av.FFmpegError, ValueError) as error:
        raise not_a_sound(path) from error


def _decode(container: InputContainer) -> Iterator[av.AudioFrame]:
    for packet in container.demux(container.streams.audio[0]):
        with suppress(av.InvalidDataError):  # stray tags and torn frames are common in files that play well
            yield from packet.decode()


def _converted(frames: Iterator[av.AudioFrame], wanted: int) -> Iterator[bytes]:
    # Files that were joined end to end can change their rate or channels midway.
    for (channels, *_), alike in groupby(frames, lambda one: (one.layout.nb_channels, one.format.name, one.rate)):
        # FFmpeg would make mono 3 dB quieter on its way to stereo.
        layout = "mono" if 1 in (channels, wanted) else "stereo"
        resampler = av.AudioResampler("s16", layout, SAMPLE_RATE, frame_size=SAMPLE_RATE)
        for frame in chain(alike, [None]):
            for piece in resampler.resample(frame):
                yield piece.to_ndarray().repeat(wanted if channels == 1 else 1).tobytes()
