"""Score the recognisers on folders of labelled photos, as they are or changed for the worse."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import click
import cv2
import numpy as np
from rich.console import Console
from rich.progress import track

from companion.resources import MODELS
from companion.vision.cards.recogniser import CardRecogniser
from companion.vision.dice.recogniser import DiceRecogniser
from companion.vision.images import decode_image, encode_jpeg, load_image
from companion.vision.reading import Image, Piece, Recogniser
from scripts.data.photo_sets import FOLDER, kind_of, load_photos


def _turned(image: Image, degrees: float) -> Image:
    """Turned on a canvas that holds all of it."""
    size = np.array(image.shape[1::-1])
    matrix = cv2.getRotationMatrix2D(tuple(size / 2), degrees, 1)
    canvas = np.ceil(np.abs(matrix[:, :2]) @ size).astype(int)
    matrix[:, 2] += (canvas - size) / 2
    fill = cv2.mean(image)
    return np.asarray(
        cv2.warpAffine(image, matrix, canvas, flags=cv2.INTER_CUBIC, borderValue=fill)
    )


def _scaled(image: Image, scale: float) -> Image:
    return np.asarray(cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA))


def _glaring(image: Image) -> Image:
    """A lamp's reflection, which burns out the middle and veils the rest."""
    rows, columns = np.ogrid[: image.shape[0], : image.shape[1]]
    apart = np.hypot(columns - 0.55 * image.shape[1], rows - 0.45 * image.shape[0])
    veil = np.clip(1.1 * np.exp(-((4 * apart / min(image.shape[:2])) ** 2)), 0.15, 1)
    return np.asarray(image + (255 - image) * veil[..., None], np.uint8)


CHANGES: dict[str, Callable[[Image], Image]] = {
    "plain": lambda image: image,
    "turned-90": lambda image: np.ascontiguousarray(np.rot90(image)),
    "turned-180": lambda image: np.ascontiguousarray(np.rot90(image, 2)),
    "turned-37": lambda image: _turned(image, 37),
    "halved": lambda image: _scaled(image, 0.5),
    "third": lambda image: _scaled(image, 1 / 3),
    "darkened": lambda image: (image * 0.35).astype(np.uint8),
    "tinted": lambda image: (image * (0.55, 0.85, 1.0)).astype(np.uint8),
    "blurred": lambda image: np.asarray(cv2.GaussianBlur(image, (0, 0), 1.2)),
    "glaring": _glaring,
    "recompressed": lambda image: decode_image(encode_jpeg(image, quality=30)),
}


@dataclass
class Score:
    """Labels are compared for each photo as multisets, so a piece read twice costs precision."""

    labelled: int = 0
    reported: int = 0
    right: int = 0
    sure: int = 0
    sure_wrong: int = 0
    keypoint_sizes: list[float] = field(default_factory=list)

    def add(self, labels: Sequence[str], pieces: Sequence[Piece]) -> str:
        """Count a photo, and describe its errors, if any."""
        truth, seen = Counter(labels), Counter(piece.label for piece in pieces)
        sure = Counter(piece.label for piece in pieces if piece.sure)
        self.labelled += truth.total()
        self.reported += seen.total()
        self.right += (seen & truth).total()
        self.sure += sure.total()
        self.sure_wrong += (sure - truth).total()
        self.keypoint_sizes += [keypoint.size for piece in pieces for keypoint in piece.keypoints]
        extra = [f"{p.label} {p.confidence:.3f}" for p in pieces if p.label in seen - truth]
        return "" if seen == truth else f"missing {[*(truth - seen).elements()]}, extra {extra}"

    def __str__(self) -> str:
        reported = max(1, self.reported)
        return (
            f"recall {self.right / max(1, self.labelled):.1%} ({self.right}/{self.labelled}), "
            f"precision {self.right / reported:.1%}, sure {self.sure / reported:.1%}, "
            f"sure and wrong {self.sure_wrong}/{self.sure}, "
            f"median keypoint {np.median(self.keypoint_sizes or [0]):.0f} px"
        )


@click.command(help=__doc__)
@click.argument("folders", nargs=-1, required=True, type=FOLDER)
@click.option("--models", type=FOLDER, default=MODELS, help="A folder of other weights to score.")
@click.option("--change", "changes", type=click.Choice([*CHANGES, "all"]), multiple=True)
@click.option("--every", default=1, help="Use every Nth photo.")
@click.option("--errors", is_flag=True, help="List each photo that is read wrongly.")
def main(
    folders: tuple[Path, ...], models: Path, changes: tuple[str, ...], every: int, errors: bool
) -> None:
    for folder in folders:
        kind = kind_of(folder)
        recogniser: Recogniser = (
            CardRecogniser(models) if kind == "cards" else DiceRecogniser(kind, models)
        )
        photos = [photo for photo in load_photos(folder) if photo.pieces is not None][::every]
        for change in CHANGES if "all" in changes else changes or ["plain"]:
            score, console = Score(), Console(stderr=True)
            for photo in track(photos, change, console=console, transient=True):
                pieces = recogniser.read(CHANGES[change](load_image(photo.image))).pieces
                wrong = score.add(photo.pieces or [], pieces)
                if errors and wrong:
                    click.echo(f"{Path(photo.image).name}: {wrong}")
            click.echo(f"{folder.name}, {change}: {score}")
