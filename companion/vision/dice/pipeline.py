"""The three dice models in a row: the finder, the aligner and the reader."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from companion.vision.dice import settings
from companion.vision.dice.aligner import Aligner, Alignments, Faces, top_faces
from companion.vision.dice.crops import FACE_REACH, FACE_SIDE, FACES, SHAPES, cut, turns
from companion.vision.networks.crops import Keypoints, sizes
from companion.vision.networks.finder import Finder, window
from companion.vision.networks.reader import Floats, Reader, softmax
from companion.vision.reading import Box, Image


@dataclass(frozen=True)
class FaceReadings:
    """What the reader made of one face of each die."""

    presence: Floats
    """The probability that it is a die's face at all."""
    logits: Floats
    """Over FACES."""
    embeddings: Floats


@dataclass(frozen=True)
class LocatedDice:
    """Everything that the models say about the dice of a frame, a row for each."""

    found: Floats
    """The finder's score."""
    alignments: Alignments
    tops: Faces
    rivals: Faces
    astray: Floats
    """How far the top face's lean is from that of the other dice."""


class DiceModels:
    def __init__(self, folder: Path) -> None:
        self.finder = Finder(folder / "dice-finder.onnx", settings.SMALLEST_LEVEL)
        self.aligner = Aligner(_aligner_file(folder))
        self._reader = Reader(folder / "dice-reader.onnx", {"face": [len(FACES)]})

    def locate(self, image: Image, region: Box | None, shape: str) -> LocatedDice | None:
        """The dice of one shape and their top faces, or None if there are none."""
        scale = float(
            np.clip(
                math.sqrt(settings.SEARCH_PIXELS / max(1, image.size / 3)), *settings.SEARCH_SCALES
            )
        )
        part, corner = window(image, region, round(settings.REGION_MARGIN / scale))
        keypoints, found = self.finder.find(part, scale, settings.FOUND)
        if not len(keypoints):
            return None
        keypoints = keypoints + corner  # all of them: a patterned cloth can outscore the dice on it
        alignments = self.aligner.align(
            image, points(keypoints[:, 1]), sizes(keypoints).astype(np.float32)
        )
        likely = alignments.shapes[:, SHAPES.index(shape)]
        kept = _apart(alignments, np.where(likely > settings.SHAPED, likely * (0.3 + found), 0))
        if not len(kept):
            return None
        alignments, found = alignments[kept], found[kept]
        roll = self.aligner.find_up(image, alignments[_trusted(likely[kept] * found)], shape)
        closer = self.aligner.align(image, alignments.centres, alignments.units, roll)
        if shape == "cube":
            self._look_again(image, closer, roll)
        likely = closer.shapes[:, SHAPES.index(shape)] * likely[kept]
        kept = _apart(closer, np.where(likely > settings.SHAPED, likely * (0.3 + found), 0))
        if not len(kept):
            return None
        trusted = _trusted(likely[kept] * found[kept])
        return LocatedDice(found[kept], closer[kept], *top_faces(closer[kept], image, trusted))

    def _look_again(self, image: Image, alignments: Alignments, roll: float) -> None:
        """Where a cube is likely but not plain, a turned crop gives a second opinion of that."""
        low, high = settings.SECOND_OPINION
        cube = alignments.shapes[:, SHAPES.index("cube")]
        if len(rows := np.flatnonzero((cube > low) & (cube < high))):
            some = alignments[rows]
            again = self.aligner.align(image, some.centres, some.units, roll + math.pi).shapes
            both = np.sqrt(some.shapes * again) + 1e-9
            both /= both.sum(1, keepdims=True)
            better = both[:, SHAPES.index("cube")] > cube[rows]
            alignments.shapes[rows[better]] = both[better]

    def look(self, image: Image, middles: Floats, axes: Floats, shape: str) -> FaceReadings:
        """Read one or more faces, and again from where the first look says that they lie."""
        axes = axes * np.float32(FACE_REACH[shape])
        first = self._reader.run(cut(image, middles, axes, FACE_SIDE))
        head, foot = first["offsets"].view(np.complex64).T
        middles = middles + (axes @ points(foot)[..., None])[..., 0]
        # A pipped face has no way up, so a turn gives a second opinion for nothing.
        turn = np.angle(1 + 1j * (head - foot)) + (settings.SECOND_TURN if shape == "cube" else 0)
        second = self._reader.run(cut(image, middles, axes @ turns(turn), FACE_SIDE))
        weight = settings.SECOND_WEIGHT
        both = {name: (1 - weight) * first[name] + weight * second[name] for name in first}
        return FaceReadings(softmax(both["piece"])[:, 1], both["face"], both["embedding"])


@cache
def dice_models(folder: Path) -> DiceModels:
    """One copy serves all three kinds of dice."""
    return DiceModels(folder)


def _aligner_file(folder: Path) -> Path:
    """Weights that were trained with version 0.1 have another name."""
    return next(folder.glob("dice-aimer.onnx"), folder / "dice-aligner.onnx")


def points(places: Keypoints) -> Floats:
    return np.stack([places.real, places.imag], -1).astype(np.float32)


def _trusted(scores: Floats) -> np.typing.NDArray[np.bool_]:
    """Which candidates have a say in how the table leans. False hits would outvote two dice."""
    return np.asarray(scores >= settings.TRUSTED * scores.max())


def _apart(alignments: Alignments, scores: Floats) -> np.typing.NDArray[np.intp]:
    """The best of each cluster of rows that are one die, or a die and a part of it."""
    distances = np.linalg.norm(alignments.centres[:, None] - alignments.centres, axis=2)
    same = distances < settings.SAME_DIE * np.maximum(alignments.units[:, None], alignments.units)
    kept: list[int] = []
    for row in np.argsort(-scores, kind="stable"):
        if scores[row] > 0 and not same[row, kept].any():
            kept.append(int(row))
    return np.array(kept, np.intp)
