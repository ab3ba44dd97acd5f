"""What changed since the frame before, once the camera's own movement and noise are taken out."""

import math

import cv2
import numpy as np

from companion.vision.tracking.frames import Frame
from companion.vision.tracking.settings import MotionSettings
from companion.vision.tracking.thumbnail import Cells, around, to_cells


class MotionDetector:
    def __init__(self, first: Frame, settings: MotionSettings) -> None:
        self._settings, self._previous, self._noise = settings, first, 0.0
        self.moving: Cells = first.thumbnail.no_cells()
        self.step = np.zeros(self.moving.shape, np.float32)
        """How much each cell changed in the last frame."""
        self.moved_at = np.full(self.moving.shape, -math.inf)
        self._restlessness = np.zeros(self.moving.shape)

    @property
    def threshold(self) -> float:
        """The smallest change of detail that is more than this camera's noise."""
        settings = self._settings
        margin = settings.noise_margin * self._noise
        return max(settings.least_change, min(margin, (margin + settings.heavy_noise) / 2))

    @property
    def restless(self) -> Cells:
        """The cells that hardly ever keep still: a screen, a candle, a fidgeting hand."""
        return np.asarray(self._restlessness > 0.5)

    def reaching(self) -> Cells:
        """The motion that is large and runs to the picture's edge, as an arm's does."""
        if self.moving.mean() <= self._settings.arm:
            return np.zeros_like(self.moving)
        count, patches = cv2.connectedComponents(around(self.moving).view(np.uint8))
        sizes = np.bincount(patches[self.moving], minlength=count)
        edge = np.concatenate([patches[0], patches[-1], patches[:, 0], patches[:, -1]])
        large = [n for n in np.unique(edge) if sizes[n] > self._settings.arm * patches.size]
        return np.isin(patches, large)

    def update(self, frame: Frame, *, learn: bool) -> None:
        """Take the next frame. Restless cells are learned only with `learn`: dice spin too."""
        now, gap = frame.thumbnail, frame.time - self._previous.time
        before, self._previous = self._previous.thumbnail.moved(frame.movement, now), frame
        self.step = now.change(before)
        # The median passes over a hand. The peak is held, since most compressed frames add no
        # noise of their own. It rises by steps, so that one cut is not taken for noise.
        noise = min(float(np.median(self.step)), 1.3 * self._noise + 1)
        self._noise = max(noise, self._noise * math.exp(-gap / self._settings.noise_memory))
        self.moving = to_cells(now.differs(before, self.threshold, loosely=frame.camera_moving))
        self.moved_at[self.moving] = frame.time
        if learn:
            weight = min(0.2, gap / self._settings.restless_after)
            self._restlessness += weight * (self.moving - self._restlessness)
