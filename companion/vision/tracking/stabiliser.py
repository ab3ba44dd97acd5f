"""How the camera moved from one frame to the next, so that this can be taken out."""

import cv2
import numpy as np

from companion.vision.tracking.geometry import Movement
from companion.vision.tracking.settings import StabiliserSettings
from companion.vision.tracking.thumbnail import CELL, Cells, Thumbnail, from_cells, to_cells

_CORNERS = 120
_WINDOW = (15, 15)


def camera_movement(
    before: Thumbnail, now: Thumbnail, threshold: float, busy: Cells, settings: StabiliserSettings
) -> Movement:
    """Follow corners of the table, which are not taken from the `busy` cells: a hand has them too.

    `threshold` is the smallest change of detail that is more than noise.
    """
    detailed = to_cells(before.has_detail(0.6 * threshold)) & ~busy
    changed = to_cells(now.differs(before, 0.6 * threshold))
    if not changed.any() or (changed & detailed).sum() < 0.12 * detailed.sum():
        return Movement()
    old, new = before.grey(), now.grey()
    starts = cv2.goodFeaturesToTrack(old, _CORNERS, 0.002, CELL, mask=from_cells(detailed))
    if starts is None or len(starts) < settings.least_corners:
        return Movement()
    ends, followed, _ = cv2.calcOpticalFlowPyrLK(
        _shapes(before, old), _shapes(now, new), starts, starts.copy(), winSize=_WINDOW
    )
    count, starts, ends = len(starts), starts[followed > 0], ends[followed > 0]
    if len(starts) < settings.least_corners:
        return Movement()
    pixel = float(now.scale[0])
    matrix, agreeing = cv2.estimateAffinePartial2D(
        starts * before.scale, ends * now.scale, ransacReprojThreshold=1.2 * pixel
    )
    if matrix is None or agreeing.sum() < max(settings.least_corners, 0.4 * count):
        return Movement()
    agree = agreeing[:, 0] > 0
    spread = np.ptp(starts[agree], axis=0).max() / max(now.size)
    stayed = np.linalg.norm(ends - starts, axis=1) < settings.least_travel
    if spread < settings.least_spread or stayed.sum() > 0.6 * agree.sum():
        return Movement()
    movement = Movement.of(np.asarray(matrix, np.float64))
    # A shadow's edge or a change of focus shifts corners too, but nothing fits better for it.
    moved = before.moved(movement, now)
    left, all_of_it = (now.change(each)[detailed].sum() for each in (moved, before))
    # Any shift smooths noise, which fits better too. What stands out of the noise does not.
    sharp = [cv2.countNonZero(now.differs(each, threshold)) for each in (moved, before)]
    return movement if left < 0.8 * all_of_it and sharp[0] <= sharp[1] else Movement()


def _shapes(thumbnail: Thumbnail, detail: cv2.typing.MatLike) -> cv2.typing.MatLike:
    """Fine detail with some coarse, which a long step needs, and without the level of light."""
    grey = cv2.cvtColor(thumbnail.colour, cv2.COLOR_BGR2GRAY)
    coarse = cv2.addWeighted(grey, 0.5, cv2.blur(grey, (61, 61)), -0.5, 128)
    return cv2.addWeighted(coarse, 1, detail, 1, -128)
