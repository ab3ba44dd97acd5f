"""Why a piece is no longer seen: was it taken away, or is something over it?"""

from functools import cached_property
from typing import Literal

import cv2
import numpy as np
from numpy.typing import NDArray

from companion._legacy.watch.glance import (
    Glance,
    Mask,
    colour_shift,
    differences,
    grown,
    recoloured,
    within,
)
from companion._legacy.watch.tracks import spot_boxes, spots
from companion.vision.reading import Box, Piece

_RECOLOURED = 20
_NEW_VIEW = 0.55
_SAME_LIGHT = 45


class Change:
    """What differs between the table as it was and as it is."""

    def __init__(self, before: Glance, now: Glance, size: tuple[int, int], noise: float) -> None:
        self._before, self._now, self._size = before, now, size
        flat = recoloured(now, before, _RECOLOURED)
        self.mask: Mask = flat | differences(now.detail, before.detail, noise)
        self.is_new_view = cv2.countNonZero(flat) > _NEW_VIEW * flat.size
        """So much differs that the camera must be looking elsewhere, or be blocked."""
        # A hand the colour of the table shows only as an outline, so gaps are bridged and filled.
        outlines = cv2.findContours(grown(self.mask, 3), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        self._reaching = [cv2.convexHull(each) for each in outlines[0] if self._at_edge(each)]

    @cached_property
    def _same_light(self) -> bool:
        return bool(np.abs(colour_shift(self._now, self._before)).max() < _SAME_LIGHT)

    @cached_property
    def _blobs(self) -> Mask:
        labels = cv2.connectedComponents(grown(self.mask, 1))[1]
        return np.asarray(np.minimum(labels, 255), np.uint8)

    def explain(self, piece: Piece) -> Literal["gone", "under an arm", "unclear"]:
        """An arm reaches in from the edge of the picture. A piece that went leaves bare table."""
        if not any(self._in_view(box) for box in spot_boxes(piece)):
            return "under an arm"  # or as good as: a nudge has left it just out of the picture
        blob = self._blob(piece)
        reaching = self.is_reached(piece)
        table = self._table_colours(blob, piece)
        bare = any(
            _like(
                np.median(within(self._now.colour, box, self._size), axis=(0, 1)), table, reaching
            ).mean()
            > 0.15
            for box in spot_boxes(piece)
        )
        if bare:
            return "gone" if self._same_light and not reaching else "unclear"
        return "under an arm" if reaching else "unclear"

    def bared(self, piece: Piece) -> float:
        """The share of a piece's box that has turned into table."""
        pixels = within(self._now.colour, piece.box, self._size)
        changed = within(self.mask, piece.box, self._size) > 0
        table = np.median(self._table_colours(self._blob(piece), piece), axis=0)
        return float(_like(table, pixels[changed], strictly=False).sum() / changed.size)

    def _blob(self, piece: Piece) -> int:
        counts = np.bincount(within(self._blobs, piece.box, self._size).ravel(), minlength=2)
        return int(counts[1:].argmax()) + 1 if counts[1:].any() else 0

    def _in_view(self, box: Box) -> bool:
        return min(box[:2]) > -2 and box[2] < self._size[0] + 2 and box[3] < self._size[1] + 2

    def _at_edge(self, outline: cv2.typing.MatLike) -> bool:
        x, y, width, height = cv2.boundingRect(outline)
        return 0 in (x, y, self._now.size[0] - x - width, self._now.size[1] - y - height)

    def is_reached(self, piece: Piece) -> bool:
        """Whether it lies within a change that comes in from the edge and is larger than itself."""
        scale = self._now.size[0] / self._size[0]
        least = min(1.8 * within(self.mask, piece.box, self._size).size, 0.03 * self.mask.size)
        return not self.is_new_view and any(
            cv2.pointPolygonTest(hull, (at.real * scale, at.imag * scale), True) > -4 - size * scale
            for hull in self._reaching
            if cv2.contourArea(hull) > least
            for at, size in spots(piece)
        )

    def _table_colours(self, blob: int, piece: Piece) -> NDArray[np.float64]:
        """The unchanged pixels round a blob, which follow trays, patterns and uneven light."""
        x1, y1, x2, y2 = piece.box
        reach = max(x2 - x1, y2 - y1)
        box = (x1 - reach, y1 - reach, x2 + reach, y2 + reach)
        blobs = within(self._blobs, box, self._size)
        rim = (grown((blobs == blob).astype(np.uint8), 3) > 0) & (blobs == 0)
        if self.is_new_view or rim.sum() < 8:
            return np.asarray(np.median(self._now.colour[::6, ::6], axis=(0, 1))[None], np.float64)
        return np.asarray(within(self._now.colour, box, self._size)[rim], np.float64)


def _like(
    colour: NDArray[np.float64], others: NDArray[np.float64] | Mask, strictly: bool
) -> NDArray[np.bool_]:
    """Which of `others` are that colour, allowing more for shade than for hue."""
    apart = others - colour
    shade = apart.mean(axis=1, keepdims=True)
    most_shade, most_hue = (16, 5) if strictly else (30, 10)
    return np.asarray(
        (np.abs(shade[:, 0]) < most_shade) & (np.abs(apart - shade).max(axis=1) < most_hue)
    )
