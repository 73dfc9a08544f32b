"""How much each word stands out in its sentence, from the syllables that were measured in it."""

from collections.abc import Sequence
from math import inf, log2

from cta_runtime.speech.utterance import Syllable

_LENGTH = 1.0  # prominence gained by a word that is twice as long
_LONGEST = 0.45  # seconds, beyond which it gains no more
_RANGE = 4.0  # of prominence, from the strongest word to one with no stress


def stresses(words: Sequence[tuple[float, float]], syllables: Sequence[Syllable]) -> list[tuple[float, float]]:
    """For each word's start and end: its stress from 0 to 1, and the time of its strongest syllable."""
    if not syllables:
        return [(0.0, (start + end) / 2) for start, end in words]
    scored = [_strongest(start, end, syllables) for start, end in words]
    top = max((score for score, _ in scored), default=0.0)
    return [(round(1 - (top - score) / _RANGE, 2) if score > top - _RANGE else 0.0, peak) for score, peak in scored]


def _strongest(start: float, end: float, syllables: Sequence[Syllable]) -> tuple[float, float]:
    own = [syllable for syllable in syllables if start <= syllable.time < end]
    if not own:
        return -inf, (start + end) / 2
    peak, prominence = max(own, key=lambda syllable: syllable.prominence)
    return prominence + _LENGTH * log2(min(end - start, _LONGEST)), peak
