"""Small pictures of a piece, by which it is found again without being read."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import cast

import cv2
import numpy as np

from companion.vision.reading import Image, Piece
from companion.vision.tracking.geometry import Movement, holds, spots
from companion.vision.tracking.thumbnail import Mask

_DIE, _INDEX = (24, 24), (12, 24)
_DEFOCUS = (1.5, 3.0)
"""Blurs, in a patch's pixels, that a hunting focus may add."""
_FAINTEST = 0.25
"""The share of its contrast that a piece keeps in shade, out of focus."""


@dataclass(frozen=True, slots=True)
class Patch:
    at: complex
    step: complex
    """One of its pixels to the right, in the frame."""
    size: float
    """That of its keypoint."""
    pixels: Mask

    @classmethod
    def all_of(cls, piece: Piece, image: Image) -> list[Patch]:
        """A die with its outline, or each index without the card's edge, which all cards share."""
        if piece.colour is not None or not piece.keypoints:
            steps, shape = [complex(size / 8) for _, size in spots(piece)], _DIE
        else:
            downs = (complex(*each.foot) - complex(*each.head) for each in piece.keypoints)
            steps, shape = [down / 12j for down in downs], _INDEX
        return [
            cls(at, step, size, _cut(image, at, step, *shape))
            for (at, size), step in zip(spots(piece), steps, strict=True)
        ]

    @property
    def contrast(self) -> float:
        return float(cv2.meanStdDev(self.pixels)[1].item())

    def moved(self, movement: Movement) -> Patch:
        turn = movement.turn
        return replace(
            self, at=movement(self.at), step=self.step * turn, size=self.size * abs(turn)
        )

    def find(self, image: Image, reach: float, *, blurred: bool = False) -> tuple[float, complex]:
        """Its best likeness within `reach` sizes, up to 1 whatever the light, and how far off."""
        if not holds((0, 0, image.shape[1], image.shape[0]), self.at):
            return 0.0, 0j
        slack = max(1, round(reach * self.size / max(abs(self.step), 1e-6)))
        height, width = self.pixels.shape
        window = _cut(image, self.at, self.step, width + 2 * slack, height + 2 * slack)
        versions = [cv2.GaussianBlur(self.pixels, (0, 0), by) for by in _DEFOCUS if blurred]
        scores = np.max(
            [
                cv2.matchTemplate(window, each, cv2.TM_CCOEFF_NORMED)
                for each in versions or [self.pixels]
            ],
            axis=0,
        )
        _, likeness, _, (x, y) = cv2.minMaxLoc(scores)
        # Bare cloth has the shape of anything, faintly.
        contrast = cv2.meanStdDev(window[y : y + height, x : x + width])[1].item()
        likeness *= min(1.0, contrast / max(_FAINTEST * self.contrast, 1e-6))
        return likeness, self.step * complex(x - slack, y - slack)


def _cut(image: Image, at: complex, step: complex, width: int, height: int) -> Mask:
    """Cut at twice the size and halved, since sampling alone would turn grain into noise."""
    corner = at - step / 2 * complex(2 * width - 1, 2 * height - 1) / 2
    sampled = cv2.warpAffine(
        image,
        Movement(step / 2, corner).matrix(),
        (2 * width, 2 * height),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    small = cv2.resize(sampled, (width, height), interpolation=cv2.INTER_AREA)
    return cast(Mask, cv2.GaussianBlur(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY), (3, 3), 0))
