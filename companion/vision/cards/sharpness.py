"""How sharp an index is, for its size, in the direction in which it is most smeared."""

import numpy as np

from companion.vision.networks.crops import CropShape, Keypoints
from companion.vision.networks.reader import Floats
from companion.vision.reading import Image

_INDEX = CropShape(20, 34, 16, 0.5)


def sharpness(image: Image, keypoints: Keypoints) -> Floats:
    """The ink's slope over its contrast, per sixteenth of a keypoint: about 0.45 when crisp."""
    crops = _INDEX.cut(image, keypoints)[..., 1].astype(np.float32)
    down = (crops[:, 2:, 1:-1] - crops[:, :-2, 1:-1]) / 2
    across = (crops[:, 1:-1, 2:] - crops[:, 1:-1, :-2]) / 2
    xx, yy, xy = (each.mean((1, 2)) for each in (across * across, down * down, across * down))
    least = (xx + yy) / 2 - np.hypot((xx - yy) / 2, xy)
    return np.asarray(np.sqrt(least.clip(0) / (crops.var((1, 2)) + 1)), np.float32)
