"""Which way a person must look to see a target."""

import math

import numpy as np

from cta_runtime.acting.attention import Aside, Target
from cta_runtime.acting.figure import both, figure_for
from cta_runtime.acting.targets import Targets
from cta_runtime.geometry import Array, matrix_from_angles, smoothstep
from cta_runtime.language.script import Person
from cta_runtime.timeline.scenery import Scenery

_FURTHEST_LOOK = np.array([72.0, 42.0])
_CHEATING_OUT = np.array([0.0, 0.0, 0.85])  # actors look a little downstage of each other, to keep their faces seen


def yaw_and_pitch(way: Array) -> Array:
    x, y, z = way.tolist()
    return np.degrees([math.atan2(x, z), math.atan2(y, math.hypot(x, z))])


class Sight:
    def __init__(self, person: Person, scenery: Scenery, targets: Targets) -> None:
        self._targets, self._route = targets, scenery.routes[person]
        self._eyes = figure_for(person).joints[both("Eye")].mean(0)

    def direction(self, target: Target, time: float) -> Array:
        point = self._locate("student" if isinstance(target, Aside) else target, time)
        if point is None:
            return np.zeros(2)
        placement = self._route.placement_at(time)
        own = (point - placement.position) @ matrix_from_angles(placement.rotation) - self._eyes * placement.scale
        angles = yaw_and_pitch(own) + (target if isinstance(target, Aside) else 0.0)
        # Nobody twists round to what is right behind them.
        willing = 1 - smoothstep((abs(angles[0]) - 145) / 30 if target == "board" else (abs(angles[0]) - 100) / 40)
        furthest = _FURTHEST_LOOK * (0.8 if target == "board" else 1.0)
        direction: Array = willing * np.clip(angles, -furthest, furthest)
        return direction

    def _locate(self, target: Target, time: float) -> Array | None:
        """Where in the world a target is; None for straight ahead."""
        if target == "ahead" or isinstance(target, Aside):
            return None
        point = self._targets.locate("camera" if target == "student" else target, time)
        return point + _CHEATING_OUT if isinstance(target, Person) else point
