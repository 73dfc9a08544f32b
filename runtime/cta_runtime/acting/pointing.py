"""The arm of a POINT."""

from collections.abc import Sequence

from cta_runtime.acting.figure import Figure
from cta_runtime.acting.targets import Targets
from cta_runtime.language.script import Point, Work
from cta_runtime.timeline.cues import Cue, cues_of
from cta_runtime.timeline.routes import Route

MOST_LEAD = 1.0


def arrival(cue: Cue[Point]) -> float:
    """When eyes, head and hand are at the target: inside speech, as the word begins."""
    ttc = cue.work.ttc
    return cue.start + ttc.gate + ttc.transit - (min(ttc.transit, MOST_LEAD) if cue.lands_on_word else 0.0)


class Pointing:
    def __init__(self, cues: Sequence[Cue[Work]], figure: Figure, route: Route, targets: Targets) -> None:
        self._cues = list(cues_of(cues, Point))
