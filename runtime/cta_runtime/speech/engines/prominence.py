"""Measures how much each syllable stands out in its sentence, by its loudness, pitch and length."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from cta_runtime.speech.engines.speech import Samples, resample
from cta_runtime.speech.lines import Phone
from cta_runtime.speech.utterance import Syllable

_VOWELS = ("aa", "E", "I", "O", "U", "RR")
_RATE, _HOP, _WINDOW = 8000, 80, 320
_PITCHES = 70, 450  # hertz
_VOICED = 0.45  # how like itself a frame must be, one period later
_LONGEST = 0.22  # seconds. A longer vowel is drawn out before a pause, not stressed more
# The differences that count alike.
_DECIBELS, _SEMITONES, _DOUBLINGS = 5.0, 4.0, 1.0


def syllables(samples: Samples, rate: int, phones: Sequence[Phone]) -> tuple[Syllable, ...]:
    """One for each run of vowels."""
    runs = _vowel_runs(phones)
    if not runs:
        return ()
    decibels, semitones = _loudness_and_pitch(resample(samples, rate, _RATE))
    frames = np.clip(np.round(np.array(runs) * _RATE / _HOP).astype(int), 0, len(decibels) - 1)
    loudest = np.array([first + decibels[first : last + 1].argmax() for first, last in frames])
    times = np.clip(loudest * _HOP / _RATE, *(np.array(runs) @ [[0.8, 0.2], [0.2, 0.8]]).T)
    pitch = np.array([np.median(semitones[(first + last) // 2 : last + 1]) for first, last in frames])
    length = np.log2(np.clip(np.diff(runs)[:, 0], 0.03, _LONGEST))
    score = _without_decline(decibels[loudest] / _DECIBELS + pitch / _SEMITONES, times) + length / _DOUBLINGS
    return tuple(
        Syllable(round(float(t), 3), round(float(s), 2)) for t, s in zip(times, score - score.max(), strict=True)
    )


def _vowel_runs(phones: Sequence[Phone]) -> list[tuple[float, float]]:
    runs: list[tuple[float, float]] = []
    for phone in (phone for phone in phones if phone.viseme in _VOWELS):
        is_glide = runs and phone.start - runs[-1][1] < 0.01 and phone.end - runs[-1][0] < _LONGEST
        runs.append((runs.pop()[0] if is_glide else phone.start, phone.end))
    return runs


def _loudness_and_pitch(samples: Samples) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """For each frame. Where there is no pitch, it is drawn from the frames on either side."""
    taper = np.hanning(_WINDOW)
    frames = np.lib.stride_tricks.sliding_window_view(np.pad(samples, _WINDOW // 2), _WINDOW)[::_HOP] * taper
    likeness, of_taper = (np.fft.irfft(np.abs(np.fft.rfft(x, 512)) ** 2) for x in (frames, taper))
    energy = likeness[:, 0] + 1e-9
    periods = np.arange(_RATE // _PITCHES[1], _RATE // _PITCHES[0])
    # The slight tilt prefers a period to its multiples.
    fit = likeness[:, periods] / energy[:, None] * (of_taper[0] / of_taper[periods]) - 0.05 * np.log2(
        periods / periods[0]
    )
    pitch = -12 * np.log2(periods[fit.argmax(1)])
    voiced = (fit.max(1) > _VOICED) & (energy > 0.003 * energy.max())
    if voiced.any():
        voiced &= np.abs(pitch - np.percentile(pitch[voiced], 50, method="nearest")) < 9  # further is an octave's slip
    known = np.flatnonzero(voiced)
    return 10 * np.log10(energy), np.interp(np.arange(len(pitch)), known, pitch[known]) if len(known) else 0 * pitch


def _without_decline(values: NDArray[np.float64], times: NDArray[np.float64]) -> NDArray[np.float64]:
    """A voice sinks through every sentence, and a listener allows for that."""
    slope = np.polyfit(times, values, 1)[0] if len(values) > 3 and np.ptp(times) > 0 else 0.0
    return values - min(float(slope), 0.0) * times
