"""The parts of a lesson that a student can jump to."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from cta_resources.wording import tr
from cta_runtime.language.script import Scene, Speak, Work, WriteBoard
from cta_runtime.timeline.cues import Cue, cues_of


class Chapter(NamedTuple):
    start: float
    end: float  # where the next begins
    name: str


def chapters(cues: Sequence[Cue[Work]], duration: float) -> list[Chapter]:
    """The SCENEs; or, where there are none, the headings of plain notes. Of two at one moment, the later counts."""
    named = {cue.start: cue.work.name for cue in cues_of(cues, Scene)}
    if not named:
        headings = {cue.start for cue in cues_of(cues, WriteBoard) if cue.tag is None and not cue.work.adds}
        named = {cue.start: cue.work.shown() for cue in cues_of(cues, Speak) if cue.start in headings}
    starts = [start for start in named if start < duration]
    return [
        Chapter(start, end, re.sub(r"\s+", " ", named[start] or tr(f"Part {count}", f"場面 {count}")))
        for count, (start, end) in enumerate(zip(starts, [*starts[1:], duration], strict=False), 1)
    ]
