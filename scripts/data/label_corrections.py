"""Turn a table's exported corrections into training scenes.

The export gives each piece's box and label. The weights say where its indices or its top face lie.
"""

import shutil
from collections.abc import Iterator
from pathlib import Path

import click
import numpy as np
import yaml

from companion.resources import MODELS
from companion.vision.cards.corners import CornerReader
from companion.vision.cards.labels import JOKER, head_classes
from companion.vision.cards.languages import likeliest_glyph
from companion.vision.cards.merging import merge_corners
from companion.vision.cards.user_model import piece_named
from companion.vision.dice.aligner import top_faces
from companion.vision.dice.crops import FACES, RADIUS
from companion.vision.dice.pipeline import DiceModels
from companion.vision.images import load_image
from companion.vision.reading import Box, Image, Kind
from companion.vision.teaching.dice import face_of
from scripts.data.label_dice import posed_target
from scripts.data.photo_sets import FOLDER
from scripts.data.scenes import Scene, Target, save_scenes, to_row

_Labelled = list[tuple[Kind, str, Box]]
_SAME_CARD = 0.25
"""A share of a box's width, within which the edges of a card's box lie."""


def _pictures(export: Path, unpacked: Path) -> Iterator[tuple[Path, Image, _Labelled]]:
    try:
        if export.is_file():
            shutil.unpack_archive(export, unpacked, "zip")
        about = next(iter(sorted((export if export.is_dir() else unpacked).rglob("data.yaml"))))
        names = yaml.safe_load(about.read_bytes())["names"]
        for file in sorted(about.parent.glob("images/train/*.jpg")):
            image, pieces = load_image(file), []
            labels = about.parent / "labels" / "train" / f"{file.stem}.txt"
            for number, *box in filter(None, map(bytes.split, labels.read_bytes().splitlines())):
                x, y, wide, tall = np.array(box, float) * (image.shape[1::-1] * 2)
                if piece := piece_named(names[int(number)]):
                    pieces.append(
                        (*piece, (x - wide / 2, y - tall / 2, x + wide / 2, y + tall / 2))
                    )
            yield file.resolve(), image, pieces
    except (OSError, LookupError, StopIteration, TypeError, ValueError, yaml.YAMLError) as error:
        cause = str(error).partition("\n")[0] or "it has no data.yaml"
        raise click.ClickException(f"{export} is not an export of corrections: {cause}") from None


def _indices(reader: CornerReader, image: Image, pieces: _Labelled) -> Iterator[Target]:
    cards = merge_corners(reader.corners(image))
    for _, label, box in pieces if cards else ():
        apart = [np.abs(np.subtract(each.box(*image.shape[1::-1]), box)).mean() for each in cards]
        card = cards[int(np.argmin(apart))]
        for corner in card.corners if min(apart) < _SAME_CARD * (box[2] - box[0]) else ():
            printed = label
            if label != JOKER and corner.glyphs is not None:
                printed = likeliest_glyph(corner.glyphs, label[:-1]) + label[-1]
            yield Target(to_row(corner.head, corner.foot), head_classes(printed))


def _top_faces(models: DiceModels, image: Image, pieces: _Labelled) -> Iterator[Target]:
    boxes = np.array([box for _, _, box in pieces], np.float32).reshape(-1, 2, 2)
    first = models.aligner.align(image, boxes.mean(1), np.ptp(boxes, axis=1).max(1) / 2 / RADIUS)
    roll = models.aligner.find_up(image, first, "cube" if pieces[0][0] == "d6" else "kite")
    alignments = models.aligner.align(image, first.centres, first.units, roll)
    tops = top_faces(alignments, image)[0]
    for row, (kind, label, _) in enumerate(pieces):
        if alignments.hidden[row] < 0.5:
            yield posed_target(alignments, tops, row, FACES.index(face_of(kind, label)))


@click.command(help=__doc__)
@click.argument("exports", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--pieces", "family", type=click.Choice(["cards", "dice"]), required=True)
@click.option("--out", type=click.Path(path_type=Path), required=True)
@click.option("--models", "weights", type=FOLDER, default=MODELS)
def main(exports: tuple[Path, ...], family: str, out: Path, weights: Path) -> None:
    cards = family == "cards"
    models, scenes = CornerReader(weights) if cards else DiceModels(weights), []
    for number, export in enumerate(exports):
        for file, image, labelled in _pictures(export, out / f"export-{number}"):
            if not (pieces := [each for each in labelled if (each[0] == "cards") == cards]):
                continue
            if isinstance(models, CornerReader):
                targets = list(_indices(models, image, pieces))
            else:
                targets = list(_top_faces(models, image, pieces))
            scenes += [Scene(str(file), targets, complete=False)] * bool(targets)
    if not scenes:
        raise click.ClickException(f"The corrections hold no {family} that can be found again.")
    save_scenes(out, scenes)
    click.echo(f"{sum(len(scene.targets) for scene in scenes)} pieces in {len(scenes)} pictures")
