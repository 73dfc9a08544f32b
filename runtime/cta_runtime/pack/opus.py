"""Speech as Ogg Opus. The same samples give the same bytes."""

import io
from contextlib import suppress

import av
import numpy as np

from cta_runtime.sound.clips import SAMPLE_RATE, Samples

_BITS_A_SECOND = 56_000


def encode(samples: Samples) -> bytes:
    """Silence is nothing."""
    if not samples.any():
        return b""
    packed = io.BytesIO()
    with av.open(packed, "w", "ogg", options={"fflags": "+bitexact"}) as container:
        stream = container.add_stream("libopus", SAMPLE_RATE, layout="mono", format="flt")
        assert isinstance(stream, av.AudioStream)
        stream.bit_rate = _BITS_A_SECOND
        frame = av.AudioFrame.from_ndarray(np.array(samples[None], np.float32), "flt", "mono")
        frame.sample_rate, frame.pts = SAMPLE_RATE, 0
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return packed.getvalue()


def decode(data: bytes, count: int) -> Samples:
    """Exactly `count` samples. What cannot be decoded is silent."""
    samples, done = np.zeros(count, np.float32), 0
    with (
        suppress(av.FFmpegError, ValueError, IndexError),
        av.open(io.BytesIO(data), "r", "ogg", metadata_errors="replace") as container,
    ):
        for frame in container.decode(audio=0):
            piece = frame.to_ndarray()[0, : count - done]
            samples[done : done + len(piece)] = piece
            if (done := done + len(piece)) == count:
                break
    return np.nan_to_num(samples).clip(-1, 1)
