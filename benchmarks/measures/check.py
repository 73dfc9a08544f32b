"""`cta check` on 2,000 lines, in a new process."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from measures import lessons


def checking(path):
    """The first run on a PC, which builds the caches of the built-in words and models, and the next."""
    command, times = [Path(sys.executable).with_name("cta"), "check", path], []
    with tempfile.TemporaryDirectory() as home:
        for _ in range(2):
            began = time.perf_counter()
            subprocess.run(command, env=os.environ | {"CTA_HOME": home}, check=True, capture_output=True)
            times.append(time.perf_counter() - began)
    return times


def run(_):
    print("Checking from a cold start (target: under 1.5 s)")
    text = lessons.long_text(125)
    first, later = map(statistics.median, zip(*map(checking, [lessons.written("long", text)] * 5), strict=True))
    print(f"  {len(text.splitlines()):,} lines: {later:.2f} s; {first:.2f} s the first time on a PC")
