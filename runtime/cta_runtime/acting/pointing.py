"""The arm of a POINT, and the turn of the trunk that brings the target within its reach."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from cta_runtime.acting import body_units
from cta_runtime.acting.figure import CHEST, HEAD, HIPS, MIRROR, NECK, SPINE, UPPER_CHEST, Figure, both
from cta_runtime.acting.limbs import left_arm
from cta_runtime.acting.targets import Targets
from cta_runtime.acting.tracks import ARM_BONES, FINGER_BONES, usual_shoulder
from cta_runtime.assets.humanoid import forward
from cta_runtime.geometry import (
    Array,
    length,
    matrix_from_angles,
    normalised,
    quaternion_blend,
    quaternion_from_axis,
    quaternion_product,
    smoothstep,
)
from cta_runtime.language.script import Act, BoardSpot, Person, PlayCapture, Point, Target, Work
from cta_runtime.timeline.cues import Cue, Spans, cues_of
from cta_runtime.timeline.horizon import Outsets
from cta_runtime.timeline.routes import Route

MOST_LEAD = 1.0  # seconds by which the hand may set off before its word
_QUICKEST = 0.45  # for the arm to come or go
_BRIDGED = 0.9  # the hand stays up for the next POINT if that comes so soon
# Degrees out from straight ahead: the arm's range against the chest, and the most that the trunk adds to it.
_ACROSS, _BEHIND, _MOST_TWIST = -40.0, 105.0, 55.0
_OPEN_TO_CAMERA = 108.0
_TRUNK = {HIPS: 0.3, SPINE: 0.25, CHEST: 0.25, UPPER_CHEST: 0.2, NECK: -0.5, HEAD: -0.5}


def arrival(cue: Cue[Point]) -> float:
    """When eyes, head and hand are at the target: inside speech, as the word begins."""
    ttc = cue.work.ttc
    return cue.start + ttc.gate + ttc.transit - (min(ttc.transit, MOST_LEAD) if cue.lands_on_word else 0.0)


@dataclass
class Reach:
    """How far one POINT has the arm, over time."""

    cue: Cue[Point]
    start: float
    there: float
    release: float
    given_up: float = math.inf  # to ABORT, or to a later cue

    @classmethod
    def of(cls, cue: Cue[Point], outsets: Outsets) -> "Reach":
        ttc, there = cue.work.ttc, arrival(cue)
        start = there - (max(ttc.transit, _QUICKEST) if cue.lands_on_word else ttc.transit)
        start = max(start, outsets.before(cue.start))
        there = max(there, start + _QUICKEST)
        return cls(cue, start, there, max(cue.start + ttc.length - ttc.release, there), cue.cut)

    @property
    def going(self) -> float:
        return max(self.cue.work.ttc.release, 1.4 * _QUICKEST)

    @property
    def end(self) -> float:
        return min(self.given_up, math.inf if self.cue.work.ttc.remain else self.release) + self.going

    def level(self, time: float) -> float:
        ttc = self.cue.work.ttc
        held = ttc.gain + (ttc.remain - ttc.gain) * smoothstep((time - self.release) / self.going)
        rising = smoothstep((time - self.start) / (self.there - self.start))
        return held * rising * (1 - smoothstep((time - self.given_up) / self.going))


class _Aim:
    """One POINT's target and hand. They are found when first needed, since text takes a layout to find."""

    def __init__(self, reach: Reach, route: Route, targets: Targets) -> None:
        self.reach, self._route, self._targets = reach, route, targets

    @cached_property
    def side(self) -> str:
        return self.reach.cue.work.hand or ("left" if self.target_at(self.reach.there)[0] > 0.05 else "right")

    def target_at(self, time: float) -> Array:
        """In the person's own space."""
        target = self._target
        return self._own(target if isinstance(target, np.ndarray) else self._targets.locate(target, time), time)

    @cached_property
    def _target(self) -> Target | Array:
        cue, there = self.reach.cue, self.reach.there
        target = self._targets.settled(cue.work.target, cue.start)
        if not isinstance(target, BoardSpot | str):
            return target
        point, camera = self._targets.locate(target, cue.start), self._targets.locate("camera", there)
        # As a weather presenter does: a spot on the camera's line to the board looks the same, and needs no turning away.
        for share in np.linspace(0, 0.5, 51).tolist() if target != "camera" else ():
            x, _, z = self._own(point + (camera - point) * share, there)
            if math.degrees(math.atan2(abs(x), z)) < _OPEN_TO_CAMERA:
                return np.asarray(point + (camera - point) * share)
        return point

    def _own(self, point: Array, time: float) -> Array:
        placement = self._route.placement_at(time)
        own: Array = (point - placement.position) @ matrix_from_angles(placement.rotation) / placement.scale
        return own


class Pointing:
    def __init__(
        self, cues: Sequence[Cue[Work]], figure: Figure, route: Route, targets: Targets, outsets: Outsets
    ) -> None:
        self._figure = figure
        aims: list[_Aim] = []
        for cue in cues:
            if isinstance(cue.work, Point):
                aims += [_Aim(Reach.of(one, outsets), route, targets) for one in cues_of([cue], Point)]
                _hand_over(aims[-2:], outsets)
            elif aims and not cue.is_automatic and _takes_arms(cue.work):
                aims[-1].reach.given_up = min(aims[-1].reach.given_up, max(cue.start - 0.3, aims[-1].reach.there))
        self._aims = Spans((aim.reach.start, aim.reach.end, aim) for aim in aims)

    def posed(self, time: float, rotations: Array, offset: Array) -> Array:
        """`rotations`, with whatever is being pointed at laid over them."""
        active = [(aim, level) for aim in self._aims.at(time) if (level := aim.reach.level(time))]
        if not active:
            return rotations
        twist = 0.0
        for aim, level in active:
            twist += (_twist(aim.target_at(time), aim.side) - twist) * level
        bones = list(_TRUNK)
        turns = quaternion_from_axis(np.radians([(0.0, twist * share, 0.0) for share in _TRUNK.values()]))
        rotations = rotations.copy()
        rotations[bones] = quaternion_product(turns, rotations[bones])
        whole, joints = forward(self._figure.joints, rotations, offset)
        for aim, level in active:
            target = (aim.target_at(time) - joints[UPPER_CHEST]) @ whole[UPPER_CHEST] + self._figure.joints[UPPER_CHEST]
            is_first = not any(other.side == aim.side for other, _ in active[: active.index((aim, level))])
            self._lay_arm(rotations, aim, target, level, is_first)
        return rotations

    def _lay_arm(self, rotations: Array, aim: _Aim, target: Array, level: float, is_first: bool) -> None:
        mirror, arm, fingers = np.ones(4) if aim.side == "left" else MIRROR, ARM_BONES[aim.side], FINGER_BONES[aim.side]
        is_polite = isinstance(aim.reach.cue.work.target, Person)  # people are shown with an open hand
        pose = _left_arm_towards(self._figure, target * (mirror[1], 1, 1), is_polite)
        # On the way the elbow is more bent, so the hand comes up near the body and then goes out.
        folding = 50 * math.sin(math.pi * level / max(aim.reach.cue.work.ttc.gain, 0.01)) * (1.0 if is_first else 0.25)
        pose[2] = quaternion_product(quaternion_from_axis(np.radians((0, -folding * level**0.5, 0))), pose[2])
        rotations[arm] = quaternion_blend(rotations[arm], pose * mirror, level)
        shape = body_units.hand_shape("soft" if is_polite else "point")[fingers]
        rotations[fingers] = quaternion_blend(rotations[fingers], shape, smoothstep(1.3 * level))


def _hand_over(aims: list[_Aim], outsets: Outsets) -> None:
    if len(aims) == 2:
        earlier, later = (aim.reach for aim in aims)
        if 0 < later.there - earlier.release < _BRIDGED + _QUICKEST and outsets.before(later.there) <= earlier.release:
            earlier.release = later.there
        earlier.given_up = min(earlier.given_up, later.there)


def _takes_arms(work: Work) -> bool:
    if not isinstance(work, Act) or work.entry.kind == "face":
        return isinstance(work, PlayCapture)
    entry = work.entry
    if entry.clip:
        return any(name.startswith(("left", "right")) for key in entry.clip.keys for name in key.channels)
    return not entry.units or bool(body_units.bones_moved_by(unit.code for unit in entry.units)[both("UpperArm")].any())


def _outward(way: Array) -> float:
    """Degrees to the left of straight ahead."""
    return math.degrees(math.atan2(way[0], way[2]))


def _twist(target: Array, side: str) -> float:
    sign = 1.0 if side == "left" else -1.0
    out = _outward(target * (sign, 1, 1))
    needed = max(out - _BEHIND + 20, 0.0) + min(out - _ACROSS - 25, 0.0) + 0.08 * out
    # Right behind the back neither way round is better, so the trunk takes neither.
    return sign * min(max(needed, -_MOST_TWIST), _MOST_TWIST) * smoothstep((180 - abs(out)) / 14)


def _left_arm_towards(figure: Figure, target: Array, is_open: bool) -> Array:
    """`target` is in the space of the T-pose's chest. The forearm lies on a line to it."""
    top, middle, wrist, tip = (figure.joints[both(part)[0]] for part in ("UpperArm", "LowerArm", "Hand", "IndexDistal"))
    upper, lower, hand = (float(length(one)) for one in (middle - top, wrist - middle, tip - wrist))
    distance = max(float(length(target - top)), upper + 0.5 * lower)
    way = _within_range(normalised(target - top))
    down = normalised(np.array([0.12, -1.0, -0.1]) + way[1] * np.array([0.5, 0.0, 0.8]))
    sag = normalised(down - way * (down @ way))
    # A near target is met with a bent elbow, so that the finger stops short of it.
    beyond = max(lower + 1.9 * hand, distance - 0.9 * upper)
    along = min(max((distance**2 + upper**2 - beyond**2) / (2 * distance), 0.1 * upper), 0.93 * upper)
    elbow = top + way * along + sag * math.sqrt(upper**2 - along**2)
    line = normalised(top + way * distance - elbow)
    reach = 100 * (elbow + line * lower - top * (0, 1, 1)) / (upper + lower)
    inward = np.cross(way, sag)
    palm = -0.6 * inward - sag if is_open else 0.55 * sag - inward
    return left_arm(figure, matrix_from_angles(usual_shoulder(reach)), reach, palm, line, sag)


def _within_range(way: Array) -> Array:
    out, up = _outward(way), math.asin(min(max(float(way[1]), -0.93), 0.93))
    out += 360 * (out < -150)
    limited = float(
        np.interp(
            out, (-150, -100, _ACROSS, _BEHIND + 20, 210), (_BEHIND + 20, _ACROSS, _ACROSS, _BEHIND + 20, _BEHIND + 20)
        )
    )
    return np.array(
        [math.sin(math.radians(limited)) * math.cos(up), math.sin(up), math.cos(math.radians(limited)) * math.cos(up)]
    )
