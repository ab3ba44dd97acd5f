"""Where the camera is, told by pieces that were seen before.

In each function `seen` are in the frame's pixels, and `known` are on a map.
"""

import cmath
import math
from collections.abc import Iterator, Sequence
from statistics import median

import cv2
import numpy as np

from companion.vision.reading import Keypoint, Piece
from companion.vision.tracking.sweep.geometry import Pose, size_of, spots
from companion.vision.tracking.sweep.settings import SweepSettings

_LIKE_SIZE = 1.4
"""The most that one index's size differs between two readings of it."""


def _namesakes(seen: Sequence[Piece], known: Sequence[Piece]) -> Iterator[tuple[Piece, Piece]]:
    return ((one, other) for one in seen for other in known if one.label == other.label)


def _alike(here: Keypoint, there: Keypoint, pose: Pose, settings: SweepSettings) -> bool:
    """Whether two indices are of a size, and the same way up."""
    down, other = (complex(*each.foot) - complex(*each.head) for each in (here, there))
    ratio = pose.turn * down / (other or 1)
    upright = abs(cmath.phase(ratio)) < math.radians(settings.same_way_up)
    return upright and 1 / _LIKE_SIZE < abs(ratio) < _LIKE_SIZE


def agreeing(
    pose: Pose, seen: Sequence[Piece], known: Sequence[Piece], settings: SweepSettings
) -> int:
    """How many of the cards this pose lays exactly on one of the same name."""
    return len(
        {
            id(one)
            for one, other in _namesakes(seen, known)
            for here in one.keypoints
            for there in other.keypoints
            if abs(pose(complex(*here.foot)) - complex(*there.foot))
            < settings.same_place * there.size
            and _alike(here, there, pose, settings)
        }
    )


def by_layout(
    seen: Sequence[Piece], known: Sequence[Piece], settings: SweepSettings
) -> Pose | None:
    """The pose from two or more cards that lie as they did, wherever the camera has been."""
    pairs = [
        (here, there)
        for one, other in _namesakes(seen, known)
        for here in one.keypoints
        for there in other.keypoints
    ]
    if len(pairs) < 2:
        return None
    ours, theirs = (
        np.array([end for pair in pairs for end in (pair[side].head, pair[side].foot)], np.float32)
        for side in (0, 1)
    )
    slack = settings.same_place * median(there.size for _, there in pairs) / 2
    matrix, _ = cv2.estimateAffinePartial2D(ours, theirs, ransacReprojThreshold=slack)
    pose = None if matrix is None else Pose.of(matrix)
    return pose if pose and agreeing(pose, seen, known, settings) >= 2 else None


def by_one_card(
    guess: Pose, seen: Sequence[Piece], known: Sequence[Piece], settings: SweepSettings
) -> Pose | None:
    """The pose from a card that the deck holds once. The camera is taken not to have turned."""
    for one, other in _namesakes(seen, known):
        shifts = [
            complex(*there.foot) - guess(complex(*here.foot))
            for here in one.keypoints
            for there in other.keypoints
            if _alike(here, there, guess, settings)
        ]
        if shifts:
            return Pose(1, min(shifts, key=abs)) @ guess
    return None


def by_shake(
    guess: Pose, seen: Sequence[Piece], known: Sequence[Piece], most: float
) -> Pose | None:
    """The pose of a camera held over a plain cloth: dice have shifted together, and little."""
    shifts = []
    for one in seen:
        moves = [
            there - guess(here)
            for _, other in _namesakes([one], known)
            for here in spots(one)
            for there in spots(other)
        ]
        if moves and abs(least := min(moves, key=abs)) < max(most, size_of(guess.move(one)) / 2):
            shifts.append(least)
    if not shifts:
        return None
    return Pose(1, complex(median(s.real for s in shifts), median(s.imag for s in shifts))) @ guess
