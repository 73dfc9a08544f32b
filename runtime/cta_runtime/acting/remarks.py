"""Sentences as an actor reads them: who says each, its form, and where the voice leans."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from cta_runtime.acting.chance import chance
from cta_runtime.acting.rhetoric import Form, Part, form_of
from cta_runtime.language.checking.gravity import is_grave
from cta_runtime.language.script import Person, Speak
from cta_runtime.timeline.cues import Cue, TimedSentence, TimedWord, cues_of
from cta_runtime.timeline.horizon import Outsets
from cta_runtime.timeline.timeline import Timeline


class Accent(NamedTuple):
    stress: float
    time: float  # of its stressed syllable
    first: int  # offsets into its sentence
    after: int
    word: TimedWord


@dataclass(frozen=True, eq=False)
class Remark:
    speech: Cue[Speak]
    timed: TimedSentence
    known_from: float  # the student's last answer before it, until which nothing can be prepared for it

    @property
    def person(self) -> Person:
        return self.speech.work.person

    @property
    def text(self) -> str:
        return self.speech.work.line.text[self.timed.sentence.first : self.timed.sentence.after]

    @property
    def form(self) -> Form:
        return form_of(self.text)

    @property
    def is_grave(self) -> bool:
        return is_grave(self.speech.work.line.text, self.timed.sentence.first + len(self.text) // 2)

    @property
    def voice_ends(self) -> float:
        """Before the pause that follows it."""
        return self.timed.words[-1].end if self.timed.words else self.timed.start

    @cached_property
    def accents(self) -> list[Accent]:
        """One for each word, the strongest first."""
        zero, accents = self.timed.sentence.first, []
        for word, heard in zip(self.timed.sentence.words, self.timed.words, strict=False):
            peak = min(heard.start + word.peak - word.start, heard.end)
            accents.append(Accent(word.stress, peak, word.first - zero, word.after - zero, heard))
        return sorted(accents, key=lambda accent: -accent.stress)

    def accents_in(self, part: Part) -> list[Accent]:
        return [accent for accent in self.accents if accent.first < part[1] and part[0] < accent.after]

    def luck(self, *purpose: str | int) -> float:
        return chance(self.person.name, self.timed.sentence.spoken, *purpose)


def remarks_in(timeline: Timeline) -> list[Remark]:
    """Everyone's, in order of start."""
    outsets = Outsets(timeline.cues)
    spoken = ((speech, timed) for speech in cues_of(timeline.cues, Speak) for timed in speech.sentences)
    remarks = (Remark(speech, timed, outsets.before(timed.start)) for speech, timed in spoken)
    return sorted(remarks, key=lambda remark: remark.timed.start)
