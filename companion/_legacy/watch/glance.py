"""A small version of a frame, in which a change of things shows and a change of light does not."""

from dataclasses import dataclass
from typing import TypeAlias, cast

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.reading import Box, Image

Mask: TypeAlias = NDArray[np.uint8]
Transform: TypeAlias = NDArray[np.float64]
"""A 2 × 3 affine matrix."""

CELL = 8
"""The side, in a glance's pixels, of the squares in which motion is recorded."""

_CELLS_ALONG = 48
_FLAT = 128
# On a logarithmic scale more light adds the same to every pixel. 10 steps are about 10%.
_LOGARITHM = np.round(104 * np.log1p(np.arange(256) / 24)).astype(np.uint8)


@dataclass(frozen=True, slots=True)
class Glance:
    colour: Image
    """Logarithmic BGR."""
    detail: Image
    """`colour` less its local mean, round 128: edges stay, while dimming and soft shadows go."""

    @classmethod
    def of(cls, image: Image) -> "Glance":
        height, width = image.shape[:2]
        cells = [
            max(1, round(_CELLS_ALONG * side / max(height, width))) for side in (width, height)
        ]
        # Sampling, then one exact halving, is several times quicker than averaging every pixel.
        sampled = cv2.resize(image, (2 * CELL * cells[0], 2 * CELL * cells[1]))
        small = cv2.resize(sampled, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        colour = cv2.LUT(cv2.GaussianBlur(small, (3, 3), 0), _LOGARITHM)
        detail = cv2.addWeighted(colour, 1, cv2.blur(colour, (9, 9)), -1, _FLAT)
        return cls(cast(Image, colour), cast(Image, detail))

    @property
    def size(self) -> tuple[int, int]:
        return self.colour.shape[1], self.colour.shape[0]

    def brightness(self) -> float:
        return float(self.colour[::4, ::4].mean())

    def is_black(self) -> bool:
        """The lights are out or the lens is covered, so the frame says nothing of the table."""
        return bool(self.colour.max() < 60)

    def has_detail(self, threshold: float) -> Mask:
        return _beyond(_strength(self.detail), threshold)

    def warped(self, transform: Transform) -> "Glance":
        colour, detail = (
            cv2.warpAffine(each, transform, self.size, borderMode=cv2.BORDER_REPLICATE)
            for each in (self.colour, self.detail)
        )
        return Glance(cast(Image, colour), cast(Image, detail))

    def patched(self, other: "Glance", cells: Mask) -> "Glance":
        """This glance, with `other` in some cells."""
        where = from_cells(cells)
        colour, detail = self.colour.copy(), self.detail.copy()
        cv2.copyTo(other.colour, where, colour)
        cv2.copyTo(other.detail, where, detail)
        return Glance(colour, detail)


def differences(detail: Image, other: Image, threshold: float) -> Mask:
    """Where two pictures of detail differ by more than noise, dimming or a tremor would explain."""
    apart = cv2.absdiff(detail, other)
    plain = _beyond(apart, threshold)
    if not cv2.countNonZero(plain):
        return plain
    edges = cv2.max(_strength(detail), _strength(other))
    return _beyond(cv2.addWeighted(apart, 1, edges, -0.3, 0), threshold)


def displacements(detail: Image, other: Image, threshold: float) -> Mask:
    """Where two pictures of detail differ by more than a shift of a pixel would explain."""
    near = np.ones((3, 3), np.uint8)
    above = cv2.subtract(detail, cv2.dilate(other, near))
    below = cv2.subtract(cv2.erode(other, near), detail)
    return _beyond(cv2.max(above, below), 1.5 * threshold)


def colour_shift(now: Glance, before: Glance) -> NDArray[np.float64]:
    """How much brighter each channel has become over most of the picture."""
    apart = now.colour[::10, ::10].astype(np.int16) - before.colour[::10, ::10]
    return np.asarray(np.median(apart.reshape(-1, 3), axis=0), np.float64)


def recoloured(now: Glance, before: Glance, threshold: float) -> Mask:
    """Where colours changed beyond a common shift. Unlike `differences`, it fills flat shapes."""
    shifted = cv2.add(before.colour, np.append(colour_shift(now, before), 0))
    return _beyond(cv2.absdiff(now.colour, shifted), threshold)


def to_cells(mask: Mask) -> Mask:
    """The cells with more than a stray pixel or two set."""
    share = cv2.resize(mask, None, fx=1 / CELL, fy=1 / CELL, interpolation=cv2.INTER_AREA)
    return (share > 255 * 2.5 / CELL**2).astype(np.uint8)


def from_cells(cells: Mask) -> Mask:
    return cast(Mask, cv2.resize(cells, None, fx=CELL, fy=CELL, interpolation=cv2.INTER_NEAREST))


def grown(mask: Mask, by: int) -> Mask:
    return cast(Mask, cv2.dilate(mask, np.ones((2 * by + 1, 2 * by + 1), np.uint8)))


def within(small: Mask, box: Box, size: tuple[int, int]) -> Mask:
    """A view of the part of a scaled-down picture that `box` covers in a frame of `size`."""
    across, down = small.shape[1] / size[0], small.shape[0] / size[1]
    left = min(max(0, int(box[0] * across)), small.shape[1] - 1)
    top = min(max(0, int(box[1] * down)), small.shape[0] - 1)
    return small[top : max(top, int(box[3] * down)) + 1, left : max(left, int(box[2] * across)) + 1]


def _strength(detail: Image) -> cv2.typing.MatLike:
    return cv2.absdiff(detail, np.full_like(detail, _FLAT))


def _beyond(amounts: cv2.typing.MatLike, threshold: float) -> Mask:
    return cast(Mask, cv2.bitwise_not(cv2.inRange(amounts, (0, 0, 0), (threshold,) * 3)))
