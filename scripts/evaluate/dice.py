"""Score the dice models on drawn rolls, where the truth about every die is known.

The V5 rolls use only symbol designs that were kept out of training.
"""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import click
import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from companion.resources import MODELS
from companion.vision.dice.crops import FACES, RADIUS
from companion.vision.dice.recogniser import DiceRecogniser
from companion.vision.images import decode_image, encode_jpeg
from companion.vision.reading import Image, Kind, Piece
from scripts.data.photo_sets import FOLDER
from scripts.data.synth.camera import smooth_field
from scripts.data.synth.dice_materials import DiceSet
from scripts.data.synth.dice_scenes import View, note_hidden, roll_dice
from scripts.data.synth.surroundings import add_chip, add_fingers, table_top

_SIDE = 720
_SYMBOLS = {"stars": "critical", "fangs": "critical"}


def draw_roll(
    rng: Generator,
    kind: Kind,
    width: float,
    tilt: float,
    spoilt: bool = False,
    dice: DiceSet | None = None,
    count: int = 0,
) -> tuple[Image, NDArray[np.void]]:
    """A roll of one set of dice `width` pixels wide, in ordinary light, beside chips."""
    unit = width / 2 / RADIUS
    table, covered = table_top(rng, _SIDE), np.zeros((_SIDE, _SIDE), np.uint8)
    add_chip(rng, table, unit * 2.4, covered.copy())
    sets, view = [dice or DiceSet(rng, kind, held_out=True)], View(unit, tilt, rng.normal(0, 6))
    count = count or int(rng.integers(5, 16))
    image, truths, owners = roll_dice(rng, table, sets, count, view, 0.12 * spoilt, margin=2)
    for _ in range(2 * spoilt):
        add_fingers(rng, image, unit * 2, covered)
    note_hidden(truths, np.where(covered, 0, owners))
    lamp = (1 + 0.15 * smooth_field(rng, _SIDE, 3))[..., None] * rng.uniform(0.7, 1.05)
    lit = image * lamp * np.exp(rng.normal(0, 0.07) * np.array([-1, 0, 1]))
    soft = cv2.GaussianBlur(lit, (0, 0), rng.uniform(0.4, 1.1))
    noisy = np.clip(soft + rng.normal(0, 2.5, soft.shape), 0, 255).astype(np.uint8)
    return decode_image(encode_jpeg(noisy, quality=80)), truths


def true_label(kind: Kind, die: np.void) -> str:
    face = FACES[die["face"]].removeprefix("pips-")
    return ("hunger-" if kind == "v5" and die["hunger"] else "") + _SYMBOLS.get(face, face)


def matched(
    truths: NDArray[np.void], pieces: list[Piece]
) -> Iterator[tuple[np.void | None, Piece | None]]:
    """Each die with the piece reported at its place, then the pieces that are no die."""
    left = list(pieces)
    for die in truths:
        near = [each for each in left if np.hypot(*(die["centre"] - each.centre)) < die["unit"]]
        if near:
            left.remove(near[0])
        yield die, near[0] if near else None
    yield from ((None, piece) for piece in left)


def _count(kind: Kind, die: np.void | None, piece: Piece | None) -> Iterator[str]:
    if die is not None and (die["cocked"] or die["hidden"] > 0.05):
        half = 0.3 <= die["hidden"] <= 0.7
        state = "half-hidden" if half else "cocked" if die["hidden"] <= 0.05 else "covered"
        yield state
        yield f"{state} {'missed' if piece is None else 'sure' if piece.sure else 'unsure'}"
        return
    if die is not None:
        yield "dice"
    if piece is not None:
        right = die is not None and piece.label == true_label(kind, die)
        yield from ("reported", "right" if right else "wrong")
        if piece.sure:
            yield from ("sure", "sure right" if right else "sure wrong")


@click.command(help=__doc__)
@click.argument("kind", type=click.Choice(["d6", "d10", "v5"]))
@click.option("--models", type=FOLDER, default=MODELS, help="A folder of other weights to score.")
@click.option("--rolls", default=100, show_default=True)
@click.option("--width", nargs=2, default=(50.0, 110.0), show_default=True, help="Die sizes, px.")
@click.option("--tilt", nargs=2, default=(0.0, 35.0), show_default=True, help="Camera angles.")
@click.option("--spoilt", is_flag=True, help="Cock some dice, and reach over them with fingers.")
@click.option("--seed", default=1000, show_default=True)
def main(
    kind: Kind,
    models: Path,
    rolls: int,
    width: tuple[float, float],
    tilt: tuple[float, float],
    spoilt: bool,
    seed: int,
) -> None:
    recogniser, seen = DiceRecogniser(kind, models), Counter[str]()
    for number in range(rolls):
        rng = np.random.default_rng([seed, number])
        image, truths = draw_roll(rng, kind, rng.uniform(*width), rng.uniform(*tilt), spoilt)
        for die, piece in matched(truths, list(recogniser.read(image).pieces)):
            seen.update(_count(kind, die, piece))
    reported = max(1, seen["reported"])
    click.echo(
        f"{kind}: recall {seen['right'] / seen['dice']:.1%} ({seen['right']}/{seen['dice']}), "
        f"precision {seen['right'] / reported:.1%}, sure {seen['sure'] / reported:.1%}, "
        f"sure and wrong {seen['sure wrong']}/{seen['sure']}"
    )
    for state in ("cocked", "half-hidden") if spoilt else ():
        counts = (f"{seen[f'{state} {fate}']} {fate}" for fate in ("unsure", "missed", "sure"))
        click.echo(f"{seen[state]} {state}: {', '.join(counts)}")
