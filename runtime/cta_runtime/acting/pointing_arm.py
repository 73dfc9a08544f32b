"""The shape of an arm that points, and the turn of the trunk that brings the target within its range."""

import math

import numpy as np

from cta_runtime.acting.figure import Figure, both
from cta_runtime.acting.limbs import left_arm
from cta_runtime.acting.tracks import usual_shoulder
from cta_runtime.geometry import Array, cross, length, matrix_from_angles, normalised, smoothstep

# Degrees out from straight ahead: the arm's range against the chest, and the most that the trunk adds to it.
_ACROSS, _BEHIND, _MOST_TWIST = -40.0, 125.0, 55.0
_EASY = (-15.0, 85.0)  # within this the trunk hardly turns


def twist_for(target: Array) -> float:
    """For the left arm."""
    out = _outward(target)
    needed = out - min(max(out, _EASY[0]), _EASY[1]) + 0.08 * out
    # Right behind the back, or overhead, neither way round is better, so the trunk takes neither.
    sureness = smoothstep((180 - abs(out)) / 25) * smoothstep(math.hypot(target[0], target[2]) / 0.6)
    return min(max(needed, -_MOST_TWIST), _MOST_TWIST) * sureness


def left_arm_towards(figure: Figure, target: Array, room: float, is_open: bool) -> Array:
    """`target` is in the space of the T-pose's chest. The forearm lies on a line to it, and the hand keeps in `room`."""
    top, middle, wrist, tip = (figure.joints[both(part)[0]] for part in ("UpperArm", "LowerArm", "Hand", "IndexDistal"))
    upper, lower, hand = (float(length(one)) for one in (middle - top, wrist - middle, tip - wrist))
    distance, way = float(length(target - top)), _within_range(normalised(target - top))
    height = max(float(way[1]), 0.0)
    down = np.array([0.12 + 1.2 * height**2, -1.0, -0.1 + 0.4 * height])
    sag = normalised(down - way * (down @ way))
    # With little room the elbow bends; and with the hand high it goes out, to clear the head.
    span, beyond = max(min(distance - 0.5 * hand, room), 1.5 * upper), lower + 1.3 * hand
    along = min(max((span**2 + upper**2 - beyond**2) / (2 * span), 0.1 * upper), (0.92 - 0.3 * height**2) * upper)
    elbow = top + way * along + sag * math.sqrt(upper**2 - along**2)
    line = normalised(top + way * max(distance, span) - elbow)
    reach = 100 * (elbow + line * lower - top * (0, 1, 1)) / (upper + lower)
    inward = cross(way, sag)
    palm = -0.6 * inward - sag if is_open else 0.55 * sag - inward
    return left_arm(figure, matrix_from_angles(usual_shoulder(reach)), reach, palm, line, sag)


def _outward(way: Array) -> float:
    return math.degrees(math.atan2(way[0], way[2]))


def _within_range(way: Array) -> Array:
    """For a target that passes behind the back, the arm goes round by the front."""
    out = float(
        np.interp(_outward(way), (-180, -90, _ACROSS, _BEHIND, 180), (_BEHIND, _ACROSS, _ACROSS, _BEHIND, _BEHIND))
    )
    level = math.hypot(way[0], way[2])
    return np.array([math.sin(math.radians(out)) * level, way[1], math.cos(math.radians(out)) * level])
