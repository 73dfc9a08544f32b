"""Arrays as Qt images."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QImage


def image_of(pixels: NDArray[np.uint8], layout: QImage.Format) -> QImage:
    """A view, not a copy: `pixels` must outlive it."""
    return QImage(pixels.data, pixels.shape[1], pixels.shape[0], pixels.strides[0], layout)


def pixels_of(image: QImage) -> NDArray[np.uint8]:
    """A view, not a copy, of an image with four bytes to a pixel."""
    return np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), image.width(), 4)
