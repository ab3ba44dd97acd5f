"""Turn real card photos into training scenes in OUT, with keypoints from the current models.

An index is taken where the photo's labels say what it is, or where the reader is sure and no label
says otherwise. Photos that show a joker are left out, so that jokers can be measured on them.
A folder whose name does not start with `cards-` must show no card.
"""

from dataclasses import replace
from pathlib import Path

import click
import numpy as np
from rich.progress import track

from companion.resources import MODELS
from companion.vision.cards.corners import Corner, CornerReader
from companion.vision.cards.labels import JOKER, LABELS, head_classes
from companion.vision.cards.merging import merge_corners
from companion.vision.images import load_image
from companion.vision.reading import Box
from scripts.data.photo_sets import FOLDER, Photo, load_photos
from scripts.data.scenes import Scene, Target, save_scenes, to_row


def _holds(box: Box, corner: Corner) -> bool:
    return box[0] <= corner.middle.real <= box[2] and box[1] <= corner.middle.imag <= box[3]


def _fills(box: Box, corner: Corner) -> bool:
    """Whether this is the index that an index box was drawn round."""
    centre, length = (
        complex(box[0] + box[2], box[1] + box[3]) / 2,
        max(box[2] - box[0], box[3] - box[1]),
    )
    return abs(corner.middle - centre) < 0.15 * length and 0.28 < abs(corner.down) / length < 0.75


def _label(photo: Photo, corner: Corner) -> str | None:
    read, sure = LABELS[int(corner.odds.argmax())], corner.odds.max() > 0.97
    present = corner.presence > 0.9
    for each in photo.boxes:
        if not each.label.endswith("?") and _fills(each.box, corner):
            agrees = corner.odds[LABELS.index(each.label)] > 0.01
            return each.label if agrees or (present and not sure) else None
    # Whole-card boxes give the rank alone.
    ranks = {e.label[:-1] for e in photo.boxes if e.label.endswith("?") and _holds(e.box, corner)}
    if read[:-1] in ranks and present:
        return read if sure else f"{read[:-1]}?"
    if photo.pieces and len(photo.pieces) == 1:
        return photo.pieces[0] if present else None
    return read if present and sure and read != JOKER and not ranks else None


def _scene(photo: Photo, reader: CornerReader) -> Scene:
    targets, complete = [], True
    cards = merge_corners(reader.corners(load_image(photo.image)))
    for card in cards:
        for corner in card.corners:
            if len(card.corners) > 1:  # a hard corner learns from the card's other ones
                corner = replace(corner, odds=card.odds, presence=card.presence)
            if label := _label(photo, corner):
                side = {"side": round(corner.mirrored)} if abs(corner.mirrored - 0.5) > 0.4 else {}
                targets.append(Target(to_row(corner.head, corner.foot), head_classes(label) | side))
            elif corner.presence > 0.8:
                complete = False
    per_card = int(np.max([len(card.corners) for card in cards], initial=2))
    wanted = sum(2 if each.label.endswith("?") else 1 for each in photo.boxes)
    if not photo.boxes:
        wanted = per_card * max(1, sum(card.presence > 0.8 for card in cards))
    return Scene(photo.image, targets, complete=complete and len(targets) >= wanted)


@click.command(help=__doc__)
@click.argument("out", type=click.Path(path_type=Path))
@click.argument("folders", nargs=-1, required=True, type=FOLDER)
@click.option("--models", type=FOLDER, default=MODELS)
def main(out: Path, folders: tuple[Path, ...], models: Path) -> None:
    reader, scenes = CornerReader(models), []
    for folder in folders:
        photos = [photo for photo in load_photos(folder) if not photo.has_joker]
        if not folder.name.startswith("cards-"):
            scenes += [Scene(photo.image, []) for photo in photos]
            continue
        made = [_scene(photo, reader) for photo in track(photos, folder.name)]
        indices, whole = (
            sum(len(each.targets) for each in made),
            sum(each.complete for each in made),
        )
        click.echo(f"{folder.name}: {indices} indices; {whole} of {len(made)} photos are complete")
        scenes += [scene for scene in made if scene.targets]
    save_scenes(out, scenes)
