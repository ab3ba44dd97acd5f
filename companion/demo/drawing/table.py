"""Seeded pictures of a table with cards or dice on it, for the demo and the tests."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import cast

import cv2
import numpy as np

from companion.demo.drawing.cards import card_face
from companion.demo.drawing.dice import die_sprite
from companion.vision.reading import Box, Image, Kind

FULL_HD = (1920, 1080)
TOPS = ("green felt", "oak", "blue felt", "walnut", "grey cloth")
_TOP_COLOURS = ((62, 104, 38), (104, 148, 188), (120, 76, 40), (52, 78, 118), (140, 138, 134))
_HUNGER_RED = (176, 24, 32)
_CARD_HEIGHT = 1.4
_USUAL_CARD, _USUAL_DIE = 170, 72


@dataclass(frozen=True, slots=True)
class Placed:
    """A piece at a place. `BACK` is a face-down card, and `hunger-7` a red numbered d10."""

    kind: Kind
    label: str
    x: float
    y: float
    """Of its centre, in pixels."""
    width: int
    angle: float = 0.0
    """Degrees clockwise."""
    tilt: float = 12.0
    """Degrees off vertical from which a die is seen."""
    towards: float = 0.0


def draw_table(
    kind: Kind, labels: Sequence[str], size: tuple[int, int] = FULL_HD, seed: int = 0
) -> Image:
    """A table with these pieces spread over it, none covering another."""
    return draw(scatter(kind, labels, (0, 0, *size), seed), size)


def scatter(
    kind: Kind, labels: Sequence[str], box: Box, seed: int = 0, width: int | None = None
) -> list[Placed]:
    """Places inside `box`: cards in loose rows, in reading order, and dice as they might fall."""
    if not labels:
        return []
    rng = np.random.default_rng(seed)
    x1, y1, x2, y2 = box
    across, down = (1.35, 1.7) if kind == "cards" else (1.9, 1.9)  # room for one, in widths
    slots = len(labels) if kind == "cards" else math.ceil(1.6 * len(labels))

    def largest(columns: int) -> float:
        fits = min((x2 - x1) / columns / across, (y2 - y1) / math.ceil(slots / columns) / down)
        return min(fits, width or (_USUAL_CARD if kind == "cards" else _USUAL_DIE))

    square = math.sqrt(slots * (x2 - x1) / (y2 - y1) * down / across)
    columns = max(range(1, slots + 1), key=lambda n: (largest(n), -abs(n - square)))
    rows, side = math.ceil(slots / columns), int(largest(columns))
    cells = range(slots) if kind == "cards" else rng.permutation(slots)
    slack, turn = (0.04, 7) if kind == "cards" else (0.33, 180)
    placed = []
    for label, cell in zip(labels, cells, strict=False):
        row, column = divmod(int(cell), columns)
        x = (column - (columns - 1) / 2) * across + rng.uniform(-slack, slack)
        y = (row - (rows - 1) / 2) * down + rng.uniform(-slack, slack)
        middle = ((x1 + x2) / 2 + x * side, (y1 + y2) / 2 + y * side)
        placed.append(Placed(kind, label, *middle, side, rng.uniform(-turn, turn)))
    return placed


def row(kind: Kind, labels: Sequence[str], x: float, y: float, width: int) -> list[Placed]:
    """Places side by side from left to right, centred on (x, y)."""
    step = width * (1.12 if kind == "cards" else 1.4)
    first = x - step * (len(labels) - 1) / 2
    return [Placed(kind, label, first + n * step, y, width) for n, label in enumerate(labels)]


def draw(pieces: Iterable[Placed], size: tuple[int, int] = FULL_HD, top: int = 0) -> Image:
    """Draw pieces, later ones over earlier ones, on the table top with that place in `TOPS`."""
    image = _table_top(size, top % len(TOPS)).copy()
    for piece in pieces:
        paste(image, _sprite(piece), piece.x, piece.y)
    return image


def paste(image: Image, sprite: Image, x: float, y: float) -> None:
    """Blend a BGRA sprite into `image`, centred on (x, y) and cut at the picture's edges."""
    left, up = round(x - sprite.shape[1] / 2), round(y - sprite.shape[0] / 2)
    patch = image[max(up, 0) : max(up + sprite.shape[0], 0)]
    patch = patch[:, max(left, 0) : max(left + sprite.shape[1], 0)]
    if patch.size:
        part = sprite[max(-up, 0) :, max(-left, 0) :][: patch.shape[0], : patch.shape[1]]
        alpha = part[..., 3].astype(np.float32) / 255
        patch[:] = cv2.blendLinear(cv2.cvtColor(part, cv2.COLOR_BGRA2BGR), patch, alpha, 1 - alpha)


def _sprite(piece: Placed) -> Image:
    if piece.kind == "cards":
        return _card_sprite(piece.label, piece.width, piece.angle)
    return _die_sprite(piece.kind, piece.label, piece.width, piece.angle, piece.tilt, piece.towards)


@lru_cache(maxsize=48)
def _die_sprite(
    kind: Kind, label: str, width: int, angle: float, tilt: float, towards: float
) -> Image:
    red = kind == "d10" and label.startswith("hunger-")
    face, colour = (label.removeprefix("hunger-"), _HUNGER_RED) if red else (label, None)
    return die_sprite(kind, face, width, spin=angle, tilt=tilt, towards=towards, colour=colour)


@lru_cache(maxsize=48)
def _card_sprite(label: str, width: int, angle: float) -> Image:
    """The card turned, over a thin shadow that shows its edge against other cards."""
    face = card_face(label, width)
    side = round(width * math.hypot(1, _CARD_HEIGHT)) + 8
    turn = cv2.getRotationMatrix2D((face.shape[1] / 2, face.shape[0] / 2), -angle, 1)
    turn[:, 2] += (side - face.shape[1]) / 2, (side - face.shape[0]) / 2
    sprite = cv2.warpAffine(face, turn, (side, side))
    shadow = cv2.blur(np.roll(sprite[..., 3], 1, axis=0), (5, 5))
    sprite[..., 3] = np.maximum(sprite[..., 3], shadow // 2)
    return cast(Image, sprite)


@lru_cache(maxsize=3)
def _table_top(size: tuple[int, int], top: int) -> Image:
    rng = np.random.default_rng(top)

    def mottle(across: int, down: int) -> cv2.typing.MatLike:
        coarse = rng.standard_normal((size[1] // down + 2, size[0] // across + 2), np.float32)
        return cv2.resize(coarse, size, interpolation=cv2.INTER_CUBIC)

    if TOPS[top] in ("oak", "walnut"):
        shade = 0.07 * mottle(420, 14) + 0.035 * mottle(70, 3)
    else:
        shade = 0.025 * mottle(2, 2) + 0.02 * mottle(60, 60)
    across, down = (np.linspace(-1, 1, side, dtype=np.float32) ** 2 for side in size)
    shade += 1.05 - 0.12 * across - 0.1 * down[:, None]
    channels = [cv2.convertScaleAbs(shade, alpha=level) for level in _TOP_COLOURS[top]]
    return cast(Image, cv2.merge(channels))
