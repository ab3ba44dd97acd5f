"""Table tops, and the things on them that are no pieces: chips, fingers, print and keys."""

import string
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.demo.drawing.cards import Colour
from companion.demo.drawing.glyphs import Mask, pixels
from companion.vision.reading import Image
from scripts.data.synth.camera import smooth_field


def any_colour(rng: np.random.Generator) -> Colour:
    mixed = rng.uniform(10, 245) + rng.normal(0, rng.choice([8, 30, 70]), 3)
    blue, green, red = np.clip(mixed, 0, 255).tolist()
    return blue, green, red


@lru_cache(maxsize=1024)
def _photo(path: Path) -> Image:
    return np.asarray(cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_COLOR))


def table_top(rng: np.random.Generator, size: int, photos: Sequence[Path] = ()) -> Image:
    """A square of table: drawn, or cut from one of `photos`, which must show no target."""
    if photos and rng.random() < 0.4:
        photo = _photo(photos[int(rng.integers(len(photos)))])
        centre = tuple(rng.uniform(0.2, 0.8, 2) * photo.shape[1::-1])
        matrix = cv2.getRotationMatrix2D(centre, rng.uniform(0, 360), rng.uniform(0.6, 1.6))
        matrix[:, 2] += size / 2 - np.array(centre)
        cut = cv2.warpAffine(photo, matrix, (size, size), borderMode=cv2.BORDER_REFLECT)
        return np.asarray(cut, np.uint8)
    kind, first, second = rng.random(), np.array(any_colour(rng)), np.array(any_colour(rng))
    share: NDArray[np.floating]
    if kind < 0.25:  # wood
        first = np.array([0.4, 0.65, 1]) ** rng.uniform(0.3, 1.4) * rng.uniform(60, 230)
        second = first * rng.uniform(0.3, 0.85)
        rings = smooth_field(rng, size, 3) * rng.uniform(2, 14)
        streaks = cv2.resize(rng.normal(0, 0.4, (6, size // 2)).astype(np.float32), (size, size))
        along = np.arange(size, dtype=np.float32) * rng.uniform(0.05, 0.6)
        share = np.sin(along + rings) * 0.5 + streaks
    elif kind < 0.5:  # felt, carpet or stone
        second = first * rng.uniform(0.2, 0.95)
        share = smooth_field(rng, size, int(np.geomspace(12, size // 2)[rng.integers(50)]))
        share = share * rng.uniform(0.6, 2) + smooth_field(rng, size, size // 4) * rng.uniform(
            0, 0.5
        )
    elif kind < 0.7:  # a patterned cloth
        share = _pattern(rng, size).astype(np.float32) / 128 - 1
    else:  # plain, and often as pale as a card
        first = first if kind < 0.85 else rng.uniform(185, 250) + rng.normal(0, 4, 3)
        second, share = first * 0.93, smooth_field(rng, size, 5)
    shades = np.linspace(first, second, 256).clip(0, 255).astype(np.uint8)
    levels = np.clip(share * 127 + 128, 0, 255).astype(np.uint8)
    top = cv2.applyColorMap(levels, shades[:, None])
    return np.ascontiguousarray(np.rot90(top, int(rng.integers(4))), np.uint8)


def _pattern(rng: np.random.Generator, size: int) -> Mask:
    side = int(rng.integers(10, 70))
    tile = np.zeros((side, side), np.uint8)
    for _ in range(rng.integers(1, 6)):
        start, end = rng.integers(0, side, (2, 2)).tolist()
        if rng.random() < 0.65:
            cv2.line(tile, start, end, (255,), int(rng.integers(1, 4)), cv2.LINE_AA)
        else:
            cv2.circle(tile, start, side // 5, (255,), int(rng.choice([-1, 2])), cv2.LINE_AA)
    tile = np.block([[tile, tile[:, ::-1]], [tile[::-1], tile[::-1, ::-1]]])
    turn = cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 90), 1)
    return np.asarray(
        cv2.warpAffine(tile, turn, (size, size), borderMode=cv2.BORDER_WRAP), np.uint8
    )


def _anywhere(rng: np.random.Generator, image: Image) -> complex:
    return complex(*rng.uniform(0, image.shape[1::-1]))


def add_chip(rng: np.random.Generator, image: Image, radius: float, covered: Mask) -> None:
    """Draw a poker chip, and set its pixels in `covered` to 255."""
    centre, body, trim = _anywhere(rng, image), any_colour(rng), any_colour(rng)
    ring = np.exp(1j * (np.linspace(0, 2 * np.pi, 49) + rng.random())) * radius
    ring = ring.real + 1j * ring.imag * rng.uniform(0.7, 1)
    cv2.fillPoly(image, [pixels(centre + ring + 0.12j * radius)], np.multiply(body, 0.5).tolist())
    cv2.fillPoly(image, [pixels(centre + ring)], body, cv2.LINE_AA)
    for start in range(0, 48, int(rng.choice([6, 8, 12]))):
        arc = ring[start : start + 4]
        cv2.fillPoly(image, [pixels(centre + np.append(arc, arc[::-1] * 0.78))], trim, cv2.LINE_AA)
    cv2.fillPoly(image, [pixels(centre + ring * 0.58)], trim, cv2.LINE_AA)
    corner = pixels(np.array(centre + complex(-0.4, 0.22) * radius)).tolist()
    value = str(rng.choice([1, 5, 10, 25, 50]))
    cv2.putText(image, value, corner, int(rng.integers(5)), radius / 48, body, 2, cv2.LINE_AA)
    cv2.fillPoly(covered, [pixels(centre + ring)], (255,))


def add_fingers(
    rng: np.random.Generator, image: Image, width: float, covered: Mask, tip: complex | None = None
) -> None:
    """Draw a few fingers, and set their pixels in `covered` to 255."""
    tip = _anywhere(rng, image) if tip is None else tip
    along = np.exp(1j * rng.uniform(0, 2 * np.pi)) * width
    skin = np.array([0.58, 0.72, 1]) ** rng.uniform(0.7, 1.5) * rng.uniform(90, 240)
    for finger in range(rng.integers(1, 5)):
        end = tip + along * complex(rng.uniform(0, 0.8), finger * 1.15)
        start, stop = pixels(np.array([end, tip + along * complex(6, finger * 0.9)])).tolist()
        for share, shade in ((1, 0.7), (0.8, 0.88), (0.5, 1)):
            thickness = max(1, round(width * share))
            cv2.line(image, start, stop, (skin * shade).tolist(), thickness, cv2.LINE_AA)
        cv2.circle(image, start, round(width * 0.28), (skin * 0.8 + 45).tolist(), -1, cv2.LINE_AA)
        cv2.line(covered, start, stop, (255,), max(1, round(width)))


def add_print(rng: np.random.Generator, image: Image, height: float) -> None:
    """Draw a printed note, or the keys of a keyboard, with letters about `height` px tall."""
    keys, pitch = rng.random() < 0.35, max(6, round(height * rng.uniform(1.3, 2.4)))
    rows, columns = int(rng.integers(1, 6)), int(rng.integers(4, 11))
    paper, ink = (
        ((240,) * 3, any_colour(rng)) if rng.random() < 0.6 else (any_colour(rng), (235,) * 3)
    )
    sheet = np.full((rows * pitch + 4, columns * pitch + 4, 3), paper, np.uint8)
    alphabet = list(string.ascii_uppercase + string.digits + "AKQJ " * 2)
    alphabet += [] if rng.random() < 0.5 else list(string.ascii_lowercase * 2)
    font, weight = int(rng.integers(5)), int(rng.integers(1, 3))
    for row in range(rows):
        signs = rng.choice(alphabet, columns if keys else columns * 2).tolist()
        for column, text in enumerate(signs if keys else ["".join(signs)]):
            x, y = column * pitch + 2, (row + 1) * pitch
            corner = (x + pitch // 4, y - pitch // 4)
            cv2.putText(sheet, text, corner, font, height / 24, ink, weight, cv2.LINE_AA)
            if keys:
                cv2.rectangle(sheet, (x, y - pitch), (x + pitch, y), (50, 50, 50), 2)
    matrix = cv2.getRotationMatrix2D((pitch * columns / 2, 0), rng.uniform(0, 360), 1)
    matrix[:, 2] += pixels(np.array(_anywhere(rng, image) - pitch * columns / 2))
    cv2.warpAffine(sheet, matrix, image.shape[1::-1], image, borderMode=cv2.BORDER_TRANSPARENT)


def add_keyboard(rng: np.random.Generator, image: Image, pitch: float) -> None:
    """Draw raised keys that are `pitch` px apart, each much like a d6 with a numeral."""
    rows, columns, gap = int(rng.integers(2, 6)), int(rng.integers(3, 10)), int(rng.integers(2, 6))
    level = rng.choice([rng.uniform(20, 70), rng.uniform(170, 240)])
    cap, case = level + rng.normal(0, 4, 3), rng.choice([15, level * 0.5, 200])
    ink, font = (235 - 200 * int(level > 128),) * 3, int(rng.integers(5))
    size, round_ = rng.uniform(0.3, 0.8), int(rng.integers(2, 10))
    x, y = rng.uniform((8, 22), (16, 30)).astype(int).tolist()
    sheet = np.full((rows * 48, columns * 48 + 24, 3), case, np.uint8)
    stagger, wall = int(rng.choice([0, 12, 24])), int(rng.integers(0, 7))
    for row, column in np.ndindex(rows, columns):
        corner = np.array([column * 48 + row % 2 * stagger, row * 48])
        for inset, shade in ((gap, 0.7), (gap + wall, 1)):
            box = (corner + inset + round_ // 2, corner + 48 - inset - round_ // 2)
            for thickness in (-1, round_):
                cv2.rectangle(sheet, *box, (cap * shade).tolist(), thickness, cv2.LINE_AA)
        sign = str(rng.choice([*string.ascii_uppercase, *string.digits, *".,:;-=+*/ "]))
        cv2.putText(sheet, sign, corner + np.array([x, y]), font, size, ink, 1, cv2.LINE_AA)
    matrix = cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 360), pitch / 48)
    matrix[1] *= rng.uniform(0.7, 1)
    middle = _anywhere(rng, image)
    matrix[:, 2] = (middle.real, middle.imag) - matrix[:, :2] @ (columns * 24, rows * 24)
    cv2.warpAffine(sheet, matrix, image.shape[1::-1], image, borderMode=cv2.BORDER_TRANSPARENT)
