"""Lays a body's layers over one another: rest, held poses, steps, clips, idle life and the turn of the head."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from cta_runtime.acting.figure import (
    CHEST,
    HEAD,
    HIPS,
    IS_LEG,
    LEG_BONES,
    NECK,
    STANDING,
    UPPER_CHEST,
    Figure,
    joints_blended,
)
from cta_runtime.acting.gestures import Layer
from cta_runtime.acting.limbs import Legs
from cta_runtime.acting.locomotion import Carriage
from cta_runtime.acting.pointing import Pointing
from cta_runtime.acting.poses import Poses
from cta_runtime.assets.humanoid import forward
from cta_runtime.geometry import (
    Array,
    matrix_from_quaternion,
    quaternion_from_axis,
    quaternion_product,
)

_STRAIGHTEST = 0.9995  # of a leg's length: a locked knee snaps


def head_turn(yaw: float, pitch: float, swings: Array) -> None:
    """Adds a turn of the head to `swings`. The chest helps, and the more so the larger it is."""
    chest = yaw * min(0.15 + abs(yaw) / 250, 0.4)
    swings[[CHEST, UPPER_CHEST], 1] += chest / 2
    swings[NECK, :2] += -0.4 * pitch, 0.4 * (yaw - chest)
    swings[HEAD, :2] += -0.6 * pitch, 0.6 * (yaw - chest)


class Body:
    def __init__(self, figure: Figure, poses: Poses, pointing: Pointing) -> None:
        self._figure, self._poses, self._pointing = figure, poses, pointing
        self._legs = Legs(figure)

    def pose(
        self, time: float, carriage: Carriage, layers: list[Layer], swings: Array, travel: Array, readiness: float
    ) -> tuple[Array, Array]:
        """Turns and joints. `swings` (degrees) and `travel` (shares of the hips' height) go on top of all else."""
        figure = self._figure
        rotations, held_travel = self._poses.at(time, readiness)
        held_legs = rotations[LEG_BONES]
        rotations = _laid_over(_swung(rotations, carriage.swings), layers, ~IS_LEG)
        for layer in layers:
            held_travel += (layer.travel - held_travel) * layer.weights[-1]
        rotations = _swung(rotations, swings)
        offset = (held_travel + travel) * figure.hips_height + carriage.travel
        rotations = self._pointing.posed(time, rotations, offset)

        # A clip that has the legs has the floor as well, so the hips need not come down to reach it.
        planted = float(np.prod([1 - layer.weights[LEG_BONES].max() for layer in layers]))
        pelvis = matrix_from_quaternion(rotations[HIPS])
        to_ankles = carriage.ankles - (figure.joints[HIPS] + offset + self._legs.sockets @ pelvis.T)
        drop = self._drop_to_reach(to_ankles)
        offset[1] -= drop * planted
        to_ankles[:, 1] += drop
        rotations[LEG_BONES] = self._legs.solve(pelvis, to_ankles, carriage.feet, carriage.toes)
        if planted == 1 and (held_legs == STANDING[LEG_BONES]).all():
            return forward(figure.joints, rotations, offset)
        return self._with_legs_moved(rotations, offset, held_legs, layers, planted)

    def _drop_to_reach(self, to_ankles: Array) -> float:
        reach = _STRAIGHTEST * self._legs.reach
        highest = np.sqrt(np.maximum(reach**2 - to_ankles[:, 0] ** 2 - to_ankles[:, 2] ** 2, 0.45 * reach**2))
        # A soft maximum, so that the hips do not jerk as the weight passes from foot to foot.
        softness = 0.0015 * self._figure.leg_length
        return softness * float(np.logaddexp.reduce([0.0, *((-to_ankles[:, 1] - highest) / softness)]))

    def _with_legs_moved(
        self, rotations: Array, offset: Array, held_legs: Array, layers: list[Layer], planted: float
    ) -> tuple[Array, Array]:
        """The lower foot stays as high as it was, and no foot goes through the floor."""
        figure = self._figure
        before = figure.sinking(forward(figure.joints, rotations, offset)[1])
        rotations[LEG_BONES] = quaternion_product(held_legs, rotations[LEG_BONES])
        turns, joints = forward(figure.joints, _laid_over(rotations, layers, IS_LEG), offset)
        after = figure.sinking(joints)
        joints[:, 1] += max((after - before) * planted, after)
        return turns, joints


def _swung(rotations: Array, degrees: Array) -> Array:
    return quaternion_product(quaternion_from_axis(np.radians(degrees)), rotations) if degrees.any() else rotations


def _laid_over(rotations: Array, layers: Iterable[Layer], bones: NDArray[np.bool_]) -> Array:
    for layer in layers:
        rotations = joints_blended(rotations, layer.rotations, layer.weights[:-1] * bones)
    return rotations
