"""Frames a second in the real window, in the classroom."""

import time
from collections import Counter

import numpy as np

from measures import lessons, watching

SETTLING, WATCHED = 2.0, 8.0  # seconds; the player finds its quality in the first


def watch(title, text, kind):
    seen = []

    def on_frame(window):
        if window.transport.position > SETTLING:
            seen.append((time.perf_counter(), getattr(window.view.quality, kind)))
        return window.transport.position > SETTLING + WATCHED

    watching.play([lessons.spoken("window", text), "--voice", "espeak", "--exit"], on_frame)
    gaps = 1000 * np.diff([moment for moment, _ in seen])
    scales = ", ".join(f"{count / len(seen):.0%} at {scale}" for scale, count in Counter(s for _, s in seen).items())
    print(f"  {title}: {1000 / gaps.mean():.1f} frames a second, 95% within {np.percentile(gaps, 95):.0f} ms; {scales}")


def run(_):
    print("In a 1280x720 window (target: 30 with a board)")
    watch("one person and a board", lessons.STILL, "layer")
    watch("two persons, camera moving", lessons.MOVING, "whole")
