"""One frame of a drawn video: pieces, a hand, the light, and where the camera points."""

import cmath
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import cast

import cv2
import numpy as np

from companion.demo.drawing.table import Placed, draw, paste
from companion.vision.images import load_image
from companion.vision.reading import Image

RATE = 15
_PHOTO_SHARE = 0.9
SKINS = ((150, 180, 228), (112, 150, 200), (62, 88, 132), (40, 54, 84))
_SLEEVES = ((60, 50, 45), (140, 90, 50), (210, 210, 205), (50, 45, 150))


@dataclass(frozen=True, slots=True)
class Hand:
    palm: complex
    heading: float
    """The direction of the fingers, in radians. The arm runs the other way, off the picture."""
    width: int
    skin: int


@dataclass(frozen=True, slots=True)
class Shot:
    pieces: tuple[Placed, ...] = ()
    photo: str = ""
    """A real photo to film, in place of the drawn table."""
    hand: Hand | None = None
    fidget: Hand | None = None
    light: tuple[float, float, float] = (1, 1, 1)
    """The gain of blue, green and red."""
    shadow: complex | None = None
    """The middle of someone's shadow."""
    bands: float | None = None
    """The phase of the stripes that mains lighting leaves on a rolling shutter."""
    shift: complex = 0j
    turn: float = 0.0
    """How far the camera has been pushed, in pixels and degrees."""
    blur: int = 0


def render(shots: Iterable[Shot], size: tuple[int, int], top: int) -> Iterator[Image]:
    """The shots as a perfect camera would see them."""
    last, clean = None, None
    for shot in shots:
        if shot != last or clean is None:
            last, clean = shot, _expose(shot, size, top)
        yield clean


def write_video(path: Path, frames: Iterable[Image], size: tuple[int, int]) -> Path:
    """Write Motion JPEG, which is what a webcam sends."""
    writer = cv2.VideoWriter(str(path), cv2.CAP_FFMPEG, cv2.VideoWriter.fourcc(*"MJPG"), RATE, size)
    for frame in frames:
        writer.write(frame)
    writer.release()
    return path


def _expose(shot: Shot, size: tuple[int, int], top: int) -> Image:
    image = (_photo(shot.photo, size) if shot.photo else _table(shot.pieces, size, top)).copy()
    for hand in (shot.fidget, shot.hand):
        if hand is not None:
            draw_hand(image, hand)
    if shot.light != (1, 1, 1) or shot.shadow is not None or shot.bands is not None:
        image = cast(Image, cv2.multiply(image, _lighting(shot, size), scale=1 / 128))
    if shot.shift or shot.turn:
        view = cv2.getRotationMatrix2D((size[0] / 2, size[1] / 2), shot.turn, 1)
        view = view + np.array([[0, 0, shot.shift.real], [0, 0, shot.shift.imag]])
        image = cast(Image, cv2.warpAffine(image, view, size, borderMode=cv2.BORDER_REFLECT))
    return cast(Image, cv2.blur(image, (shot.blur, 1))) if shot.blur else image


@lru_cache(maxsize=2)
def _table(pieces: tuple[Placed, ...], size: tuple[int, int], top: int) -> Image:
    return draw(pieces, size, top)


@lru_cache(maxsize=2)
def _photo(path: str, size: tuple[int, int]) -> Image:
    """With a margin, so that a camera that moves loses no piece and finds no reflection."""
    photo = load_image(path)
    scale = _PHOTO_SHARE * min(size[0] / photo.shape[1], size[1] / photo.shape[0])
    small = cv2.resize(photo, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    across, down = size[0] - small.shape[1], size[1] - small.shape[0]
    margins = down // 2, down - down // 2, across // 2, across - across // 2
    return cast(Image, cv2.copyMakeBorder(small, *margins, cv2.BORDER_REPLICATE))


def _lighting(shot: Shot, size: tuple[int, int]) -> Image:
    """The gain at each pixel, with 128 for 1."""
    y, x = np.mgrid[: size[1] : 16, : size[0] : 16]
    gain = np.ones(x.shape)
    if shot.shadow is not None:
        away = np.hypot(x - shot.shadow.real, (y - shot.shadow.imag) / 2) / size[0]
        gain *= 0.5 + 0.5 * np.clip((away - 0.16) / 0.04, 0, 1)
    if shot.bands is not None:
        gain *= 1 + 0.09 * np.sin(y / size[1] * 18 + shot.bands)
    coarse = np.clip(gain[..., None] * shot.light * 128, 0, 255).astype(np.uint8)
    return cast(Image, cv2.resize(coarse, size))


def draw_hand(image: Image, hand: Hand) -> None:
    way = cmath.rect(hand.width, hand.heading)
    wrist, far = hand.palm - 0.9 * way, hand.palm - 30 * way
    sleeve = _SLEEVES[hand.skin]
    cv2.line(image, _xy(wrist), _xy(far), sleeve, round(0.85 * hand.width), cv2.LINE_AA)
    paste(image, _hand_sprite(hand.width, hand.heading, hand.skin), hand.palm.real, hand.palm.imag)


@lru_cache(maxsize=4)
def _hand_sprite(width: int, heading: float, skin: int) -> Image:
    side, way = 4 * width, cmath.rect(width, heading)
    middle = complex(side, side) / 2
    limbs = [(-1.3, -0.3, 0.66), (-0.15, 0.1, 1.0), (-0.2 + 0.3j, 0.3 + 0.85j, 0.26)]
    limbs += [
        (0.3 + 0.25j * at, 1.35 - 0.12 * abs(at) + 0.31j * at, 0.23)
        for at in (-1.5, -0.5, 0.5, 1.5)
    ]
    sprite = np.zeros((side, side, 4), np.uint8)
    for share, shade in ((1, 0.72), (0.82, 0.9), (0.5, 1)):
        colour = (*(level * shade for level in SKINS[skin]), 255)
        for start, end, thickness in limbs:
            ends = _xy(middle + start * way), _xy(middle + end * way)
            cv2.line(sprite, *ends, colour, round(thickness * share * width), cv2.LINE_AA)
    shadow = cv2.blur(np.roll(sprite[..., 3], width // 8, (0, 1)), (width // 4,) * 2)
    sprite[..., 3] = np.maximum(sprite[..., 3], shadow // 3)
    return cast(Image, cv2.blur(sprite, (3, 3)))


def _xy(point: complex) -> tuple[int, int]:
    return round(point.real), round(point.imag)
