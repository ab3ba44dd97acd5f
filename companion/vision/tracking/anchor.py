"""Where a first picture of the table lies in later ones, so that places on it can be followed."""

import math

import numpy as np

from companion.vision.reading import Image
from companion.vision.tracking.geometry import Movement, Size
from companion.vision.tracking.registration import agreement, register
from companion.vision.tracking.settings import AnchorSettings
from companion.vision.tracking.thumbnail import Thumbnail


class Anchor:
    """Pictures are compared with a key picture, which is renewed as the table changes."""

    def __init__(self, first: Image, settings: AnchorSettings | None = None) -> None:
        self._settings = settings or AnchorSettings()
        self._key = self._last = Thumbnail.of(first)
        self.size = self._key.frame_size
        self._to_key = self._from_key = Movement()
        self._best = 0.0
        """How well any picture has agreed with the key: the share of it that has detail."""
        self._in_doubt = False
        self._found: Movement | None = Movement()

    def doubt(self) -> None:
        """The pictures that follow may be another camera's, so they must show the same table."""
        self._in_doubt = True

    def locate(self, image: Image) -> Movement | None:
        """From places in the first picture to those in this one. None if that cannot be known."""
        now = Thumbnail.of(image)
        if now.is_black():
            return None
        if not self._in_doubt and _is_same(now, self._last):
            return self._found  # its noise agrees with itself, and would pass for landmarks
        self._found = self._locate(now)
        return self._found

    def _locate(self, now: Thumbnail) -> Movement | None:
        settings, key = self._settings, self._key
        last, self._last = self._last, now
        resized = now.frame_size != last.frame_size
        self._in_doubt |= not same_shape(now.frame_size, last.frame_size)
        if resized and not self._in_doubt:
            self._from_key = self._from_key.then(Movement(now.frame_size[0] / last.frame_size[0]))
        movement, fit = self._from_key, agreement(key, now, self._from_key)
        if self._in_doubt or fit < max(settings.holds * self._best, settings.landmarks):
            found, score = register(key, now)
            broad = score > max(settings.better * fit, settings.landmarks)
            if broad or (self._in_doubt and score):
                movement, fit = found, score
            elif self._in_doubt:
                return None
        if self._best > settings.landmarks and fit < settings.lost * self._best:
            return None
        self._in_doubt, self._from_key, self._best = False, movement, max(self._best, fit)
        whole = self._to_key.then(movement)
        # Only a picture that holds still can be the key, or a passing arm would be a landmark.
        steady = 0.0 if resized else agreement(last, now, Movement())
        if settings.holds * steady > fit:
            self._key, self._to_key, self._from_key, self._best = now, whole, Movement(), steady
        return whole


def _is_same(one: Thumbnail, other: Thumbnail) -> bool:
    return one.frame_size == other.frame_size and np.array_equal(one.grey(), other.grey())


def same_shape(one: Size, other: Size) -> bool:
    return math.isclose(one[0] / one[1], other[0] / other[1], rel_tol=0.02)
