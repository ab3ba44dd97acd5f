"""Finding and reading the corner indices of cards."""

import math
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from companion.vision.networks.crops import Keypoints, gaps, sizes
from companion.vision.networks.finder import Finder, window
from companion.vision.networks.reader import Floats, Reader, softmax
from companion.vision.reading import Box, Image

_FIRST_PIXELS = 750_000  # the first search is of a copy no larger than this
_MOST_PIXELS = 4_000_000
_SMALL = (
    6.5  # with keypoints under this size in the searched copy, smaller ones may have been missed
)
_FOUND = 0.2  # the finder's score from which a keypoint is read
_EVEN_SCORE, _FINDER_WEIGHT = (
    0.72,
    4.0,
)  # a score above the first speaks for a keypoint, below against
_SAME_INK = 0.27  # two indices are never this close, in keypoint sizes
_LIKE_SIZE = 0.45  # the log of the ratio of sizes that perspective may explain
_TINY = 7.5  # pixels
_HOPELESS, _CLEAR = 0.03, 0.998  # outside these, a second look would change nothing
_CUT_OFF = 0.9  # the most presence that an index at the frame's edge gets


@dataclass(frozen=True)
class Corner:
    """One index, as read."""

    head: complex
    foot: complex
    presence: float
    """The probability that it is an index at all."""
    odds: Floats
    """The probability of each of `card_labels.LABELS`."""
    mirrored: float
    """The probability that the card lies to its left, as at a top right corner."""
    embedding: Floats

    @property
    def certainty(self) -> float:
        """The probability that it is an index, and its likeliest label right."""
        return self.presence * float(self.odds.max())

    @property
    def middle(self) -> complex:
        return (self.head + self.foot) / 2

    @property
    def down(self) -> complex:
        return self.foot - self.head


def _label_odds(logits: dict[str, Floats]) -> Floats:
    rank, suit = (softmax(logits[head]) for head in ("rank", "suit"))
    cards = (rank[:, :-1, None] * suit[:, None]).reshape(len(rank), -1)
    return np.hstack([cards, rank[:, -1:]])


def _presence(logits: dict[str, Floats], prior: NDArray[np.floating]) -> Floats:
    return np.asarray(0.5 + np.tanh((np.diff(logits["piece"])[:, 0] + prior) / 2) / 2)


def _cut_off(keypoints: Keypoints, image: Image) -> NDArray[np.bool_]:
    """Whether the frame's edge runs through the rank or the suit."""
    far = complex(image.shape[1], image.shape[0]) - keypoints
    inside = np.minimum.reduce([keypoints.real, keypoints.imag, far.real, far.imag]).min(axis=1)
    return np.asarray(inside < 0.25 * sizes(keypoints))


def _keypoints(corners: list[Corner]) -> Keypoints:
    return np.array([(each.head, each.foot) for each in corners], np.complex128).reshape(-1, 2)


class CornerReader:
    def __init__(self, folder: Path) -> None:
        self.finder = Finder(folder / "cards-finder.onnx")
        self.reader = Reader(folder / "cards-reader.onnx")

    def corners(self, image: Image, region: Box | None = None) -> list[Corner]:
        """Search a reduced copy, then ever larger ones while the indices look small."""
        part, origin = window(image, region, 24)
        pixels = max(1, part.shape[0] * part.shape[1])
        scale = min(1.0, math.sqrt(_FIRST_PIXELS / pixels))
        scale = 0.5 if 0.5 < scale < 0.62 else scale  # a 1080p frame, halved, which is quickest
        keypoints, scores = self.finder.find(part, scale, _FOUND)
        corners = self.read(image, keypoints + origin, scores)
        while True:
            clear = _keypoints([each for each in corners if each.certainty > 0.9])
            largest = min(2.0 if len(clear) else 1.0, math.sqrt(_MOST_PIXELS / pixels))
            if largest < 1.3 * scale or (len(clear) and np.median(sizes(clear)) * scale > _SMALL):
                return _in_company(corners)
            scale = min(2 * scale, largest)
            keypoints, scores = self.finder.find(part, scale, _FOUND, levels=1)
            new = (gaps(keypoints + origin, clear) > 0.33).all(axis=1)
            corners = _best(corners + self.read(image, keypoints[new] + origin, scores[new]))

    def read(
        self, image: Image, keypoints: Keypoints, scores: Floats | None = None
    ) -> list[Corner]:
        """Look at each keypoint, and up to twice more, better aimed, at those that are not clear.

        The finder's `scores` weigh in on whether a keypoint is an index: it saw the surroundings.
        """
        if not len(keypoints):
            return []
        prior = (
            np.zeros(len(keypoints))
            if scores is None
            else _FINDER_WEIGHT * np.log(scores / _EVEN_SCORE)
        )
        looks = self.reader.look(image, keypoints)
        logits, aimed, last = looks.logits, looks.keypoints, keypoints.copy()
        for weight in (1, 0.5):  # the second look replaces the first, and the third joins it
            presence = _presence(logits, prior)
            clear = presence * _label_odds(logits).max(axis=1) > _CLEAR
            clear &= np.abs(aimed - last).mean(axis=1) < 0.15 * sizes(last)
            again = np.flatnonzero((presence > _HOPELESS) & ~clear)
            if not len(again):
                break
            last[again] = aimed[again]
            more = self.reader.look(image, last[again])
            aimed[again] += weight * (more.keypoints - aimed[again])
            looks.embeddings[again] += weight * (more.embeddings - looks.embeddings[again])
            for head, values in logits.items():
                values[again] += weight * (more.logits[head] - values[again])
        presence, mirrored = _presence(logits, prior), softmax(logits["side"])[:, 1]
        presence = np.where(_cut_off(aimed, image), np.minimum(presence, _CUT_OFF), presence)
        rows = zip(
            aimed.tolist(), presence, _label_odds(logits), mirrored, looks.embeddings, strict=True
        )
        return _best(
            [
                Corner(head, foot, float(there), odds, float(side), embedding)
                for (head, foot), there, odds, side, embedding in rows
                if there > _HOPELESS
            ]
        )


def _best(corners: list[Corner]) -> list[Corner]:
    """The corners, less the worse of any two that claim the same ink."""
    ranked = sorted(corners, key=lambda each: -each.presence * each.odds.max() ** 0.25)
    keypoints = _keypoints(ranked)
    points = np.hstack([keypoints, keypoints.mean(axis=1, keepdims=True)])
    free = np.ones(len(ranked), bool)
    for place, corner in enumerate(ranked):
        if free[place]:
            apart = np.abs(points[place + 1 :, :, None] - points[place]).min(axis=(1, 2))
            free[place + 1 :] &= apart > _SAME_INK * abs(corner.down)
    return [corner for corner, kept in zip(ranked, free, strict=True) if kept]


def _in_company(corners: list[Corner]) -> list[Corner]:
    """Doubt corners that are too small to read, or much unlike the clear ones in size."""
    size = sizes(_keypoints(corners))
    against = 1.5 * np.maximum(0, _TINY - size)
    clear = size[[each.certainty > 0.98 for each in corners]]
    if len(clear) > 2:
        # A quarter of the others must be like it. The nearest of all may be the corner itself.
        unlike = np.sort(np.abs(np.log(size[:, None] / clear)))[:, max(1, len(clear) // 4)]
        against += 12 * np.maximum(0, unlike - _LIKE_SIZE)
    presence = np.array([each.presence for each in corners])
    kept = presence * np.exp(-np.minimum(12, against))
    weighed = zip(corners, (kept / (kept + 1.000001 - presence)).tolist(), strict=True)
    return [replace(corner, presence=there) for corner, there in weighed if there > _HOPELESS]
