"""A small version of a frame, in which a change of things shows and a change of light does not."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias, cast

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.reading import Box, Image
from companion.vision.tracking.geometry import Movement, Size

Mask: TypeAlias = NDArray[np.uint8]
Cells: TypeAlias = NDArray[np.bool_]

CELL = 8
"""The side, in a thumbnail's pixels, of the squares in which motion is recorded."""

_CELLS_ALONG = 48
_FLAT = 128
_BLACK = 60
# On a logarithmic scale more light adds the same to every pixel. 10 levels are about 10%.
_LOGARITHM = np.round(104 * np.log1p(np.arange(256) / 24)).astype(np.uint8)
# A strong cloth leaves one channel nearly black, where the logarithm would blow up its noise.
_PALER = 0.7 * np.eye(3) + 0.3 * np.array([[0.114, 0.587, 0.299]] * 3)


@dataclass(frozen=True)
class Thumbnail:
    colour: Image
    """Logarithmic BGR."""
    detail: Image
    """`colour` less its local mean, round 128: edges stay, while dimming and soft shadows go."""
    frame_size: Size

    @classmethod
    def of(cls, image: Image) -> Thumbnail:
        size = image.shape[1], image.shape[0]
        cells = [max(1, round(_CELLS_ALONG * side / max(size))) for side in size]
        # Sampling, then one exact halving, is several times quicker than averaging every pixel.
        sampled = cv2.resize(image, (2 * CELL * cells[0], 2 * CELL * cells[1]))
        small = cv2.resize(sampled, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        colour = cv2.LUT(cv2.transform(cv2.GaussianBlur(small, (3, 3), 0), _PALER), _LOGARITHM)
        detail = cv2.addWeighted(colour, 1, cv2.blur(colour, (9, 9)), -1, _FLAT)
        return cls(cast(Image, colour), cast(Image, detail), size)

    @property
    def size(self) -> Size:
        return self.colour.shape[1], self.colour.shape[0]

    @property
    def scale(self) -> NDArray[np.float64]:
        """Pixels of the frame to each of its own, across and down."""
        return np.divide(self.frame_size, self.size)

    @cached_property
    def strength(self) -> cv2.typing.MatLike:
        """How much detail there is, whether darker or brighter than round it."""
        return cv2.absdiff(self.detail, np.full_like(self.detail, _FLAT))

    def no_cells(self) -> Cells:
        return np.zeros((self.size[1] // CELL, self.size[0] // CELL), bool)

    def is_black(self) -> bool:
        """The lights are out or the lens is covered, so the frame says nothing of the table."""
        return bool(self.colour[::2, ::2].max() < _BLACK)

    def grey(self) -> Mask:
        return cast(Mask, cv2.cvtColor(self.detail, cv2.COLOR_BGR2GRAY))

    def has_detail(self, threshold: float) -> Mask:
        return beyond(self.strength, threshold)

    def moved(self, movement: Movement, now: Thumbnail) -> Thumbnail:
        """As it would look after a movement of the camera, filled out with `now` at the edges."""
        if not movement:
            return self
        matrix = movement.matrix() * (*self.scale, 1) / now.scale[:, None]
        colour, detail = (
            cv2.warpAffine(old, matrix, now.size, new.copy(), borderMode=cv2.BORDER_TRANSPARENT)
            for old, new in ((self.colour, now.colour), (self.detail, now.detail))
        )
        return Thumbnail(cast(Image, colour), cast(Image, detail), now.frame_size)

    def patched(self, other: Thumbnail, cells: Cells) -> Thumbnail:
        """This thumbnail, with `other` in some cells."""
        if cells.all() or not cells.any():
            return other if cells.any() else self
        where, colour, detail = from_cells(cells), self.colour.copy(), self.detail.copy()
        cv2.copyTo(other.colour, where, colour)
        cv2.copyTo(other.detail, where, detail)
        return Thumbnail(colour, detail, self.frame_size)

    def differs(self, other: Thumbnail, threshold: float, *, loosely: bool = False) -> Mask:
        """Where detail differs by more than noise and dimming, or `loosely` a pixel's shift, do."""
        apart = cv2.absdiff(self.detail, other.detail)
        if not cv2.countNonZero(plain := beyond(apart, threshold)):
            return plain
        if loosely:
            near = np.ones((3, 3), np.uint8)
            above = cv2.subtract(self.detail, cv2.dilate(other.detail, near))
            apart = cv2.max(above, cv2.subtract(cv2.erode(other.detail, near), self.detail))
        edges = cv2.max(self.strength, other.strength)
        return beyond(cv2.addWeighted(apart, 1, edges, -0.3, 0), threshold)

    def change(self, other: Thumbnail) -> NDArray[np.float32]:
        """The mean difference of detail in each cell."""
        apart = cv2.cvtColor(cv2.absdiff(self.detail, other.detail), cv2.COLOR_BGR2GRAY)
        return _cell_means(apart.astype(np.float32))

    def relit(self, now: Thumbnail) -> Image:
        """Its colours under the exposure and the white balance that most of `now` has."""
        apart = now.colour[::10, ::10].astype(np.int16) - self.colour[::10, ::10]
        return cast(Image, cv2.add(self.colour, np.append(np.median(apart, axis=(0, 1)), 0)))


def beyond(amounts: cv2.typing.MatLike, threshold: float) -> Mask:
    """Where any of three channels is over the threshold."""
    over = cv2.threshold(amounts, threshold, 255, cv2.THRESH_BINARY)[1]  # quicker than `inRange`
    return cast(Mask, cv2.threshold(cv2.cvtColor(over, cv2.COLOR_BGR2GRAY), 0, 255, 0)[1])


def to_cells(mask: Mask) -> Cells:
    """The cells with more than a stray pixel or two set."""
    return _cell_means(mask) > 255 * 2.5 / CELL**2


def from_cells(cells: Cells) -> Mask:
    full = cells.astype(np.uint8) * 255
    return cast(Mask, cv2.resize(full, None, fx=CELL, fy=CELL, interpolation=cv2.INTER_NEAREST))


def grown(mask: Mask, by: int) -> Mask:
    return cast(Mask, cv2.dilate(mask, np.ones((2 * by + 1, 2 * by + 1), np.uint8)))


def around(cells: Cells) -> Cells:
    return grown(cells.view(np.uint8), 1) > 0


def boxes_round(cells: Cells, size: Size) -> list[Box]:
    """The box of each patch of cells, in a frame of `size`."""
    across, down = np.divide(size, cells.shape[::-1]).tolist()
    outlines = cv2.findContours(cells.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return [
        (x * across, y * down, (x + width) * across, (y + height) * down)
        for x, y, width, height in map(cv2.boundingRect, outlines[0])
    ]


def window(shape: tuple[int, ...], box: Box, size: Size) -> tuple[slice, slice]:
    """The part of a scaled-down picture that `box` covers in a frame of `size`."""
    across, down = shape[1] / size[0], shape[0] / size[1]
    left = min(max(0, int(box[0] * across)), shape[1] - 1)
    top = min(max(0, int(box[1] * down)), shape[0] - 1)
    return (
        slice(top, max(top, int(box[3] * down)) + 1),
        slice(left, max(left, int(box[2] * across)) + 1),
    )


def _cell_means(amounts: cv2.typing.MatLike) -> NDArray[np.float32]:
    means = cv2.resize(amounts, None, fx=1 / CELL, fy=1 / CELL, interpolation=cv2.INTER_AREA)
    return np.asarray(means, np.float32)
