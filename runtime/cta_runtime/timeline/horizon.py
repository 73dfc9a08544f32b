"""Which speech must be final before a moment can be shown as it will always be."""

import itertools
import math
from bisect import bisect_right
from collections.abc import Iterable

from cta_runtime.language import script
from cta_runtime.timeline.cues import Cue, Spans, TimedSentence, cues_of
from cta_runtime.timeline.levels import RELAXING_SECONDS
from cta_runtime.timeline.timeline import Timeline, cues_by_person

# Acting and the director keep to these, or streamed playback would differ from cached.
LOOK_AHEAD = 4.0  # seconds: nothing in a frame is planned from anything later than this
AFTERMATH = 5.0  # and nothing shows for longer than this after it has ended
WHOLE_MOVEMENT = 10.0  # but a movement no longer than this is planned for as a whole


class Outsets:
    """The moments before which nothing can be prepared for: the start, and each time that the student answers."""

    def __init__(self, cues: Iterable[Cue[script.Work]], first: float = 0.0) -> None:
        self._times = [first, *sorted(cue.end for cue in cues_of(cues, script.Ask) if cue.end > first)]

    def before(self, time: float) -> float:
        return self._times[max(bisect_right(self._times, time + 1e-6) - 1, 0)]


class Horizon:
    def __init__(self, timeline: Timeline) -> None:
        sentences = timeline.sentences.values()
        self.estimated = Spans((timed.start, timed.end, timed) for timed in sentences if not timed.sentence.final)
        self._sentence_starts = [timed.start for timed in sentences]
        self._visible = Spans(
            (cue.start, cue.end + RELAXING_SECONDS * getattr(cue.work, "relaxes", False), cue.start)
            for cue in timeline.cues
            if isinstance(cue.work, script.Lasting) and not isinstance(cue.work, script.Sound | script.Timer)
        )
        self._whole = Spans(
            (cue.start - LOOK_AHEAD / 2, cue.end, cue.end)
            for cue in timeline.cues
            if isinstance(cue.work, script.Travel | script.Move) and cue.work.seconds <= WHOLE_MOVEMENT
        )
        # Where a movement that was stopped left off shows for the rest of the lesson.
        self._lasting = Spans(
            (start, math.inf, timed)
            for start, end in _interrupted(timeline)
            for timed in self.estimated.during(start, end)
        )

    def missing(self, time: float, margin: float = 0.0) -> list[TimedSentence]:
        """The sentences that this moment, or one up to `margin` later, still waits for."""
        earlier = time - AFTERMATH
        last_sentence = self._sentence_starts[: bisect_right(self._sentence_starts, earlier)][-1:]
        since = min([earlier, *last_sentence, *self._visible.during(earlier, time)]) + 1e-6
        until = max([time + LOOK_AHEAD, *self._whole.at(time)])
        return self._lasting.at(time) + self.estimated.during(since, until + margin)


def _interrupted(timeline: Timeline) -> list[tuple[float, float]]:
    moving = script.Travel | script.Move | script.View
    spans = [(cue.start, cue.end) for cue in timeline.cues if isinstance(cue.work, moving) and cue.cut < math.inf]
    for cues in [
        *cues_by_person(timeline.cues).values(),
        [c for c in timeline.cues if isinstance(c.work, script.View)],
    ]:
        movements = (cue for cue in cues if isinstance(cue.work, moving))
        spans += [(one.start, other.start) for one, other in itertools.pairwise(movements) if other.start < one.end]
    return spans
