"""Count the jokers found in real photos with joker boxes, and the sure jokers that are none.

A box is round one word or emblem, so a joker is a photo's boxes taken two at a time.
"""

from pathlib import Path

import click

from companion.resources import MODELS
from companion.vision.cards.recogniser import CardRecogniser
from companion.vision.images import load_image
from scripts.data.photo_sets import FOLDER, load_photos


@click.command(help=__doc__)
@click.argument("folders", nargs=-1, required=True, type=FOLDER)
@click.option("--models", type=FOLDER, default=MODELS, help="A folder of other weights to score.")
@click.option("--only-jokers", is_flag=True, help="Skip the photos that show no joker.")
def main(folders: tuple[Path, ...], models: Path, only_jokers: bool) -> None:
    recogniser = CardRecogniser(models)
    for folder in folders:
        labelled = found = sure = false = others = 0
        for photo in load_photos(folder):
            if only_jokers and not photo.has_joker:
                continue
            pieces = recogniser.read(load_image(photo.image)).pieces
            jokers = [piece for piece in pieces if piece.label == "JOKER"]
            wanted = (sum(each.label == "JOKER" for each in photo.boxes) + 1) // 2
            certain = sum(piece.sure for piece in jokers)
            labelled += wanted
            found += min(wanted, len(jokers))
            sure += min(wanted, certain)
            false += max(0, certain - wanted)
            others += not wanted
            if len(jokers) != wanted:
                click.echo(f"{Path(photo.image).name}: {len(jokers)} read, {wanted} labelled")
        click.echo(
            f"{folder.name}: {found} of {labelled} jokers found, {sure} sure; "
            f"{false} sure jokers too many, with {others} photos that have none"
        )
