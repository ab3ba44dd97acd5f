"""Turn real photos into training scenes, with earlier weights saying where each top face is.

Photos of d6 with boxes keep their publishers' values: of a die's two likeliest top faces, the one
that reads as its label is taken. Photos of dice with no labels are model-labelled, from the sure
readings alone. Photos of cards give scenes with no dice. All get the finder's false hits.
"""

from pathlib import Path

import click
import numpy as np
from rich.progress import track

from companion.resources import MODELS
from companion.vision.dice.aligner import Alignments, Faces, top_faces
from companion.vision.dice.crops import FACES, SHAPES
from companion.vision.dice.pipeline import DiceModels
from companion.vision.images import load_image
from companion.vision.networks.crops import sizes
from companion.vision.networks.reader import softmax
from companion.vision.reading import Image
from scripts.data.photo_sets import FOLDER, Photo, load_photos
from scripts.data.scenes import Scene, Target, from_rows, save_scenes, to_row
from scripts.train.dice_targets import CUBE_FACES, die_target

_BOX_UNITS = 3.0


def posed_target(alignments: Alignments, faces: Faces, row: int, face: int) -> Target:
    pose = np.hstack([faces.middles[row], faces.axes[row].ravel(), faces.leans[row], 0])
    return die_target(alignments.centres[row], float(alignments.units[row]), face, pose)


def _from_boxes(models: DiceModels, image: Image, photo: Photo) -> list[Target]:
    boxes = np.array([each.box for each in photo.boxes], np.float32).reshape(-1, 2, 2)
    centres, units = boxes.mean(1), np.sqrt(np.diff(boxes, axis=1).prod((1, 2))) / _BOX_UNITS
    first = models.aligner.align(image, centres, units)
    alignments = models.aligner.align(image, first.centres, first.units)
    choices = top_faces(alignments, image)[:2]
    odds = [
        softmax(models.look(image, faces.middles, faces.axes, "cube").logits[:, CUBE_FACES])
        for faces in choices
    ]
    targets = []
    for row, box in enumerate(photo.boxes):
        value = int(box.label) - 1
        top, rival = (each[row, value] for each in odds)
        held = np.hypot(*(alignments.centres[row] - centres[row])) < 0.6 * units[row]
        if held and (top > 0.01 or (rival > 0.9 and choices[1].shares[row] > 0.02)):
            targets.append(
                posed_target(alignments, choices[int(top <= 0.01)], row, CUBE_FACES[value])
            )
        else:
            targets.append(die_target(centres[row], float(units[row]), CUBE_FACES[value]))
    return targets


def _from_readings(models: DiceModels, image: Image) -> list[Target]:
    targets = []
    for shape in SHAPES[1:]:
        if (dice := models.locate(image, None, shape)) is None:
            continue
        looks = models.look(image, dice.tops.middles, dice.tops.axes, shape)
        odds = softmax(looks.logits) * looks.presence[:, None]
        clear = (dice.alignments.shapes[:, SHAPES.index(shape)] > 0.9) & (dice.tops.shares > 0.9)
        for row in np.flatnonzero(
            clear & (odds.max(1) > 0.9) & (dice.alignments.hidden < 0.2)
        ).tolist():
            face = int(odds[row].argmax())
            # No tens: in a mixed heap most of them are the two digits of a percentile die or a d20.
            if face in CUBE_FACES if shape == "cube" else len(FACES[face]) == 1:
                targets.append(posed_target(dice.alignments, dice.tops, row, face))
    return targets


def _scene(models: DiceModels, photo: Photo, shows: str) -> Scene:
    image = load_image(photo.image)
    if shows == "dice":
        return Scene(photo.image, _from_readings(models, image), complete=False)
    targets = _from_boxes(models, image, photo) if shows == "d6" and photo.boxes else []
    # Where a set does not promise every die, only its photos of one or two are boxed in full.
    if shows == "d6" and photo.pieces is None and len(targets) not in (1, 2):
        return Scene(photo.image, targets, complete=False)
    keypoints, _ = models.finder.find(image, min(1, 800 / max(image.shape)), 0.04)
    dice = from_rows(target.at for target in targets)
    false = (np.abs(keypoints[:, 1:] - dice[:, 1]) > 1.5 * sizes(dice)).all(1)
    return Scene(photo.image, targets, [to_row(*keypoint) for keypoint in keypoints[false][:16]])


@click.command(help=__doc__)
@click.argument("folders", nargs=-1, required=True, type=FOLDER)
@click.option("--out", type=click.Path(path_type=Path), required=True)
@click.option("--models", "weights", type=FOLDER, default=MODELS)
@click.option("--every", default=1, help="Use every Nth photo.")
def main(folders: tuple[Path, ...], out: Path, weights: Path, every: int) -> None:
    models = DiceModels(weights)
    scenes = [
        _scene(models, photo, folder.name.split("-")[0])
        for folder in folders
        for photo in track(load_photos(folder)[::every], folder.name)
    ]
    save_scenes(out, [scene for scene in scenes if scene.targets or scene.negatives])
    targets = [target for scene in scenes for target in scene.targets]
    click.echo(
        f"{len(targets)} dice, {sum(bool(target.pose) for target in targets)} with a top face, "
        f"and {sum(len(scene.negatives) for scene in scenes)} false hits"
    )
