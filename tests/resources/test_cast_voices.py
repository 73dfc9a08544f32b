"""No two built-in persons sound the same."""

import numpy as np
import pytest

from cta_resources.cast import CAST_MEMBERS
from cta_runtime.sound.clips import SAMPLE_RATE
from cta_runtime.speech.engines.assemble import speak
from cta_runtime.speech.lines import Speaker
from cta_runtime.speech.utterance import Part, Utterance
from cta_runtime.speech.voices import choose_voice, find_voice


def voice_of(member, language, named=None):
    return choose_voice(named and find_voice(named), Speaker(named, member.gender, member.depth), language)[0]


def median_pitch(sound):
    frames = np.lib.stride_tricks.sliding_window_view(np.frombuffer(sound, "<i2") / 32768, 2400)[::480]
    likeness = np.fft.irfft(abs(np.fft.rfft(frames[frames.std(1) > 0.05], 8192)) ** 2)
    periods = np.arange(SAMPLE_RATE // 400, SAMPLE_RATE // 60)
    voiced = likeness[likeness[:, periods].max(1) > 0.45 * likeness[:, 0]]
    return np.median(SAMPLE_RATE / periods[voiced[:, periods].argmax(1)])


@pytest.mark.parametrize(
    ("language", "named", "text"), [("ja", None, "おはようございます。"), ("en", "espeak", "We are all learning now.")]
)
def test_their_pitches_are_a_semitone_or_more_apart_at_one_pace(language, named, text):
    takes = [speak(Utterance((Part(text, voice_of(member, language, named)),), 1.0)) for member in CAST_MEMBERS]
    nana, ken, maya, leo = (median_pitch(sound) for _, sound in takes)
    assert (np.diff(12 * np.log2([leo, ken, maya, nana])) > 1).all()
    assert [timing.duration for timing, _ in takes] == pytest.approx([takes[0][0].duration] * 4, rel=0.1)


def test_four_voices_need_only_two_downloads():
    voices = {voice_of(member, "en") for member in CAST_MEMBERS}
    assert (len(voices), len({voice.name for voice in voices})) == (4, 2)


def test_a_voice_that_is_named_is_heard_as_it_is():
    assert {voice_of(member, "en", "john") for member in CAST_MEMBERS} == {find_voice("john")}
