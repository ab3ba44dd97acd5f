"""Draw labelled scenes of d6, d10 and V5 dice for training. A second run carries on."""

from collections.abc import Sequence
from copy import deepcopy
from functools import partial
from itertools import pairwise
from pathlib import Path

import click
import cv2
import numpy as np
from numpy.random import Generator

from companion.demo.drawing.cards import card_face
from companion.demo.drawing.dice_faces import Mask
from companion.demo.drawing.solids import Floats
from companion.pieces import DECK
from companion.vision.reading import Image, Kind
from scripts.data.scenes import SCENE_SIZE, Target, write_drawn
from scripts.data.synth.camera import photograph, smooth_field
from scripts.data.synth.dice_materials import DiceSet
from scripts.data.synth.dice_scenes import View, note_hidden, random_view, roll_dice
from scripts.data.synth.dice_variants import CasinoDice, NumeralD6, OtherDice
from scripts.data.synth.surroundings import (
    add_chip,
    add_fingers,
    add_keyboard,
    add_print,
    any_colour,
    table_top,
)
from scripts.train.dice_targets import die_target

_KINDS: tuple[Kind, ...] = ("d6", "d10", "v5")


def draw_scene(rng: Generator, photos: Sequence[Path] = ()) -> tuple[Image, list[Target]]:
    kind = _KINDS[rng.choice(3, p=[0.4, 0.33, 0.27])]
    unit = float(np.exp(rng.uniform(np.log(8 if kind == "d6" else 12), np.log(34))))
    # Some cameras and data sets squeeze their pictures.
    squeeze = rng.uniform(1.1, 1.8) if rng.random() < (0.3 if kind == "d6" else 0.1) else 1.0
    unit *= squeeze**0.5
    width, height = rng.permutation([SCENE_SIZE, round(SCENE_SIZE * squeeze)]).tolist()
    table = np.ascontiguousarray(table_top(rng, max(width, height), photos)[:height, :width])
    _clutter(rng, table, unit)

    room = width * height / (4.3 * unit) ** 2
    count = round(min(24, room) * rng.uniform(0.5, 1.1)) if rng.random() < 0.92 else 1
    cupped = rng.random() < (0.16 if kind == "d6" else 0.03)
    sets = [_any_set(rng, kind) for _ in range(1 if rng.random() < 0.15 else 1 + count // 4)]
    view, margin = random_view(rng, kind, unit), rng.choice([0.2, 1.5], p=[0.15, 0.85])
    lined_up = kind == "d6" and rng.random() < 0.3
    if rng.random() < (0.8 if lined_up else 0.15):
        sets = sets[:1]
        sets[0].make_alike()
    if cupped:  # the same roll twice: once to learn where the dice land, and once into their cups
        sets = [CasinoDice(rng) if kind == "d6" and rng.random() < 0.6 else each for each in sets]
        count, lined_up, view = 1 + count // 3, False, View(unit, view.tilt / 2, view.towards)
        for centre in roll_dice(deepcopy(rng), table, sets, count, view, 0.02, margin)[1]["centre"]:
            _add_cup(rng.spawn(1)[0], table, centre, unit)
    image, truths, owners = roll_dice(rng, table, sets, count, view, 0.02, margin, lined_up)
    covered = np.zeros_like(owners)
    if rng.random() < 0.2:
        add_fingers(rng, image, unit * rng.uniform(1.6, 2.4), covered)
    for centre in truths["centre"][rng.random(len(truths)) < 0.025]:
        tip = complex(*centre + rng.normal(0, 0.8 * unit, 2))
        add_fingers(rng, image, unit * rng.uniform(1.6, 2.4), covered, tip)
    if rng.random() < 0.1:
        add_chip(rng, image, unit * rng.uniform(2, 2.6), covered)
    if rng.random() < 0.12:
        _add_card(rng, image, unit, covered)
    if len(truths) and rng.random() < 0.15:
        _add_glare(rng, image, truths["centre"][rng.integers(len(truths))], unit, covered)
    owners[covered > 0] = 0
    note_hidden(truths, owners)

    scale = SCENE_SIZE / np.array([width, height])
    image = np.asarray(cv2.resize(image, (SCENE_SIZE,) * 2, interpolation=cv2.INTER_AREA), np.uint8)
    shown = np.bincount(owners.ravel(), minlength=len(truths) + 1)[1:] / truths["unit"] ** 2
    targets = [
        die_target(
            (die["centre"] + 0.5) * scale - 0.5,
            die["unit"] / squeeze**0.5,
            int(die["face"]),
            np.hstack(
                [
                    (die["top"] + 0.5) * scale - 0.5,
                    (die["axes"] * scale[:, None]).ravel(),
                    die["lean"],
                    die["hidden"],
                ]
            ),
            bool(die["numerals"]),
        )
        for die in truths[shown > 1.3]
    ]
    return _legible(rng, image, unit / squeeze**0.5 * (0.85 if kind == "d6" else 0.48)), targets


def _any_set(rng: Generator, kind: Kind) -> DiceSet:
    chance = rng.random()
    if kind == "d6" and chance < 0.55:
        return NumeralD6(rng) if chance < 0.44 else CasinoDice(rng)
    return OtherDice(rng) if kind == "d10" and chance < 0.52 else DiceSet(rng, kind)


def _add_glare(rng: Generator, image: Image, near: Floats, unit: float, covered: Mask) -> None:
    """A lamp's reflection, which burns out part of a die."""
    x, y = near + rng.normal(0, 0.7 * unit, 2)
    rows, columns = np.ogrid[: image.shape[0], : image.shape[1]]
    apart = np.hypot(columns - x, rows - y) / (unit * rng.uniform(0.6, 1.6))
    veil = np.clip(rng.uniform(1, 1.8) * np.exp(-(apart**2)), 0, 1)
    image += ((255 - image) * veil[..., None]).astype(np.uint8)
    covered[veil > 0.9] = 255


def _legible(rng: Generator, image: Image, detail: float) -> Image:
    """A photograph, taken again if it came out very flat: ink on dice is fainter than on cards."""

    def contrast(picture: Image) -> float:
        small = cv2.resize(picture, (96, 96), interpolation=cv2.INTER_AREA)
        return float(cv2.norm(cv2.Laplacian(small, cv2.CV_16S), cv2.NORM_L2))

    for share in (0.6, 0.5, 0.35, 0):
        photo = photograph(rng, image, detail)
        if contrast(photo) >= share * contrast(image):
            break
    return photo


def _clutter(rng: Generator, table: Image, unit: float) -> None:
    """Things that lie under and beside dice, and are none."""
    unused = np.zeros(table.shape[:2], np.uint8)
    for _ in range(rng.choice([0, 3], p=[0.75, 0.25])):  # shadows and glare, like blank faces
        spot = np.zeros(table.shape[:2], np.uint8)
        place = rng.integers(0, table.shape[1::-1]).tolist()
        cv2.circle(spot, place, round(unit * rng.uniform(1, 1.6)), (255,), -1)
        soft = cv2.blur(spot, (1 + round(unit * rng.uniform(0.1, 0.8)),) * 2)
        cv2.addWeighted(table, 1, cv2.merge([soft] * 3), rng.uniform(-0.3, 0.25), 0, table)
    if rng.random() < 0.12:
        _speckle(rng, table, unit)
    if rng.random() < 0.1:
        _add_grille(rng, table, unit)
    if rng.random() < 0.15:
        _add_keypad(rng, table, unit)
    if rng.random() < 0.1:
        add_keyboard(rng, table, unit * rng.uniform(1.8, 3))
    for _ in range(rng.choice([0, 2], p=[0.85, 0.15])):  # cables
        along = np.linspace(0, 7, 80)[:, None] * rng.uniform(0.5, 2, 2) + rng.uniform(0, 7, 2)
        loops = rng.uniform(0, table.shape[1::-1]) + np.sin(along) * unit * rng.uniform(1, 6, 2)
        thickness = max(1, round(unit * rng.uniform(0.1, 0.5)))
        cv2.polylines(
            table, [loops.astype(np.int32)], False, any_colour(rng), thickness, cv2.LINE_AA
        )
    if rng.random() < 0.15:
        add_print(rng, table, unit * rng.uniform(0.5, 1.4))
    for _ in range(rng.choice(3, p=[0.8, 0.12, 0.08])):
        _add_card(rng, table, unit, unused)
    for _ in range(rng.choice(4, p=[0.8, 0.1, 0.05, 0.05])):
        add_chip(rng, table, unit * rng.uniform(1.1, 2.6), unused)
    for _ in range(rng.choice([0, 3, 7], p=[0.7, 0.2, 0.1])):  # buttons, holes, tokens and stains
        centre = rng.uniform(0, table.shape[1::-1]).tolist()
        box = (centre, (unit * rng.uniform(0.4, 3.2, 2)).tolist(), rng.uniform(0, 180))
        if rng.random() < 0.7:
            cv2.ellipse(table, box, any_colour(rng), int(rng.choice([-1, -1, 3])), cv2.LINE_AA)
        else:
            cv2.fillPoly(table, [cv2.boxPoints(box).astype(np.int32)], any_colour(rng), cv2.LINE_AA)


def _speckle(rng: Generator, table: Image, unit: float) -> None:
    """Stone or laminate, with flecks about the size of pips."""
    for _ in range(2):
        cells = round(max(table.shape) / unit / rng.uniform(0.15, 0.6))
        field = smooth_field(rng, max(table.shape), cells)[: table.shape[0], : table.shape[1]]
        flecks = field > rng.uniform(0.2, 0.8)
        table[flecks] = table[flecks] * 0.3 + 0.7 * rng.choice([20, 60, 200, 240])


def _add_grille(rng: Generator, table: Image, unit: float) -> None:
    """Bars in strong contrast, as in a basket, a dice cage or a checked cloth."""
    rows, columns = np.ogrid[: table.shape[0], : table.shape[1]]
    places = (columns + 1j * rows) * np.exp(7j * rng.random()) / (unit * rng.uniform(0.4, 1.5))
    bars = np.minimum(places.real % 1, places.imag % 1) < rng.uniform(0.15, 0.4)
    table[bars] = any_colour(rng) if rng.random() < 0.5 else 255 * (table.mean() < 128)


def _add_cup(rng: Generator, table: Image, die: Floats, unit: float) -> None:
    """The rings of a cup or a small tray, close round a die. Its floor may be a dark sieve."""
    radius = unit * rng.uniform(1.6, 2.8)
    middle = die + rng.uniform(-1, 1, 2) * (radius - 1.3 * unit) * 0.7
    rows, columns = np.ogrid[: table.shape[0], : table.shape[1]]
    apart = np.hypot(columns - middle[0], rows - middle[1]) / radius
    floor = np.full_like(table, rng.integers(0, 40) if rng.random() < 0.6 else any_colour(rng))
    if rng.random() < 0.7:
        _add_grille(rng, floor, unit * rng.uniform(0.5, 1))
    table[apart < 1] = floor[apart < 1]
    edges = 1 + np.cumsum([0, *rng.uniform(0.05, 0.3, rng.integers(1, 5))])
    for inner, outer in pairwise(edges):
        bright = np.maximum(any_colour(rng), 220 * (rng.random() < 0.5))
        table[(apart >= inner) & (apart < outer)] = bright


def _add_keypad(rng: Generator, image: Image, unit: float) -> None:
    """A remote control, a toy brick or a grille: more spots in rows than any die has."""
    columns, rows = int(rng.integers(2, 6)), int(rng.integers(4, 9))
    slab = np.full((rows * 24 + 16, columns * 24 + 16, 3), any_colour(rng), np.uint8)
    colour, radius = any_colour(rng), int(rng.integers(4, 11))
    for row, column in np.ndindex(rows, columns):
        cv2.circle(slab, (20 + 24 * column, 20 + 24 * row), radius, colour, -1, cv2.LINE_AA)
    matrix = cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 360), unit * rng.uniform(0.5, 1.6) / 24)
    matrix[:, 2] = rng.uniform(0, image.shape[1::-1])
    cv2.warpAffine(slab, matrix, image.shape[1::-1], image, borderMode=cv2.BORDER_TRANSPARENT)


def _add_card(rng: Generator, image: Image, unit: float, covered: Mask) -> None:
    like_a_die = rng.choice([*"AAA2345"]) + rng.choice([*"SHDC"])
    label = rng.choice(["BACK", DECK[rng.integers(52)], like_a_die], p=[0.15, 0.45, 0.4])
    card = card_face(str(label), 160)
    matrix = cv2.getRotationMatrix2D((80, 112), rng.uniform(0, 360), unit * rng.uniform(3, 9) / 160)
    matrix[:, 2] = matrix[:, 2] + rng.uniform(0, image.shape[1::-1]) - (80, 112)
    placed = cv2.warpAffine(card, matrix, image.shape[1::-1])
    inside = (placed[..., 3] > 200).astype(np.uint8)
    cv2.copyTo(np.ascontiguousarray(placed[..., :3]), inside, image)
    covered |= inside


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--count", default=10_000, show_default=True)
@click.option("--seed", default=0, show_default=True)
@click.option(
    "--backgrounds",
    multiple=True,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder of JPEG photos that show no dice. May be repeated.",
)
def main(folder: Path, count: int, seed: int, backgrounds: tuple[Path, ...]) -> None:
    photos = [path for each in backgrounds for path in sorted(each.glob("*.jpg"))]
    write_drawn(folder, count, seed, partial(draw_scene, photos=photos))
