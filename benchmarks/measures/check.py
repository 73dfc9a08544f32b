"""`cta check` on 2,000 lines, in a new process with an empty cache."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from measures import lessons


def checking(path):
    with tempfile.TemporaryDirectory() as home:
        began, command = time.perf_counter(), [Path(sys.executable).with_name("cta"), "check", path]
        subprocess.run(command, env=os.environ | {"CTA_HOME": home}, check=True, capture_output=True)
        return time.perf_counter() - began


def run(_):
    print("Checking from a cold start (target: under 1.5 s)")
    text = lessons.long_text(125)
    seconds = statistics.median(map(checking, [lessons.written("long", text)] * 5))
    print(f"  {len(text.splitlines()):,} lines: {seconds:.2f} s")
