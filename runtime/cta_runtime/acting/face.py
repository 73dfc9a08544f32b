"""From face units, visemes and a blink to the weights of the standard face's shapes."""

from collections.abc import Mapping

import numpy as np

from cta_resources.standard.face import FACE_CODES, FACE_SHAPES, SHAPE_INDEX, VISEMES
from cta_runtime.acting.manner import Manner
from cta_runtime.geometry import Array


def _shapes(code: int) -> list[int]:
    number, side = divmod(code, 10)
    names = [f"AU{number}", *(f"AU{number}_{suffix}" for own, suffix in ((1, "R"), (2, "L")) if side in (0, own))]
    return [SHAPE_INDEX[name] for name in names if name in SHAPE_INDEX]


_SHAPES_OF_CODE = {code: _shapes(code) for code in FACE_CODES}
_VISEMES = [SHAPE_INDEX[f"viseme_{name}"] for name in VISEMES]
_MOUTH_SHAPING = [
    shape for number in (10, 16, 18, 19, 22, 23, 24, 25, 26, 27, 28, 32) for shape in _shapes(number * 10)
]
_WIDE, _DROOPING, _CLOSED, _SMILING_SHUT, _CORNERS = (_shapes(code) for code in (50, 410, 430, 470, 120))
_BROWS = _shapes(10) + _shapes(20)
_CHEEKS, _CONCERN = _shapes(60), _shapes(10) + _shapes(40) + _shapes(150)
_RESTING_SMILE = 0.34
_EYE_TURNS = {610: (45.0, 0.0), 620: (-45.0, 0.0), 630: (0.0, 35.0), 640: (0.0, -35.0)}


def face_shapes(
    units: Mapping[int, float], visemes: Array, speaking: float, blink: float, liveliness: float, manner: Manner
) -> Array:
    shapes = np.zeros(len(FACE_SHAPES))
    for code, level in units.items():
        for shape in _SHAPES_OF_CODE.get(code, ()):
            shapes[shape] = max(shapes[shape], level)
    unasked = liveliness * max(1 - 1.5 * float(shapes.max()), 0.0)
    shapes[_CORNERS] += unasked * (_RESTING_SMILE + 0.3 * manner.smile) * (1 - manner.gravity)
    shapes[_CHEEKS] += unasked * 0.3 * manner.smile * (1 - manner.gravity)
    shapes[_CONCERN] += unasked * 0.32 * manner.gravity
    shapes[_BROWS] += unasked * 0.45 * manner.brows
    # Speech needs the mouth, or lips that an expression holds apart would never meet on a p.
    shapes[_MOUTH_SHAPING] *= (1 - 0.65 * speaking) * (1 - visemes[1] - visemes[2])
    shapes[_CORNERS] *= 1 - 0.45 * (visemes[-1] + visemes[-2])
    shapes[_VISEMES[1:]] = visemes[1:]
    # The lids can shut only once between them.
    left_open = 1 - shapes[_SMILING_SHUT]
    shapes[_CLOSED] = np.minimum(np.maximum(shapes[_CLOSED], blink), left_open)
    left_open -= shapes[_CLOSED]
    shapes[_DROOPING] = np.minimum(shapes[_DROOPING], left_open)
    shapes[_WIDE] *= left_open
    return np.clip(shapes, 0, 1)


def eye_turn(units: Mapping[int, float]) -> Array:
    """What the gaze units add to the eyes' yaw and pitch."""
    turn: Array = np.array([units.get(code, 0.0) for code in _EYE_TURNS]) @ np.array(list(_EYE_TURNS.values()))
    return turn
