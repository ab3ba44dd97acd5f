"""Time recognition against stock YOLO11n, in the same run. Needs the `train` extra.

Drawn frames are given decoded. Real photos are cut to 1080p and given as JPEGs, so decoding counts
on both sides. The baseline's weights are untrained, which takes the same time. Each figure is a
median, over rounds that take the cases in turn.
"""

import os
import statistics
import time
from collections.abc import Callable
from functools import partial
from itertools import cycle, tee
from pathlib import Path
from random import Random

import click
import cv2
import numpy as np
from PIL import Image as Pillow
from PIL import ImageOps

import scripts.train  # noqa: F401 - keeps Ultralytics offline
from companion import read
from companion.demo.drawing.table import FULL_HD, draw, scatter
from companion.vision.cards.labels import LABELS
from companion.vision.images import decode_image, encode_jpeg, load_image
from companion.vision.load import load_recogniser
from companion.vision.reading import Image, Kind
from scripts.bench.live import event_seconds
from scripts.data.photo_sets import FOLDER, kind_of, load_photos

_BASELINE = "stock YOLO11n, imgsz=1920"
_FACES: dict[Kind, tuple[str, ...]] = {
    "cards": LABELS,
    "d6": tuple("123456") * 9,
    "d10": (*"123456789", "10") * 5,
    "v5": ("blank", "success", "critical", "hunger-success", "hunger-skull") * 10,
}


def _frame(kind: Kind, count: int, size: tuple[int, int] = FULL_HD) -> tuple[Image, list[str]]:
    """The same table at any size: a card is a sixteenth of its width, and a die half that."""
    labels = Random(count).sample(_FACES[kind], count)
    width = size[0] // (16 if kind == "cards" else 32)
    image = draw(scatter(kind, labels, (0, 0, *size), width=width), size, top=1)
    return cv2.GaussianBlur(image, (0, 0), 0.6).astype(image.dtype), labels


def _case(
    kind: Kind, count: int, size: tuple[int, int] = FULL_HD
) -> tuple[str, Callable[[], object]]:
    image, labels = _frame(kind, count, size)
    look = partial(load_recogniser(kind).read, image)
    right = sorted(piece.label for piece in look().pieces) == sorted(labels)
    return f"{count} {kind}, {size[0]}×{size[1]}{'' if right else ' (misread)'}", look


def _full_hd(file: Path) -> bytes:
    """The middle of the photo, in the shape of a webcam's frame."""
    return encode_jpeg(np.asarray(ImageOps.fit(Pillow.fromarray(load_image(file)), FULL_HD)))


def _photo_cases(folder: Path, predict: Callable[..., object]) -> dict[str, Callable[[], object]]:
    """Each call takes the next of the folder's photos."""
    kind, files = kind_of(folder), [Path(each.image) for each in load_photos(folder) if each.pieces]
    ours, theirs = tee(cycle([_full_hd(file) for file in files[:: max(1, len(files) // 11)]]))
    return {
        f"{_BASELINE}, {folder.name}": lambda: predict(decode_image(next(theirs))),
        folder.name: lambda: read(next(ours), kind),
    }


@click.command(help=__doc__)
@click.argument("photos", nargs=-1, type=FOLDER)
@click.option("--rounds", default=11, show_default=True)
@click.option("--threads", default=2, show_default=True, help="For each side.")
def main(photos: tuple[Path, ...], rounds: int, threads: int) -> None:
    os.environ["OMP_NUM_THREADS"] = str(threads)
    import torch
    from ultralytics import YOLO

    predict = partial(YOLO("yolo11n.yaml").predict, imgsz=1920, verbose=False)
    stock = partial(predict, _frame("cards", 20)[0])
    stock()
    torch.set_num_threads(threads)  # the first call chose one fewer than there are cores
    cases: dict[str, Callable[[], object]] = {_BASELINE: stock}
    cases.update(_case(kind, 20) for kind in _FACES)
    cases.update(_case(kind, count) for kind in ("cards", "d6") for count in (5, 50))
    cases.update(_case("cards", 20, size) for size in ((1344, 756), (2688, 1512), (4608, 2592)))
    for folder in photos:
        cases |= _photo_cases(folder, predict)
    times: dict[str, list[float]] = {name: [] for name in cases}
    for _ in range(rounds):
        for name, run in cases.items():
            run()  # so that neither side pays for the other's threads winding down
            start = time.perf_counter()
            run()
            times[name].append(time.perf_counter() - start)
    seconds = {name: statistics.median(each) for name, each in times.items()}
    seconds["live: one new card"] = event_seconds("cards")
    seconds["live: one roll"] = event_seconds("d6")
    for name, each in seconds.items():
        baseline = seconds.get(f"{_BASELINE}, {name}", seconds[_BASELINE])
        click.echo(f"{name:48} {each * 1000:7.1f} ms {baseline / each:6.1f}× baseline")
