"""Rolls of dice on a table, with the truth about each die."""

from __future__ import annotations

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from companion.demo.drawing.dice_shading import Light, shade
from companion.demo.drawing.solids import Floats, pose
from companion.vision.dice.crops import FACES, RADIUS
from companion.vision.reading import Image, Kind
from scripts.data.synth.dice_materials import DiceSet, Die

OTHER_DIE, PERCENTILE = -1, -2

TRUTH = np.dtype(
    [
        ("face", "i4"),  # index into FACES, or OTHER_DIE or PERCENTILE
        ("numerals", "?"),  # on a d6
        ("hunger", "?"),
        ("centre", "f4", 2),
        ("unit", "f4"),  # pixels to an inradius
        ("top", "f4", 2),  # the middle of the top face's marking
        ("axes", "f4", (2, 2)),  # columns: the top face's right and down, an inradius long
        ("lean", "f4", 2),  # the top face's normal, as the picture shows it
        ("hidden", "f4"),  # the share of the top face that is covered or out of the frame
        ("cocked", "?"),
    ]
)


@dataclass(frozen=True)
class View:
    """Where the camera is: pixels to an inradius, and the `tilt` and `towards` of `pose`."""

    unit: float
    tilt: float = 0.0
    towards: float = 0.0


def random_view(rng: Generator, kind: Kind, unit: float) -> View:
    """Any camera. A steep one is usually upright, which is all that tells the top from a side."""
    steepest, clear = (57, 42) if kind == "d6" else (46, 25)
    if rng.random() < 0.35:
        return View(unit, clear * rng.random() ** 0.8, rng.uniform(0, 360))
    return View(unit, steepest * rng.beta(1.5, 1.4), rng.normal(0, 17))


def roll_dice(
    rng: Generator,
    table: Image,
    sets: list[DiceSet],
    count: int,
    view: View,
    cocked_share: float = 0.0,
    margin: float = 0.2,
    lined_up: bool = False,
) -> tuple[Image, NDArray[np.void], NDArray[np.uint8]]:
    """Up to `count` dice on `table`, their truths, and a map of which die (from 1) a pixel shows.

    No die's centre is nearer to the edge than `margin` inradii. Dice that are `lined_up` have
    been pushed together in rows, as players do to count them.
    """
    height, width = table.shape[:2]
    light = _light(rng)
    places, tidy = _places(rng, (width, height), count, view, margin, lined_up)
    truths = np.zeros(len(places), TRUTH)
    sprites = []
    sizes = rng.uniform(0.8, 1.1, len(sets)) if len(sets) > 1 else [1.0]
    for index, place in enumerate(places):
        which = rng.integers(len(sets))
        die, unit = sets[which].roll(rng), view.unit * float(sizes[which])
        spin = (
            rng.uniform(0, 360) if tidy is None else tidy + 90 * rng.integers(4) + rng.normal(0, 3)
        )
        rotation = pose(0, view.tilt, view.towards) @ pose(
            spin, rng.normal(0, 2), rng.uniform(0, 360)
        )
        cocked = rng.random() < cocked_share
        if cocked:
            lean = rng.uniform(25, 45) if len(die.faces) == 6 else rng.uniform(20, 27)
            rotation = pose(0, view.tilt, view.towards) @ pose(spin, lean, rng.uniform(0, 360))
        sprites.append(
            shade(die.solid, die.faces, die.material, light, rotation, unit * sets[which].size)
        )
        truths[index] = _truth(die, place, unit, rotation, cocked)

    scene = table.astype(np.float32) / 255
    scene *= _shadows(rng, (height, width), places, [cover for _, cover in sprites], view, light)
    owners = np.zeros((height, width), np.uint8)
    for number, (place, (colours, cover)) in enumerate(zip(places, sprites, strict=True), 1):
        there, here = _overlap(owners.shape, place, len(cover))
        scene[there] += (colours[here] - scene[there]) * cover[here][..., None]
        owners[there][cover[here] > 0.5] = number
    return np.asarray(cv2.convertScaleAbs(scene, alpha=255), np.uint8), truths, owners


def note_hidden(truths: NDArray[np.void], owners: NDArray[np.uint8]) -> None:
    """Fill in how much of each top face is not shown by `owners`."""
    grid = np.stack(np.meshgrid(*[np.linspace(-1, 1, 5)] * 2)).reshape(2, -1)
    padded = np.pad(owners, 1)
    for number, truth in enumerate(truths, 1):
        reach = 0.68 if FACES[truth["face"]].startswith("pips") else np.array([[0.3], [0.42]])
        x, y = (truth["axes"] @ (grid * reach) + truth["top"][:, None] + 1).round().astype(int)
        seen = padded[y.clip(0, padded.shape[0] - 1), x.clip(0, padded.shape[1] - 1)]
        truth["hidden"] = np.mean(seen != number)


def _truth(
    die: Die, place: NDArray[np.int_], unit: float, rotation: Floats, cocked: bool
) -> tuple[object, ...]:
    top = place + unit * (rotation @ [0, die.solid.drop, 1])[:2]
    name, axes, lean = die.names[0], unit * rotation[:2, :2], rotation[:2, 2]
    other = PERCENTILE if name.startswith("percentile") else OTHER_DIE
    face = FACES.index(name) if name in FACES else other
    return face, die.numerals, die.hunger, place, unit, top, axes, lean, 0, cocked


def _light(rng: Generator) -> Light:
    around, height = rng.uniform(0, math.tau), rng.uniform(0.3, 1)
    flat = math.sqrt(1 - height**2)
    return Light(
        (flat * math.cos(around), flat * math.sin(around), height),
        ambient=rng.uniform(0.3, 0.85),
        tightness=math.exp(rng.uniform(2.8, 5.8)),
        sheen=rng.uniform(0.1, 0.42) ** 2,
    )


def _places(
    rng: Generator, size: tuple[int, int], count: int, view: View, margin: float, lined_up: bool
) -> tuple[NDArray[np.int_], float | None]:
    """Centres from far to near, scattered or huddled; and the spin if they are lined up."""
    ground = pose(0, view.tilt, view.towards)[:2, :2] * view.unit
    onto_table, edge = np.linalg.inv(ground), margin * view.unit
    huddle = rng.choice([0, 0.5, 0.9])
    tidy = rng.uniform(0, 90) if huddle and rng.random() < 0.15 else None
    gap = 2.1 if tidy is not None else rng.uniform(2.3, 2.7)
    if lined_up:
        huddle, tidy, gap = 0.92, rng.uniform(0, 90), 1.96
    spots = np.zeros((0, 2))
    for _ in range(count * 8):
        if len(spots) == count:
            break
        spot = onto_table @ rng.uniform(edge, np.array(size) - edge)
        if len(spots) and rng.random() < huddle:
            angle = math.radians(
                rng.uniform(0, 360) if tidy is None else tidy + 90 * rng.integers(4)
            )
            step = np.array([math.cos(angle), math.sin(angle)]) * gap * rng.uniform(1, 1.1)
            spot = spots[rng.integers(len(spots))] + step
        place = ground @ spot
        inside = (place >= edge).all() and (place < np.array(size) - edge).all()
        if inside and (np.hypot(*(spots - spot).T) >= gap).all():
            spots = np.vstack([spots, spot])
    nearness = spots @ pose(0, view.tilt, view.towards)[2, :2]
    return (spots[nearness.argsort()] @ ground.T).astype(int), tidy


def _shadows(
    rng: Generator,
    shape: tuple[int, int],
    places: NDArray[np.int_],
    covers: list[Floats],
    view: View,
    light: Light,
) -> Floats:
    """The light left on the table: each die's outline is swept away from the lamp."""
    contact, cast = np.zeros((2, *shape), np.float32)
    base = -pose(0, view.tilt, view.towards)[:2, 2] * view.unit * 0.35
    away = -np.array(light.direction[:2]) * view.unit * RADIUS * rng.uniform(0.3, 2)
    for place, cover in zip(places, covers, strict=True):
        for layer, reach in ((contact, 0.05), (cast, 0.2), (cast, 0.6), (cast, 1)):
            there, here = _overlap(shape, (place + base + away * reach).astype(int), len(cover))
            np.maximum(layer[there], cover[here], out=layer[there])
    near, far = (2 * round(view.unit * softness) + 1 for softness in (0.18, rng.uniform(0.05, 0.5)))
    left = 1 - cv2.blur(contact, (near, near)) * np.float32(rng.uniform(0.1, 0.6))
    left *= 1 - cv2.blur(cv2.blur(cast, (far, far)), (far, far)) * np.float32(rng.uniform(0, 0.65))
    return np.asarray(left[..., None], np.float32)


def _overlap(
    shape: tuple[int, ...], centre: NDArray[np.int_], side: int
) -> tuple[tuple[slice, ...], tuple[slice, ...]]:
    """The part of the scene under a sprite, and the part of the sprite that is in the scene."""
    there, here = [], []
    for middle, limit in zip(centre[::-1], shape, strict=False):
        start = int(middle) - side // 2
        low = min(max(start, 0), limit)
        high = max(min(start + side, limit), low)
        there.append(slice(low, high))
        here.append(slice(max(low - start, 0), max(low - start, 0) + high - low))
    return tuple(there), tuple(here)
