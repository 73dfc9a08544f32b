"""Arrays as Qt images, and images that are used again."""

from collections import deque

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QImage


def image_of(pixels: NDArray[np.uint8], layout: QImage.Format) -> QImage:
    """A view, not a copy: `pixels` must outlive it."""
    return QImage(pixels.data, pixels.shape[1], pixels.shape[0], pixels.strides[0], layout)


def pixels_of(image: QImage) -> NDArray[np.uint8]:
    """A view, not a copy, of an image with four bytes to a pixel."""
    return np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), image.width(), 4)


class Copier:
    """Copies into a few images in turn. Fresh memory for a picture can cost twenty times as much as the copy."""

    def __init__(self, count: int) -> None:
        self._images = deque(QImage() for _ in range(count))

    def copy(self, source: QImage) -> QImage:
        """To paint on. Hand on only a `QImage(copy)`: Qt then spares it, if it is still held when its turn comes."""
        self._images.rotate()
        oldest = self._images[0]
        if source.isNull() or (oldest.size(), oldest.format()) != (source.size(), source.format()):
            self._images[0] = source.copy()
        else:
            np.copyto(np.asarray(oldest.bits()), np.asarray(source.constBits()))
        return self._images[0]
