"""Where and when the picture last moved, and whether it was the camera that did."""

from typing import cast

import cv2
import numpy as np

from companion._legacy.watch.glance import (
    CELL,
    Glance,
    Mask,
    Transform,
    differences,
    displacements,
    from_cells,
    grown,
    to_cells,
)
from companion.vision.reading import Image

_LEAST_CHANGE = 9.0
_NOISE_MARGIN = 5.0
_LANDMARKS = 90
_TREMOR_MEMORY, _CATCH_UP = 1.0, 1.0


class Motion:
    def __init__(self, first: Glance, time: float) -> None:
        # Each cell is compared with how it looked when it last moved, so that creeping shows too.
        self._anchor, self._previous = first, first.detail
        self._tremor, self._clock, self._caught_up = 0.0, time, time
        self._noise: float | None = None
        shape = first.size[1] // CELL, first.size[0] // CELL
        self.moved_at = np.full(shape, time)
        self.unread: Mask = np.ones(shape, np.uint8)
        """The cells that have moved since they were last read."""

    @property
    def threshold(self) -> float:
        """The smallest change of detail that is more than this camera's noise."""
        return max(_LEAST_CHANGE, _NOISE_MARGIN * (self._noise or 0.0))

    def update(self, glance: Glance, time: float, watched: Mask) -> Mask:
        """Take the next frame, and give the cells that moved."""
        noise = float(cv2.absdiff(glance.detail[::5], self._previous[::5]).mean())
        # The estimate falls at once but rises only slowly, or a hand would pass for noise.
        self._noise = min(noise, 1.0 if self._noise is None else 1.1 * self._noise + 0.05)
        previous, self._previous = self._previous, glance.detail
        moving = to_cells(differences(glance.detail, self._anchor.detail, self.threshold)) & watched
        if moving.any():
            self._anchor = self._anchor.patched(glance, grown(moving, 1))
        moving = self._beyond_tremor(moving, glance.detail, previous, time) & watched
        if moving.any():
            self.moved_at[moving > 0] = time
            self.unread |= moving
        return moving

    def _beyond_tremor(self, moving: Mask, now: Image, previous: Image, time: float) -> Mask:
        """A springy mount or a hand-held phone never rests. Once that shows, small steps pass."""
        weight, self._clock = min(1.0, (time - self._clock) / _TREMOR_MEMORY), time
        if not moving.any():
            self._tremor *= 1 - weight / 4
            return moving
        strides = to_cells(displacements(now, previous, self.threshold))
        if not strides.any():
            self._tremor += weight * (1 - self._tremor)
        if self._tremor < 0.45:
            return moving
        if time - self._caught_up > _CATCH_UP:  # or the view would drift from what is remembered
            self._caught_up, self.unread[:] = time, 1
        return strides

    def busy(self, since: float) -> Mask:
        """The cells in and round which something has moved after `since`."""
        return grown((self.moved_at > since).astype(np.uint8), 2)


def camera_movement(before: Glance, now: Glance, threshold: float) -> Transform | None:
    """How the whole view has slid or turned, in a glance's pixels, or None if it has not."""
    landmarks = to_cells(before.has_detail(threshold))
    shifted = to_cells(differences(before.detail, now.detail, threshold))
    if not shifted.any() or (shifted & landmarks).sum() < 0.3 * landmarks.sum():
        return None
    if _background_stayed(before, now, shifted):
        return None
    old = cv2.cvtColor(before.colour, cv2.COLOR_BGR2GRAY)
    new = cv2.cvtColor(now.colour, cv2.COLOR_BGR2GRAY)
    new = cv2.add(new, np.array([before.brightness() - now.brightness(), 0, 0, 0]))
    starts = cv2.goodFeaturesToTrack(old, _LANDMARKS, 0.0005, 18)
    if starts is None:
        return None
    ends, followed, _ = cv2.calcOpticalFlowPyrLK(old, new, starts, starts.copy(), winSize=(15, 15))
    starts, ends = starts[followed > 0], ends[followed > 0]
    if len(starts) < 10:
        return None
    transform, agreeing = cv2.estimateAffinePartial2D(starts, ends, ransacReprojThreshold=1.0)
    if transform is None or agreeing.sum() < max(10, 0.4 * len(starts)):
        return None
    movement = cast(Transform, transform)
    spread = np.ptp(starts[agreeing[:, 0] > 0], axis=0).max() / max(now.size)
    return movement if travel(movement, now) > 0.4 and spread > 0.4 else None


def travel(movement: Transform, glance: Glance) -> float:
    """How far a movement takes the corners of the picture, at most."""
    corners = np.array([(0, 0, 1), (*glance.size, 1)])
    return float(np.abs(corners @ movement.T - corners[:, :2]).max())


def _background_stayed(before: Glance, now: Glance, shifted: Mask) -> bool:
    """Whether the table's faint grain fits best where it was, which spares following landmarks."""
    bare = from_cells(1 - grown(shifted, 1)).astype(np.float32)
    if bare.mean() < 0.5:
        return False
    old, new = (
        (cv2.blur(green, (3, 3)) - cv2.blur(green, (13, 13))) * bare
        for each in (before, now)
        for green in [each.colour[..., 1].astype(np.float32)]
    )

    def fit(x: int, y: int) -> float:
        return cv2.norm(
            old[2:-2, 2:-2], new[2 + y : len(new) - 2 + y, 2 + x :][:, : new.shape[1] - 4]
        )

    unrelated = float(np.hypot(cv2.norm(old), cv2.norm(new)))
    return fit(0, 0) < min(0.7 * unrelated, fit(2, 0), fit(-2, 0), fit(0, 2), fit(0, -2))
