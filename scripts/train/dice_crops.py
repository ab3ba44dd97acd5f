"""Fresh training crops of dice: whole dice for the aligner, and top faces for the reader."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from companion.demo.drawing.solids import Floats
from companion.vision.dice.crops import (
    DIE_REACH,
    DIE_SIDE,
    FACE_REACH,
    FACE_SIDE,
    FACES,
    SYMBOLS,
    cut,
    turns,
)
from companion.vision.networks.crops import CropShape, Keypoints, sizes
from companion.vision.reading import Image
from scripts.data.scenes import Scene, from_rows, read_scene_image
from scripts.data.synth.dice_scenes import OTHER_DIE
from scripts.train.dice_targets import CUBE_FACES, POSE
from scripts.train.reader_crops import IGNORED, Crops, ReaderSpec

HIDDEN = 0.15
"""A face with more than this share covered counts as hidden."""


@dataclass(frozen=True)
class _Dice:
    """A scene's dice, a row each."""

    image: Image
    centres: Floats
    units: Floats
    faces: NDArray[np.int64]
    poses: NDArray[np.void]
    posed: NDArray[np.bool_]
    numerals: NDArray[np.bool_]
    """Whether it bears numerals, and so must not be mirrored."""

    @property
    def cubes(self) -> NDArray[np.bool_]:
        return np.isin(self.faces, CUBE_FACES)


def _load(rng: Generator, scene: Scene) -> _Dice:
    image = read_scene_image(scene)
    if rng.random() < 0.5:
        image = np.asarray(cv2.transform(image, np.eye(3)[rng.permutation(3)]), np.uint8)
    targets = scene.targets * 2  # two crops of each die halve the cost of decoding
    keypoints = from_rows(target.at for target in targets)
    unknown = [0.0] * (POSE.itemsize // 4)
    poses = np.array([target.pose or unknown for target in targets], np.float32)
    faces = np.array([target.labels["face"] for target in targets], np.int64)
    numbered = np.array(["numerals" in target.labels for target in targets], bool)
    return _Dice(
        image,
        _points(keypoints[:, 1]),
        sizes(keypoints).astype(np.float32),
        faces,
        poses.ravel().view(POSE),
        np.array([bool(target.pose) for target in targets], bool),
        numbered | (~np.isin(faces, CUBE_FACES) & (faces < FACES.index(SYMBOLS[0]))),
    )


def _points(places: Keypoints) -> Floats:
    return np.stack([places.real, places.imag], -1).astype(np.float32)


def _complex(points: Floats) -> Keypoints:
    return np.asarray(points[..., 0] + 1j * points[..., 1], np.complex128)


def _within(axes: Floats, vectors: NDArray[np.floating]) -> Keypoints:
    """Vectors of the picture, in each crop's own axes."""
    return _complex(np.linalg.solve(axes, vectors[..., None])[..., 0].astype(np.float32))


def _no_dice(rng: Generator, scene: Scene, dice: _Dice, count: int) -> tuple[Floats, Floats]:
    """Centres and one-inradius axes of places with no die: listed ones, and busy spots."""
    listed = rng.permutation(from_rows(scene.negatives))
    listed = listed[(np.abs(listed[:, 1:] - _complex(dice.centres)) > 1.3 * dice.units).all(1)]
    listed = listed[: 2 * count]
    places, units = listed[:, 1], sizes(listed)
    if scene.complete:
        edges = np.abs(cv2.Laplacian(np.ascontiguousarray(dice.image[::4, ::4, 1]), cv2.CV_16S))
        y, x = (rng.integers(0, side, (count, 8)) for side in edges.shape)
        spots = np.take_along_axis(x + 1j * y, edges[y, x].argmax(1)[:, None], 1)[:, 0] * 4
        spots = np.append(spots, (x[:1, 0] + 1j * y[:1, 0]) * 4)  # and one that may be mere noise
        spots = spots[(np.abs(spots[:, None] - _complex(dice.centres)) > 1.3 * dice.units).all(1)]
        usual = np.median(dice.units) if len(dice.units) else rng.uniform(6, 30)
        places = np.append(places, spots)
        middling = np.where(rng.random(len(spots)) < 0.3, 6, usual)
        units = np.append(units, middling * np.exp(rng.normal(0, 0.4, len(spots))))
    # One pip or one loop of a numeral, which on a large die is as big as a small die.
    large = dice.posed & (dice.units > 18) & (rng.random(len(dice.units)) < 0.06)
    spots = rng.choice([-0.5, 0.5], (large.sum(), 2, 1)) * rng.integers(2, size=(large.sum(), 1, 1))
    pips = dice.poses["top"][large] + (dice.poses["axes"][large] @ spots)[..., 0]
    places = np.append(places, _complex(pips))
    units = np.append(units, dice.units[large] * rng.uniform(0.13, 0.3, len(pips)))
    places = places + units * 0.1 * rng.normal(size=len(units)) * np.exp(7j * rng.random())
    axes = turns(rng.uniform(0, 7, len(units)).astype(np.float32)) * units[:, None, None]
    return _points(places), axes.astype(np.float32)


def die_crops(rng: Generator, scene: Scene) -> Crops:
    """Dice as the finder frames them.

    The labels are the shape and whether the top face is hidden. The offsets, in half crops, are
    the die's middle and inradius, then its top face's middle, right, down and lean.
    """
    dice = _load(rng, scene)
    count, poses = len(dice.units), dice.poses
    error = np.where(rng.random(count) < 0.6, 0.08, 0.17)
    plain = dice.posed & (np.hypot(*poses["lean"].T) < np.where(dice.cubes, 0.6, 0.38))
    roll = np.where(plain & (rng.random(count) < 0.4), rng.uniform(0, 7, count), 0)
    turn = turns((roll + rng.normal(0, 0.12, count)).astype(np.float32))
    mirrored = ~dice.numerals & (rng.random(count) < 0.5)
    turn[mirrored, :, 0] *= -1
    stretch = np.exp(rng.normal(size=(count, 1)) * error[:, None] + rng.normal(0, 0.04, (count, 2)))
    axes = (turn * (stretch * dice.units[:, None] * DIE_REACH)[:, None]).astype(np.float32)
    centres = dice.centres + rng.normal(size=(count, 2)) * (1.3 * error * dice.units)[:, None]
    # The finder sometimes frames the near side of a cube, as if that were a die seen from above.
    side = dice.cubes & (np.hypot(*poses["lean"].T) > 0.5) & (rng.random(count) < 0.15)
    centres[side] = (dice.centres - poses["lean"] * dice.units[:, None] * 1.1)[side]
    axes[side] *= 0.8
    stretch[side] *= 0.8
    offsets = [
        _within(axes, dice.centres - centres),
        1 / DIE_REACH / np.sqrt(stretch.prod(1)),
        _within(axes, poses["top"] - centres),
        _within(axes, poses["axes"][:, :, 0]) * np.where(mirrored, -1, 1),
        _within(axes, poses["axes"][:, :, 1]),
        _within(turn, poses["lean"]),
    ]
    hidden = np.where(dice.posed & (dice.faces != OTHER_DIE), poses["hidden"] > HIDDEN, IGNORED)
    # A percentile die has a d10's shape. It is for the reader to refuse its two digits.
    shapes = np.select([dice.faces == OTHER_DIE, dice.cubes], [0, 1], 2)
    labels = np.stack([shapes, hidden], 1)

    places, frames = _no_dice(rng, scene, dice, 2 + count // 6)
    odd = np.flatnonzero(rng.random(count) < 0.02)  # a pip, or a heap, taken for one die
    places = np.concatenate([places, centres[odd]])
    wrong = axes[odd] * rng.choice([0.35, 2.6], (len(odd), 1, 1))
    frames = np.concatenate([frames * DIE_REACH, wrong])
    return Crops(
        cut(
            dice.image, np.concatenate([centres, places]), np.concatenate([axes, frames]), DIE_SIDE
        ),
        np.concatenate([labels, np.tile([0, IGNORED], (len(places), 1))]),
        np.concatenate([np.stack(offsets, 1), np.zeros((len(places), len(offsets)))]),
    )


def face_crops(rng: Generator, scene: Scene) -> Crops:
    """Top faces as the aligner squares them up. Offsets are in half crops."""
    dice = _load(rng, scene)
    shown = dice.posed & (dice.poses["hidden"] <= 2 * HIDDEN) & (dice.faces != OTHER_DIE)
    poses, faces, cubes = dice.poses[shown], dice.faces[shown], dice.cubes[shown]
    count = len(faces)
    true = poses["axes"] * np.where(cubes, FACE_REACH["cube"], FACE_REACH["kite"])[:, None, None]
    true = true @ turns(np.where(cubes, rng.uniform(0, 7, count), 0).astype(np.float32))
    true[~dice.numerals[shown] & (rng.random(count) < 0.5), :, 0] *= -1

    error = np.where(rng.random(count) < 0.65, 0.05, 0.11)
    lost = ~cubes & (rng.random(count) < 0.05)  # the aligner has the wrong way up
    roll = np.where(lost, rng.uniform(0, 7, count), rng.normal(size=count) * error * 2.5)
    warp = np.eye(2) * np.exp(rng.normal(size=count) * error)[:, None, None]
    warp += rng.normal(size=(count, 2, 2)) * 0.8 * error[:, None, None]
    axes = (true @ turns(roll.astype(np.float32)) @ warp).astype(np.float32)
    shift = rng.normal(size=(count, 2, 1)) * 1.2 * error[:, None, None]
    centres = (poses["top"] + (true @ shift)[..., 0]).astype(np.float32)
    foot = _within(axes, poses["top"] - centres)
    head = foot + np.where(cubes | lost, 0, 1j - _within(axes, true[:, :, 1]))

    places, frames = _no_dice(rng, scene, dice, 1 + count // 10)
    images = cut(
        dice.image, np.concatenate([centres, places]), np.concatenate([axes, frames]), FACE_SIDE
    )
    labels = np.stack([faces >= 0, np.where(faces >= 0, faces, IGNORED)], 1)  # no percentile die
    return Crops(
        255 - images if rng.random() < 0.12 else images,
        np.concatenate([labels, np.tile([0, IGNORED], (len(places), 1))]),
        np.concatenate([np.stack([head, foot], 1), np.zeros((len(places), 2))]),
    )


FACE_READER = ReaderSpec(
    CropShape(FACE_SIDE, FACE_SIDE, FACE_SIDE / 2, 0),
    {"face": len(FACES)},
    layers=((32, 2), (32, 1), (64, 2), (64, 1), (96, 2), (96, 1)),
    cutter=face_crops,
)
ALIGNER = ReaderSpec(CropShape(DIE_SIDE, DIE_SIDE, DIE_SIDE / 2, 0), {}, cutter=die_crops)
