"""What to change about a camera, judged from one frame and what is read in it."""

from dataclasses import dataclass
from statistics import median
from typing import Literal, cast

import cv2
import numpy as np

from companion.vision.networks.finder import resized
from companion.vision.reading import Image, Reading, Recogniser

SMALLEST_READABLE = {"cards": 24, "d6": 24, "d10": 34, "v5": 34}
"""The height of an index, and the width of a top face, from which pieces read well, in pixels."""

_DARK, _DARK_TABLE = 95, 70
"""Grey levels that the brightest parts should reach, with pieces in view and with bare cloth."""
_BURNT = 253
"""The grey level from which a pixel has lost its detail."""
_GLARE_PATCHES = 60
"""Patches across the picture. Burnt areas smaller than one are white paper between ink."""
_GLARE_SHARE = 0.004
"""A share of the picture. A burnt area as large can hide a die or an index."""
_SOFT_EDGE = 4.6
"""Pixels over which a sharp edge may go from dark to light."""
_EDGES_IN_INDEX = 9
"""Edge widths in an index's height. Large print is still read when it is as soft as that."""
_STRONG_EDGE, _STRONG_SHARE = 50, 0.7
"""Grey levels, and a share of the best contrast. Fainter edges may be soft in themselves."""
_SMALLER = 0.25
"""The scale of the copy in which a heavy blur is measured."""
_MIRROR_LEAD, _MIRROR_RATIO = 2, 1.4
"""Sure pieces, and a ratio, by which the mirror image must read better. Some read both ways."""


@dataclass(frozen=True, slots=True)
class Advice:
    fault: Literal["mirrored", "dark", "glare", "blurred", "far", "empty", "unsure"]
    text: str


@dataclass(frozen=True, slots=True)
class Checkup:
    reading: Reading
    mark_pixels: int | None
    """The usual height of an index, or width of a top face."""
    advice: tuple[Advice, ...]
    """Empty when all is well."""


def check_picture(image: Image, recogniser: Recogniser) -> Checkup:
    reading = recogniser.read(image)
    grey = cast(Image, cv2.cvtColor(image, cv2.COLOR_BGR2GRAY))
    cards = reading.kind == "cards"
    noun, measure = (
        ("cards", "An index is {} pixels tall")
        if cards
        else ("dice", "A die's top face is {} pixels wide")
    )
    sizes = [2 * each.size for piece in reading.pieces for each in piece.keypoints]
    pixels, least = round(median(sizes)) if sizes else None, SMALLEST_READABLE[reading.kind]
    advice = []
    if _is_mirrored(image, reading, recogniser):
        advice.append(Advice("mirrored", "The picture is mirrored. Flip it back."))
    if np.percentile(grey[::4, ::4], 99.9) < (_DARK if reading.pieces else _DARK_TABLE):
        advice.append(Advice("dark", "It is too dark. Put more light on the table."))
    if _glare(grey, reading) > _GLARE_SHARE:
        text = "There is glare. Move the lamp to one side, or tilt the camera a little."
        advice.append(Advice("glare", text))
    if is_blurred(image, reading):
        text = "The picture is blurred. Wipe the lens, focus on the table, and steady the camera."
        advice.append(Advice("blurred", text))
    if pixels is not None and pixels < least:
        text = (
            f"The camera is too far away. {measure.format(pixels)}; it should be {least} or more."
        )
        advice.append(Advice("far", f"{text} Lower the camera or zoom in."))
    if not reading.pieces:
        text = f"No {noun} are seen. Put a few in view; if some are there, move the camera closer."
        advice.append(Advice("empty", text))
    elif not advice and not all(piece.sure for piece in reading.pieces):
        text = (
            f"The {noun} with a question mark are not read surely. Spread them out, or add light."
        )
        advice.append(Advice("unsure", text))
    return Checkup(reading, pixels, tuple(advice))


def needs_another(image: Image, reading: Reading) -> bool:
    """Whether a photo leaves some doubt, or shows nothing, and blur is the likely cause."""
    plain = bool(reading.pieces) and all(piece.sure for piece in reading.pieces)
    return not plain and is_blurred(image, reading)


def is_blurred(image: Image, reading: Reading) -> bool:
    """A heavy blur leaves no strong edge to measure, except in a smaller copy."""
    grey = cast(Image, cv2.cvtColor(image, cv2.COLOR_BGR2GRAY))
    sizes = [2 * each.size for piece in reading.pieces for each in piece.keypoints]
    if not (width := _edge_width(grey)) and _edge_width(resized(grey, _SMALLER)) > _SOFT_EDGE:
        return True
    return reading.blurred or width > max(_SOFT_EDGE, median(sizes or [0]) / _EDGES_IN_INDEX)


def _is_mirrored(image: Image, reading: Reading, recogniser: Recogniser) -> bool:
    """Whether more is read in the mirror image. Pips and V5 symbols look the same either way."""
    sure = sum(piece.sure for piece in reading.pieces)
    if reading.kind not in ("cards", "d10"):
        return False
    flipped = recogniser.read(cast(Image, cv2.flip(image, 1)))
    enough = max(sure + _MIRROR_LEAD, _MIRROR_RATIO * sure)
    return sum(piece.sure for piece in flipped.pieces) >= enough


def _glare(grey: Image, reading: Reading) -> float:
    """The share of the picture that is burnt out, apart from pieces that are read all the same."""
    burnt = (grey >= _BURNT).astype(np.uint8)
    for piece in reading.pieces:
        if piece.sure:
            x1, y1, x2, y2 = map(round, piece.box)
            cv2.rectangle(burnt, (x1, y1), (x2, y2), (0,), -1)
    # White paper has ink on it, so only a large unbroken patch counts.
    patch = np.ones((max(3, max(grey.shape) // _GLARE_PATCHES),) * 2, np.uint8)
    return cv2.countNonZero(cv2.morphologyEx(burnt, cv2.MORPH_OPEN, patch)) / grey.size


def _edge_width(grey: Image) -> float:
    """Contrast over steepness at the strongest edges, or 0 where there are none to judge by."""
    window = np.ones((21, 21), np.uint8)
    contrast = cv2.morphologyEx(cv2.blur(grey, (3, 3)), cv2.MORPH_GRADIENT, window)[::8, ::8]
    slopes = (cv2.convertScaleAbs(each, alpha=1 / 4) for each in cv2.spatialGradient(grey))
    steepest = cv2.dilate(cv2.max(*slopes), window)[::8, ::8] / 2
    strong = contrast > max(_STRONG_EDGE, _STRONG_SHARE * int(contrast.max()))
    return (
        float(np.median(contrast[strong] / np.maximum(steepest[strong], 1))) if strong.any() else 0
    )
