"""Pictures of cloth."""

import numpy as np

from cta_resources.generate.people.design import Palette
from cta_resources.generate.people.painting import canvas, shaded
from cta_resources.generate.shapes import Array, Values, bell, colour


def trim(palette: Palette) -> Array:
    """The colour of bands and edges."""
    return shaded(colour(palette.top), palette.top_shade, 0.3)


def ribbing(palette: Palette, ribs: int) -> Array:
    around, _ = canvas(6 * ribs + 1, 2)
    return shaded(colour(palette.top), palette.top_shade, 0.3 + 0.24 * np.cos(2 * np.pi * ribs * around))


def tweed(palette: Palette, places: Array) -> Array:
    """A faint check, wide enough not to shimmer in a long shot."""
    columns = places.shape[1]
    steps = (np.linalg.norm(np.diff(places, axis=axis, prepend=places.take([0], axis)), axis=2) for axis in (0, 1))
    down, across = (step.cumsum(axis) for axis, step in enumerate(steps))
    lines = sum(bell(along % 0.036, 0.018, 0.0028) for along in (down, across - across[:, [columns // 2]]))
    return shaded(colour(palette.top), palette.top_shade, 0.3 * np.asarray(lines))


def fold(across: Array, at: float, strength: Values) -> Array:
    """How dark a fold is: a wedge of shade that thins to nothing with `strength`, and a light ridge above it."""
    width = 0.0012 + 0.0045 * np.asarray(strength)
    return np.asarray(np.sqrt(strength) * (bell(across, at, width) - 0.3 * bell(across, at + 2 * width, width)))
