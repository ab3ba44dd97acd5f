"""What lies over the table as it was: arms, and things that have not been read."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.reading import Box, Piece
from companion.vision.tracking.frames import Frame
from companion.vision.tracking.geometry import area, spots, square, widened
from companion.vision.tracking.motion import MotionDetector
from companion.vision.tracking.settings import ForegroundSettings
from companion.vision.tracking.thumbnail import (
    Cells,
    Mask,
    Thumbnail,
    around,
    beyond,
    boxes_round,
    from_cells,
    grown,
    to_cells,
)

_SHADOW = 0.4
"""Of its width: how far round a piece its own shadow and reflection may reach."""
_SAME_SHADE, _SAME_HUE = 18, 7
"""Levels within which two places are the same table."""
_SHADE = 75
"""Levels by which a shadow darkens the table, at most."""
_EDGE = 12
"""Levels from which an edge is plain. A card's is far more, and must not outweigh an arm's."""
_HAND = 0.2
"""Of the picture's longer side: how far a hand reaches beyond its sleeve."""
_MOST_BLOBS = 40


@dataclass(frozen=True, slots=True)
class Blob:
    """Something new, of about a die's size, that is no known piece and no part of an arm."""

    box: Box
    moving: bool
    apart: bool
    """It is well clear of arms and of the picture's edge, so it is no fingertip."""
    tumbling: bool
    """It moves by itself. A hand of the table's colour shows only by its motion."""


class Foreground:
    def __init__(self, first: Frame, settings: ForegroundSettings, new_view: float) -> None:
        self._settings, self._new_view = settings, new_view
        self._frame, self._backdrop = first, first.thumbnail
        self._nothing: Mask = np.zeros(first.thumbnail.size[::-1], np.uint8)
        self._arms = self._visitors = self._moving_arms = self._nothing
        self.blobs: list[Blob] = []
        self.stirs = False
        """Something small moves on the table, though it may not stand out as a blob."""
        self.lost_sight = -math.inf
        """When blobs were last given up unexplained, because the whole picture changed."""
        self.die_width = settings.usual_die * max(first.size)

    def reset(self, frame: Frame) -> None:
        """Take the table as it is now."""
        if self.blobs:
            self.lost_sight = frame.time
        self._frame, self._backdrop = frame, frame.thumbnail
        self._arms = self._visitors = self._moving_arms = self._nothing
        self.blobs, self.stirs = [], False

    def update(
        self, frame: Frame, motion: MotionDetector, watched: Cells, known: Sequence[Box]
    ) -> None:
        """`known` are the boxes of the pieces that are in view."""
        settings, now, quiet = self._settings, frame.thumbnail, frame.time - motion.moved_at
        if quiet.min() > settings.absorbed_after[bool(self._arms.any())]:
            return self.reset(frame)
        old = self._backdrop.moved(frame.movement, now)
        old = Thumbnail(old.relit(now), old.detail, old.frame_size)
        least = max(settings.recoloured, 1.3 * motion.threshold)
        recoloured = beyond(cv2.absdiff(now.colour, old.colour), least)
        if cv2.countNonZero(recoloured) > self._new_view * recoloured.size:
            return self.reset(frame)
        redrawn = now.differs(old, motion.threshold, loosely=frame.camera_moving)
        things = (recoloured & ~_shade(now, old)) | redrawn
        for x1, y1, x2, y2 in known:
            frame.part(things, widened((x1, y1, x2, y2), 0.1 * min(x2 - x1, y2 - y1)))[:] = 0
        self._frame, self._arms = frame, self._find_arms(things, now, old)
        self._visitors = self._arms & from_cells(~around(motion.restless))
        self._moving_arms = self._visitors & from_cells(around(quiet < 0.3))
        self._arms &= from_cells(watched)
        self._backdrop = old
        self.blobs = self._find_blobs(things & from_cells(watched), known, motion)
        self.stirs = self._stirs(motion.moving & watched & ~motion.restless, known)
        wait = np.where(self.arm_cells, *settings.absorbed_after[::-1])
        covered = around(to_cells(things | recoloured))
        self._backdrop = old.patched(now, ~around(quiet < wait) | ~covered & ~around(motion.moving))
        return None

    def take_as_table(self, box: Box) -> None:
        """A piece has gone from here, and another that lands here must stand out again."""
        frame = self._frame
        cells = frame.thumbnail.no_cells()
        frame.part(cells, box)[:] = True
        self._backdrop = self._backdrop.patched(frame.thumbnail, cells)

    @property
    def arm_cells(self) -> Cells:
        return around(to_cells(self._arms))

    def arm_share(self, box: Box) -> float:
        return float(self._frame.part(self._arms, box).mean()) / 255

    def arm_moves_in(self, box: Box) -> bool:
        """Whether an arm is at work there. One that only fidgets is not."""
        return bool(self._frame.part(self._moving_arms, box).any())

    def is_under_arm(self, piece: Piece) -> bool:
        return any(self.arm_share(square(at, 2 * size)) > 0.1 for at, size in spots(piece))

    def is_in_reach(self, piece: Piece) -> bool:
        """Whether an arm is so near that its hand may be on it, if that has the table's colour."""
        reach = widened(piece.box, _HAND * max(self._frame.size))
        return bool(self._frame.part(self._visitors, reach).any())

    def is_bare(self, piece: Piece) -> bool:
        """Whether table shows where one of its keypoints was."""
        if self.is_in_reach(piece):
            return False
        colour, table = self._frame.thumbnail.colour, self._table_round(piece.box)
        places = (self._frame.part(colour, square(at, 0.7 * size)) for at, size in spots(piece))
        return any(_like(np.median(each, axis=(0, 1)), table).mean() > 0.15 for each in places)

    def bared(self, piece: Piece, before: Frame) -> float:
        """The share of a piece's box that has turned into table since an earlier frame."""
        frame, now = self._frame, self._frame.thumbnail
        old = before.thumbnail.moved(before.to(frame), now).relit(now)
        table = np.median(self._table_round(piece.box), axis=0)
        was, is_now = (
            _like(table, frame.part(colour, piece.box).reshape(-1, 3), looseness)
            for colour, looseness in ((old, 2.5), (now.colour, 1.5))
        )
        return float((is_now & ~was).mean())

    def _table_round(self, box: Box) -> NDArray[np.float64]:
        width = min(box[2] - box[0], box[3] - box[1])
        frame, outer = self._frame, widened(box, 0.7 * width)
        ring = np.zeros_like(self._nothing)
        frame.part(ring, outer)[:] = 1
        frame.part(ring, widened(box, 0.25 * width))[:] = 0
        pixels = frame.part(frame.thumbnail.colour, outer)[frame.part(ring, outer) > 0]
        return np.asarray(pixels if len(pixels) else frame.thumbnail.colour[0], np.float64)

    def _find_arms(self, things: Mask, now: Thumbnail, old: Thumbnail) -> Mask:
        """An arm reaches in from the edge. One the colour of the table shows only as an outline."""
        arms = np.zeros_like(things)
        solid = cv2.morphologyEx(things, cv2.MORPH_CLOSE, np.ones((9, 9), np.uint8))
        for outline in cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            large = cv2.contourArea(cv2.convexHull(outline)) > self._settings.least_arm * arms.size
            if large and self._at_edge(cv2.boundingRect(outline)):
                edge = cv2.drawContours(np.zeros_like(things), [outline], 0, (255,), 5)
                # Where an arm was when the table was last taken, the edge is in the old picture.
                is_now, was = (sum(cv2.mean(t.strength.clip(0, _EDGE), edge)) for t in (now, old))
                if is_now > 0.7 * was:
                    cv2.drawContours(arms, [outline], 0, (255,), cv2.FILLED)
        return arms

    def _at_edge(self, rectangle: Sequence[int]) -> bool:
        (x, y, width, height), size = rectangle[:4], self._frame.thumbnail.size
        return min(x, y, size[0] - x - width, size[1] - y - height) < 3

    def _find_blobs(self, things: Mask, known: Sequence[Box], motion: MotionDetector) -> list[Blob]:
        frame, (across, down) = self._frame, self._frame.thumbnail.scale.tolist()
        loose = things & ~grown(self._arms, 2) & ~from_cells(motion.restless)
        for box in known:
            frame.part(loose, widened(box, _SHADOW * (box[2] - box[0])))[:] = 0
        if not cv2.countNonZero(loose):
            return []
        solid = cv2.morphologyEx(loose, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
        least, most = (share * (self.die_width / across) ** 2 for share in self._settings.die_share)
        stats = cv2.connectedComponentsWithStats(solid)[2][1:].tolist()
        sized = [
            each for each in stats if least < each[4] < most and each[4] > 0.3 * each[2] * each[3]
        ]
        blobs, reaching = [], motion.reaching() if sized else motion.moving
        for x, y, width, height, _ in sized[:_MOST_BLOBS]:
            box = (x * across, y * down, (x + width) * across, (y + height) * down)
            if min(width, height) * across > 0.4 * self.die_width and self._has_come(box):
                near = self.arm_share(widened(box, self.die_width)) > 0
                apart = not (near or self._at_edge((x, y, width, height)))
                moving = bool(frame.part(motion.moving, box).any())
                alone = apart and (frame.slow or not frame.part(reaching, box).any())
                blobs.append(Blob(box, moving, apart, moving and alone))
        return blobs

    def _stirs(self, moving: Cells, known: Sequence[Box]) -> bool:
        for box in known:
            self._frame.part(moving, box)[:] = False
        return any(
            self._has_come(box)
            and not self._is_at_rim(box)
            and area(box) < self._settings.die_share[1] * self.die_width**2
            and self.arm_share(widened(box, self.die_width / 2)) < 0.5
            for box in boxes_round(moving, self._frame.size)[:_MOST_BLOBS]
        )

    def _is_at_rim(self, box: Box) -> bool:
        width, height = self._frame.size
        return min(box[0], box[1], width - box[2], height - box[3]) < 1

    def _has_come(self, box: Box) -> bool:
        """Whether a thing has come here. Where one has gone, the picture differs just as much."""
        now, before = (
            float(np.abs(self._frame.part(each.detail, box).astype(np.int16) - 128).mean())
            for each in (self._frame.thumbnail, self._backdrop)
        )
        return now > 1.25 * before + 1


def _shade(now: Thumbnail, old: Thumbnail) -> Mask:
    """Where it is only darker or brighter, by no more than a shadow that comes or goes makes it."""
    apart = cv2.split(cv2.subtract(now.colour, old.colour, dtype=cv2.CV_16S))
    high, low = np.maximum.reduce(apart), np.minimum.reduce(apart)
    even = (2 * high < low) | (2 * low > high)
    return cast(Mask, (even & (low > -_SHADE) & (high < _SHADE)).view(np.uint8) * 255)


def _like(
    colour: NDArray[np.float64], others: NDArray[np.generic], looseness: float = 1
) -> NDArray[np.bool_]:
    """Which of `others` are that colour, allowing more for shade than for hue."""
    apart = others.astype(np.float64) - colour
    shade = apart.mean(axis=1, keepdims=True)
    alike = np.abs(apart - shade).max(axis=1) < looseness * _SAME_HUE
    return np.asarray(alike & (np.abs(shade[:, 0]) < looseness * _SAME_SHADE))
