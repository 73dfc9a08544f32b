"""One person's whole performance."""

import math
from dataclasses import dataclass

import numpy as np

from cta_runtime.acting.attention import plan_looks
from cta_runtime.acting.body import Body, head_turn
from cta_runtime.acting.face import eye_turn, face_shapes
from cta_runtime.acting.figure import HEAD, figure_for
from cta_runtime.acting.gaze import EYE_RANGE, Aim, Gaze
from cta_runtime.acting.gestures import Gestures
from cta_runtime.acting.idle import IdleSwitch, Life, Stretch
from cta_runtime.acting.locomotion import Locomotion
from cta_runtime.acting.pointing import Pointing
from cta_runtime.acting.sight import Sight, yaw_and_pitch
from cta_runtime.acting.talking import Talking, beats
from cta_runtime.acting.targets import Targets
from cta_runtime.frame import PersonPose
from cta_runtime.geometry import Array, length, smoothstep
from cta_runtime.language.script import Act, Person
from cta_runtime.timeline.cues import TimedSentence
from cta_runtime.timeline.horizon import Outsets
from cta_runtime.timeline.levels import UnitLevels
from cta_runtime.timeline.scenery import Scenery
from cta_runtime.timeline.timeline import Timeline

_SENTENCES_A_STANCE = 3
_STILL = Aim(np.zeros(2), np.zeros(2))


@dataclass(frozen=True, eq=False)
class ActedPose(PersonPose):
    """A pose, with what went into it."""

    units: dict[int, float]
    visemes: Array
    blink: float
    head: Array  # yaw and pitch against the way the person faces


class Actor:
    def __init__(
        self, person: Person, timeline: Timeline, scenery: Scenery, targets: Targets, idle: IdleSwitch
    ) -> None:
        route, entered = scenery.routes[person], scenery.stays[person][0]
        self._person, self._route, self._idle = person, route, idle
        self._figure = figure_for(person)
        cues = [cue for cue in timeline.cues if cue.person is person]
        written = timeline.written[person]
        self._levels, self._automatic_levels = written.levels, UnitLevels()
        for cue in cues:
            if cue.is_automatic and isinstance(cue.work, Act):
                self._automatic_levels.add(cue.work, cue.start, is_automatic=True)
        with_beats = sorted([*cues, *beats(cues, written, idle)], key=lambda cue: cue.start)
        outsets = Outsets(timeline.cues, entered)
        pointing = Pointing(cues, self._figure, route, targets, outsets)
        self._body = Body(self._figure, Gestures(with_beats, self._figure, outsets), pointing)
        self._locomotion = Locomotion(route, self._figure)
        self._talking = Talking(person.name, cues)
        self._life = Life(person.name, _stretches(timeline, {timed for cue in cues for timed in cue.sentences}))
        self._gaze = Gaze(plan_looks(person, timeline.cues, entered), Sight(person, scenery, targets).direction)

    def pose_at(self, time: float) -> ActedPose:
        placement, alive = self._route.placement_at(time), self._idle.strength(time)
        aim = self._gaze.at(time) if alive else _STILL
        swings, travel = self._life.sway(time)
        dip, tilt, brows = self._talking.emphasis(time)
        swings[HEAD] += 2.6 * dip, 0.8 * tilt, 1.3 * tilt
        head_turn(aim.head[0], aim.head[1], swings)
        carriage = self._locomotion.carriage(time, placement)
        readiness = alive * self._talking.readiness(time)
        turns, joints = self._body.pose(time, carriage, swings * alive, travel * alive, readiness)

        units = self._levels.at(time)
        units |= {code: max(level, units.get(code, 0.0)) for code, level in self._automatic_levels.at(time).items()}
        head = yaw_and_pitch(turns[HEAD, :, 2])
        # The eyes hold their target through a nod, but go down with the head in a bow.
        stray = head - aim.head * alive
        held = stray * math.exp(-((float(length(stray)) / 34) ** 4))
        eyes = np.clip((aim.gaze - aim.head - held) * alive + eye_turn(units), -EYE_RANGE, EYE_RANGE)
        blink = alive * max(self._life.blink(time), aim.blink)
        visemes, speaking = self._talking.visemes(time)
        bowed = alive * smoothstep((-stray[1] - 17) / 9)
        face = face_shapes(units, visemes, speaking, max(blink, bowed), alive, brows)
        person = self._person
        return ActedPose(
            person.name,
            person.model,
            placement,
            turns,
            joints,
            face,
            np.array([eyes, eyes]),
            units,
            visemes,
            blink,
            head,
            speaking=speaking,
            time=time,
            pose_at=self.pose_at,
        )


def _stretches(timeline: Timeline, own: set[TimedSentence]) -> list[Stretch]:
    stretches = [Stretch(0.0, "", 0, False)]
    for count, timed in enumerate(timeline.sentences.values()):
        seed, stance = timed.sentence.spoken, count // _SENTENCES_A_STANCE
        stretches.append(Stretch(timed.start, seed, stance, timed in own))
    return stretches
