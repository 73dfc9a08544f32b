"""One person's whole performance."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from cta_resources.standard.face import EYE_PITCH_RANGE, EYE_YAW_RANGE
from cta_runtime.acting.attention import plan_looks
from cta_runtime.acting.beats import beats
from cta_runtime.acting.body import Body, head_turn
from cta_runtime.acting.face import eye_turn, face_shapes
from cta_runtime.acting.figure import HEAD, NECK, figure_for
from cta_runtime.acting.gaze import Aim, Gaze
from cta_runtime.acting.gestures import Gestures
from cta_runtime.acting.idle import IdleSwitch, Life, Stretch
from cta_runtime.acting.locomotion import Locomotion
from cta_runtime.acting.manner import Manners
from cta_runtime.acting.pointing import Pointing
from cta_runtime.acting.remarks import remarks_in
from cta_runtime.acting.sight import Sight, yaw_and_pitch
from cta_runtime.acting.talking import Talking
from cta_runtime.acting.targets import Targets
from cta_runtime.assets.gaze_profile import DEFAULT_PROFILE, load_profile
from cta_runtime.frame import PersonPose
from cta_runtime.geometry import Array, length, smoothstep
from cta_runtime.language.script import Act, Person
from cta_runtime.timeline.cues import TimedSentence
from cta_runtime.timeline.horizon import Outsets
from cta_runtime.timeline.levels import UnitLevels
from cta_runtime.timeline.scenery import Scenery
from cta_runtime.timeline.timeline import Timeline

_SENTENCES_A_STANCE = 3
_PLANNED = 20.0  # seconds, and far longer than any look leaves a trace
_EYE_RANGE = np.array([EYE_YAW_RANGE, EYE_PITCH_RANGE])
_INWARD = np.array([(-1.0, 0.0), (1.0, 0.0)])  # for the left eye and the right


@dataclass(frozen=True, eq=False)
class ActedPose(PersonPose):
    """A pose, with what went into it."""

    units: dict[int, float]
    visemes: Array
    blink: float
    head: Array  # yaw and pitch against the way the person faces
    aim_at: Callable[[float], Aim]  # the gaze model alone, at any time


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
        remarks = remarks_in(timeline)
        own = [remark for remark in remarks if remark.person is person]
        with_beats = sorted([*cues, *beats(own, cues, written, idle)], key=lambda cue: cue.start)
        outsets = Outsets(timeline.cues, entered)
        pointing = Pointing(cues, self._figure, route, targets, outsets)
        self._body = Body(self._figure, Gestures(with_beats, self._figure, outsets), pointing)
        self._locomotion = Locomotion(route, self._figure)
        self._talking = Talking(own, cues, [asking for asking in timeline.questions if asking.ask.person is person])
        self._manners = Manners(person, remarks, timeline.questions, written)
        self._life = Life(person.name, _stretches(timeline, {remark.timed for remark in own}))
        self._profile = load_profile(person.gaze_file) if person.gaze_file else DEFAULT_PROFILE
        self._sight = Sight(person, scenery, targets)
        self._plan_looks = partial(plan_looks, person, timeline, remarks, entered)
        self._gazes: dict[float, Gaze] = {}

    def aim_at(self, time: float) -> Aim:
        return self._gaze_near(time).at(time)

    def _gaze_near(self, time: float) -> Gaze:
        """Looks are planned a stretch at a time, since each edit would otherwise wait for a whole lesson's."""
        start = time // _PLANNED * _PLANNED
        if start not in self._gazes:
            looks = self._plan_looks((start - _PLANNED, start + 1.5 * _PLANNED))
            self._gazes[start] = Gaze(looks, self._sight.direction, self._profile)
        return self._gazes[start]

    def pose_at(self, time: float) -> ActedPose:
        placement, alive = self._route.placement_at(time), self._idle.strength(time)
        gaze, manner = self._gaze_near(time), self._manners.at(time)
        aim = gaze.at(time)
        swings, travel = self._life.sway(time)
        swings[HEAD] += 0.75 * manner.dip, manner.turn, manner.tilt
        swings[NECK, 0] += 0.25 * manner.dip
        swings *= alive
        head_turn(aim.head[0], aim.head[1], swings)
        carriage = self._locomotion.carriage(time, placement)
        readiness = alive * self._talking.readiness(time)
        turns, joints = self._body.pose(time, carriage, swings, travel * alive, readiness)

        units = self._levels.at(time)
        units |= {code: max(level, units.get(code, 0.0)) for code, level in self._automatic_levels.at(time).items()}
        head = yaw_and_pitch(turns[HEAD, :, 2])
        stray = head - aim.head
        blink = alive * max(self._life.blink(time, gaze.blinks), gaze.blink(time))
        visemes, speaking = self._talking.visemes(time)
        bowed = alive * smoothstep((-stray[1] - 17) / 9)
        face = face_shapes(units, visemes, speaking, max(blink, bowed), alive, manner)
        person = self._person
        return ActedPose(
            person.name,
            person.model,
            placement,
            turns,
            joints,
            face,
            _eyes(aim, stray, eye_turn(units)),
            units,
            visemes,
            blink,
            head,
            self.aim_at,
            speaking=speaking,
            time=time,
            pose_at=self.pose_at,
        )


def _eyes(aim: Aim, stray: Array, written: Array) -> Array:
    """They hold their target while the head strays in a nod, but go down with it in a bow."""
    held = stray * math.exp(-((float(length(stray)) / 34) ** 4))
    eyes: Array = np.clip(aim.eye - held + written + aim.convergence * _INWARD, -_EYE_RANGE, _EYE_RANGE)
    return eyes


def _stretches(timeline: Timeline, own: set[TimedSentence]) -> list[Stretch]:
    stretches = [Stretch(0.0, "", 0, False)]
    for count, timed in enumerate(timeline.sentences.values()):
        seed, stance = timed.sentence.spoken, count // _SENTENCES_A_STANCE
        stretches.append(Stretch(timed.start, seed, stance, timed in own))
    return stretches
