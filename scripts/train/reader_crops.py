"""Fresh crops for the reader, cut anew in every pass so that it cannot memorise them."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.networks.crops import CropShape, Keypoints, gaps, sizes
from companion.vision.reading import Image
from scripts.data.scenes import SCENE_SIZE, Scene, from_rows, read_scene_image
from scripts.data.synth.camera import any_streak, streaked

IGNORED = -100
_BATCH = 128
_SHAKEN = 0.2  # the share of a real photo's crops that are smeared; drawn scenes have their own
_POOL = 64 * _BATCH


@dataclass(frozen=True)
class ReaderSpec:
    """What a reader sees and says. Every reader also has the head `piece`: no (0) or yes (1)."""

    shape: CropShape
    heads: Mapping[str, int]
    """The number of classes of each head."""
    layers: tuple[tuple[int, int], ...] = ((32, 2), (32, 1), (64, 2), (64, 1), (96, 2), (96, 1))
    """Channels and stride of each 3×3 convolution."""
    cutter: "Callable[[np.random.Generator, Scene], Crops] | None" = None
    """Cuts a scene's crops, where a head and a foot do not say enough."""


@dataclass(frozen=True)
class Crops:
    images: Image
    labels: NDArray[np.int64]
    """A column for `piece`, then one for each of the spec's heads."""
    offsets: Keypoints
    """From the given head and foot to the true ones, in the crop's axes and in keypoint sizes."""


def _noise(rng: np.random.Generator, count: int) -> NDArray[np.complex128]:
    return np.asarray(rng.normal(size=count) + 1j * rng.normal(size=count))


def _jittered(rng: np.random.Generator, keypoints: Keypoints, spec: ReaderSpec) -> Keypoints:
    """Keypoints as far off as the finder's are, or a second look's."""
    count, axis = len(keypoints), keypoints[:, 0] - keypoints[:, 1]
    error = np.where(rng.random(count) < 0.6, 0.06, 0.15)
    pivot = keypoints[:, 1] + axis * (spec.shape.centre + _noise(rng, count) * error * 0.8)
    axis = axis * np.exp(_noise(rng, count) * error * 1.3)
    foot = pivot - axis * spec.shape.centre
    return np.stack([foot + axis, foot], axis=1)


def _negatives(
    rng: np.random.Generator, image: Image, scene: Scene, keypoints: Keypoints, spec: ReaderSpec
) -> Keypoints:
    """The scene's listed negatives, busy spots, and near misses of its targets."""
    listed = _jittered(rng, from_rows(scene.negatives), spec)
    made = [rng.permutation(listed)[: 3 + len(keypoints) // 4]]
    if scene.complete:
        size = float(np.median(sizes(keypoints))) if len(keypoints) else rng.uniform(10, 30)
        edges = np.abs(cv2.Laplacian(np.ascontiguousarray(image[::4, ::4, 1]), cv2.CV_16S))
        y, x = (rng.integers(0, side, (1 + len(keypoints) // 8, 12)) for side in edges.shape)
        spots = np.take_along_axis(x + 1j * y, edges[y, x].argmax(1)[:, None], 1) * 4
        axis = size * np.exp(rng.normal(0.2, 0.4, spots.shape) + 7j * rng.random(spots.shape))
        made.append(spots + axis * (np.array([1, 0]) - spec.shape.centre))
    near = keypoints[rng.random(len(keypoints)) < 0.12]
    axis = near[:, :1] - near[:, 1:]
    if rng.random() < 0.5:
        turn = rng.choice([-1, -1, 1j, -1j], axis.shape)
        made.append(_jittered(rng, near.mean(1)[:, None] + axis * turn * [0.5, -0.5], spec))
    elif scene.complete:
        made.append(near + axis * rng.uniform(0.9, 1.6) * np.exp(7j * rng.random(axis.shape)))
    places = np.concatenate(made)
    return np.asarray(places[(gaps(places, keypoints) > 0.6).all(axis=1)])


def _crops(rng: np.random.Generator, scene: Scene, spec: ReaderSpec) -> Crops:
    image, keypoints = read_scene_image(scene), from_rows(target.at for target in scene.targets)
    negatives = _negatives(rng, image, scene, keypoints, spec)
    given = _jittered(rng, keypoints, spec)
    down = given[:, 1] - given[:, 0]
    # Half-hidden indices teach the reader to doubt, but not whether they count as pieces.
    labels = [
        [IGNORED if each.doubtful else 1, *(each.labels.get(head, IGNORED) for head in spec.heads)]
        for each in scene.targets
    ]
    labels += [[0] + [IGNORED] * len(spec.heads)] * len(negatives)
    images = spec.shape.cut(image, np.concatenate([given, negatives]))
    drawn = image.shape[:2] == (SCENE_SIZE, SCENE_SIZE)
    for row in np.flatnonzero(rng.random(len(images)) < (0 if drawn else _SHAKEN)):
        images[row] = streaked(images[row], any_streak(rng, spec.shape.span))
    return Crops(
        images,
        np.array(labels, np.int64).reshape(-1, 1 + len(spec.heads)),
        np.concatenate([(keypoints - given) / down[:, None] * 1j, negatives * 0]),
    )


def crop_batches(scenes: list[Scene], spec: ReaderSpec, seed: int) -> Iterator[Crops]:
    """Endless batches, each mixed from many scenes."""
    rng = np.random.default_rng(seed)
    pool: list[Crops] = []
    held = 0
    while True:
        for number in rng.permutation(len(scenes)):
            scene = scenes[number]
            pool.append(spec.cutter(rng, scene) if spec.cutter else _crops(rng, scene, spec))
            held += len(pool[-1].images)
            if held < min(_POOL, _BATCH * len(scenes)):
                continue
            images = np.concatenate([crops.images for crops in pool])
            labels = np.concatenate([crops.labels for crops in pool])
            offsets = np.concatenate([crops.offsets for crops in pool])
            for rows in rng.permutation(held)[: held - held % _BATCH].reshape(-1, _BATCH):
                yield Crops(images[rows], labels[rows], offsets[rows])
            pool, held = [], 0
