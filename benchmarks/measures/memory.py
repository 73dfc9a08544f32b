"""The player's resident memory through an hour's pack: it plays a moment of every ten seconds, or all of it."""

import re
import subprocess
import sys
from pathlib import Path

from measures import lessons, watching

STRIDE, PLAYED = 10.0, 0.25


def megabytes(field):
    return int(re.search(rf"{field}:\s+(\d+)", Path("/proc/self/status").read_text())[1]) * 1024 / 1e6


def run(options):
    print("Memory while playing a pack (target: under 400 MB, and flat)")
    path, pack = lessons.written("hour", lessons.long_text(lessons.PARTS_AN_HOUR)), lessons.FOLDER / "hour.ctapack"
    if not pack.exists():
        command = [Path(sys.executable).with_name("cta"), "pack", path, "-o", pack, "--voice", "espeak"]
        subprocess.run(command, check=True, capture_output=True)
    sizes = []

    def on_frame(window):
        transport = window.transport
        if transport.position > len(sizes) * STRIDE + PLAYED:
            sizes.append(megabytes("VmRSS"))
            if not options.whole_hour:
                transport.seek(min(len(sizes) * STRIDE, transport.duration - 1))
                window.play()
        return len(sizes) * STRIDE > transport.duration - 1

    watching.play([pack, "--exit"], on_frame)
    tenths = ", ".join(f"{sizes[(len(sizes) - 1) * tenth // 10]:.0f}" for tenth in range(11))
    print(f"  MB at each tenth of the hour: {tenths}; at most {megabytes('VmHWM'):.0f}")
