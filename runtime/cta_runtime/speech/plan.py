"""What is known of a sentence before any voice has spoken it."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate, groupby

from cta_runtime.speech.lines import Sentence, Word
from cta_runtime.speech.stress import stresses
from cta_runtime.speech.text.normalise import SpokenSentence, written_out
from cta_runtime.speech.utterance import Part, Timing, Utterance, Voice


@dataclass(frozen=True)
class Plan:
    source: SpokenSentence
    utterance: Utterance
    offsets: tuple[int, ...]  # of each word in the spoken text

    def sentence(self, timing: Timing, final: bool) -> Sentence:
        tokens = self.source.tokens
        times = [timing.times_of(at, at + len(token.spoken)) for token, at in zip(tokens, self.offsets, strict=True)]
        words = tuple(
            Word(token.first, token.after, *time, *stress)
            for token, time, stress in zip(tokens, times, stresses(times, timing.syllables), strict=True)
        )
        first, after = self.source.first, self.source.after
        return Sentence(
            self.utterance.key, first, after, self.utterance.text, timing.duration, words, timing.phones, final
        )


def plan_sentence(source: SpokenSentence, speed: float, voice_for: Callable[[str], Voice]) -> Plan:
    written = written_out(source.tokens)
    stretches = groupby(zip(source.tokens, written, strict=True), key=lambda pair: pair[0].language)
    parts = tuple(Part("".join(text for _, text in pairs), voice_for(language)) for language, pairs in stretches)
    return Plan(source, Utterance(parts, float(speed)), tuple(accumulate(map(len, written), initial=0))[:-1])
