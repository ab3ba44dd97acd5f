"""One picture of a whole sweep, in which each piece shows as it was best seen."""

from collections import Counter
from collections.abc import Sequence

import cv2
import numpy as np

from companion.vision.reading import Box, Image, Piece
from companion.vision.tracking.sweep.geometry import Pose, size_of, spots
from companion.vision.tracking.sweep.tracks import View

_UNSEEN = 40
"""The grey of what no frame showed."""
_INDEX_REACH = 2.5
"""Sizes around a keypoint that a lesson on it may be cut from."""


def mosaic(
    pieces: Sequence[tuple[Piece, View]], backdrops: Sequence[View], longest: int
) -> tuple[Image, list[Piece]]:
    """The picture, and the pieces in its pixels. Maps that were never joined lie side by side."""
    uses = Counter(view for _, view in pieces)
    views = sorted(uses, key=lambda view: (uses[view], view.time)) or [backdrops[-1]]
    if len(views) > 1:
        maps = {view.map for view in views}
        views = [*(view for view in backdrops if view.map in maps and view not in uses), *views]
    poses, (width, height) = _lay_out(views, longest)
    canvas = np.full((height, width, 3), _UNSEEN, np.uint8)
    placed = [poses[view].move(piece) for piece, view in pieces]
    # Whole frames first, then each piece from its own frame, and on top what was read of it.
    patches: list[list[tuple[View, Box]]] = [[(view, (0, 0, width, height)) for view in views]]
    if len(views) > 1:
        sources = [(piece, view) for piece, (_, view) in zip(placed, pieces, strict=True)]
        patches.append([(view, piece.box) for piece, view in sources])
        patches.append([(view, box) for piece, view in sources for box in _read_parts(piece)])
    for layer in patches:
        for view in views:
            _paste(canvas, view, poses[view], [box for owner, box in layer if owner is view])
    return canvas, placed


def _lay_out(views: Sequence[View], longest: int) -> tuple[dict[View, Pose], tuple[int, int]]:
    """Each map is drawn upright and at full size for the last of its views."""
    poses: dict[View, Pose] = {}
    width = height = 0
    for number in sorted({view.map for view in views}):
        own = [view for view in views if view.map == number]
        upright = {view: own[-1].pose.inverse @ view.pose for view in own}
        corners = np.array(
            [
                pose(complex(x, y))
                for view, pose in upright.items()
                for x in (0, view.size[0])
                for y in (0, view.size[1])
            ]
        )
        corner = complex(round(corners.real.min()), round(corners.imag.min()))
        poses |= {view: Pose(1, width - corner) @ pose for view, pose in upright.items()}
        width += round(np.ptp(corners.real))
        height = max(height, round(np.ptp(corners.imag)))
    scale = min(1.0, longest / max(width, height))
    size = max(1, round(width * scale)), max(1, round(height * scale))
    return {view: Pose(scale) @ pose for view, pose in poses.items()}, size


def _read_parts(piece: Piece) -> list[Box]:
    reach = _INDEX_REACH * size_of(piece)
    return [(s.real - reach, s.imag - reach, s.real + reach, s.imag + reach) for s in spots(piece)]


def _paste(canvas: Image, view: View, pose: Pose, boxes: Sequence[Box]) -> None:
    if not boxes:
        return
    image = np.asarray(cv2.imdecode(np.frombuffer(view.jpeg, np.uint8), cv2.IMREAD_COLOR))
    for box in boxes:
        x1, y1, x2, y2 = (max(0, round(edge)) for edge in box)
        if (part := canvas[y1:y2, x1:x2].copy()).size:
            matrix = (Pose(1, -complex(x1, y1)) @ pose).matrix
            canvas[y1:y2, x1:x2] = cv2.warpAffine(
                image, matrix, part.shape[1::-1], part, borderMode=cv2.BORDER_TRANSPARENT
            )
