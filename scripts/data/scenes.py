"""The format of training data, drawn or real: a folder of JPEGs and a `scenes.jsonl`."""

from collections.abc import Callable, Iterable
from pathlib import Path

import click
import cv2
import msgspec
import numpy as np
from rich.progress import track

from companion.vision.networks.crops import Keypoints
from companion.vision.reading import Image

KeypointRow = tuple[float, float, float, float]
"""Head x and y, then foot x and y."""

INDEX = "scenes.jsonl"
SCENE_SIZE = 384
"""The side of a drawn scene. The finder trains on it at half size, the reader at full size."""


class Target(msgspec.Struct, omit_defaults=True):
    """A card's index or a die's top face."""

    at: KeypointRow
    labels: dict[str, int] = {}
    """The class for each of the reader's heads. A head that is left out is not trained on it."""
    doubtful: bool = False
    """Partly hidden: the finder should find it, and the reader may take or refuse it."""
    turns: bool = False
    """Has no way up, like a pipped face: only the foot and the size are meant."""
    pose: list[float] = []
    """For a die, whose foot here is its middle: the fields of `dice_targets.POSE`."""


class Scene(msgspec.Struct, omit_defaults=True):
    image: str
    """Relative to the scene's folder, or absolute."""
    targets: list[Target]
    negatives: list[KeypointRow] = []
    """Places that look like a piece and are none, such as the finder's false hits."""
    complete: bool = True
    """Whether every piece is a target. If not, the finder does not train on the scene."""


def from_rows(keypoints: Iterable[KeypointRow]) -> Keypoints:
    return np.array(list(keypoints), np.float64).reshape(-1, 4).view(np.complex128)


def to_row(head: complex, foot: complex) -> KeypointRow:
    a, b, c, d = (round(float(part), 2) for part in (head.real, head.imag, foot.real, foot.imag))
    return a, b, c, d


def load_scenes(folder: Path) -> list[Scene]:
    """The folder's scenes, with the paths of their images resolved."""
    if not (folder / INDEX).is_file():
        raise click.ClickException(f"{folder} has no {INDEX}: make the scenes first")
    text = (folder / INDEX).read_bytes()
    whole_lines = text[: text.rfind(b"\n") + 1]  # a killed run may leave half a line
    scenes = msgspec.json.Decoder(Scene).decode_lines(whole_lines)
    for scene in scenes:
        scene.image = str((folder / scene.image).resolve())
    return scenes


def load_weighted(folders: Iterable[str]) -> list[Scene]:
    """Scenes of folders given as `PATH`, or as `PATH@N` to use each of its scenes N times."""
    scenes = []
    for entry in folders:
        path, _, times = entry.partition("@")
        scenes += load_scenes(Path(path)) * int(times or 1)
    return scenes


def save_scenes(folder: Path, scenes: Iterable[Scene]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    fresh = folder / f"{INDEX}.new"
    fresh.write_bytes(msgspec.json.Encoder().encode_lines(scenes))
    fresh.replace(folder / INDEX)


def read_scene_image(scene: Scene, flags: int = cv2.IMREAD_COLOR) -> Image:
    return np.asarray(cv2.imdecode(np.fromfile(scene.image, np.uint8), flags))


def write_drawn(
    folder: Path,
    count: int,
    seed: int,
    draw: Callable[[np.random.Generator], tuple[Image, list[Target]]],
) -> None:
    """Draw scenes until the folder holds `count`. Each depends on the seed and its number alone."""
    cv2.setNumThreads(1)
    done = load_scenes(folder) if (folder / INDEX).exists() else []
    for scene in done:
        scene.image = Path(scene.image).name
    save_scenes(folder, done)
    with (folder / INDEX).open("ab") as index:
        for number in track(range(len(done), count), "Drawing scenes"):
            rng = np.random.default_rng([seed, number])
            image, targets = draw(rng)
            quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.triangular(25, 90, 96))]
            name = f"{number:06}.jpg"
            cv2.imencode(".jpg", image, quality)[1].tofile(folder / name)
            index.write(msgspec.json.encode(Scene(name, targets)) + b"\n")
