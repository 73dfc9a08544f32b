"""Pictures on the OpenGL side."""

import numpy as np
from OpenGL import GL
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from cta_runtime.assets.model import CLAMP_TO_EDGE, Model, Pixels, Texture
from cta_runtime.render.images import image_of, pixels_of


def upload(
    pixels: Pixels, wrap: tuple[int, int] = (CLAMP_TO_EDGE, CLAMP_TO_EDGE), nearest: bool = False, blend: bool = True
) -> int:
    """A new mipmapped texture. Blending two mipmaps costs twice as much, but hides the seam between them on a floor."""
    pixels = _within_limit(np.ascontiguousarray(pixels))
    height, width = pixels.shape[:2]
    handle = int(GL.glGenTextures(1))
    GL.glBindTexture(GL.GL_TEXTURE_2D, handle)
    GL.glTexImage2D(GL.GL_TEXTURE_2D, 0, GL.GL_RGBA8, width, height, 0, GL.GL_RGBA, GL.GL_UNSIGNED_BYTE, pixels)
    GL.glGenerateMipmap(GL.GL_TEXTURE_2D)
    for name, value in (
        (GL.GL_TEXTURE_MIN_FILTER, GL.GL_LINEAR_MIPMAP_LINEAR if blend else GL.GL_LINEAR_MIPMAP_NEAREST),
        (GL.GL_TEXTURE_MAG_FILTER, GL.GL_NEAREST if nearest else GL.GL_LINEAR),
        (GL.GL_TEXTURE_WRAP_S, wrap[0]),
        (GL.GL_TEXTURE_WRAP_T, wrap[1]),
    ):
        GL.glTexParameteri(GL.GL_TEXTURE_2D, name, value)
    return handle


class Textures:
    """Those of one model."""

    def __init__(self, model: Model) -> None:
        self._images, self._blend = model.images, not model.skins
        self._handles: dict[tuple[int, tuple[int, int], bool], int] = {}

    def bind(self, textures: tuple[Texture | None, ...]) -> None:
        """Each to the unit of its place in `textures`."""
        for unit, texture in enumerate(textures):
            if texture is not None:
                GL.glActiveTexture(GL.GL_TEXTURE0 + unit)
                key = (texture.image, texture.wrap, texture.nearest)
                if key not in self._handles:
                    self._handles[key] = upload(self._images[texture.image], texture.wrap, texture.nearest, self._blend)
                GL.glBindTexture(GL.GL_TEXTURE_2D, self._handles[key])


def _within_limit(pixels: Pixels) -> Pixels:
    limit = int(GL.glGetIntegerv(GL.GL_MAX_TEXTURE_SIZE))
    if max(pixels.shape) <= limit:
        return pixels
    smaller = image_of(pixels, QImage.Format.Format_RGBA8888).scaled(
        min(pixels.shape[1], limit), min(pixels.shape[0], limit), mode=Qt.TransformationMode.SmoothTransformation
    )
    smaller.convertTo(QImage.Format.Format_RGBA8888)
    return pixels_of(smaller).copy()
