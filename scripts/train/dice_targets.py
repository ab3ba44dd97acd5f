"""Dice in the format of training scenes."""

import numpy as np
from numpy.typing import ArrayLike

from companion.vision.dice.crops import FACES
from scripts.data.scenes import Target, to_row

POSE = np.dtype([("top", "f4", 2), ("axes", "f4", (2, 2)), ("lean", "f4", 2), ("hidden", "f4")])
"""The top face: its middle, its right and down as columns, its normal, and the share covered."""

CUBE_FACES = [number for number, face in enumerate(FACES) if face.startswith("pips")]


def die_target(
    centre: ArrayLike, unit: float, face: int, pose: ArrayLike = (), numerals: bool = False
) -> Target:
    """A die of `unit` pixels to an inradius. A real photo's label gives no `pose`.

    A `face` below 0 is a die of another kind. `numerals` says that a d6 has them for pips.
    """
    middle = complex(*np.asarray(centre, float))
    values = np.round(np.asarray(pose, float), 3).tolist()
    labels = {"face": face} | ({"numerals": 1} if numerals else {})
    return Target(to_row(middle - 1j * unit, middle), labels, turns=True, pose=values)
