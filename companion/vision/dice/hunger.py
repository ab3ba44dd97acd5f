"""Which dice are Hunger dice, told by the colour of their bodies."""

from __future__ import annotations

import colorsys
import math
from dataclasses import replace
from typing import TypeAlias

from companion.vision.dice import settings
from companion.vision.dice.settings import SURE
from companion.vision.reading import Piece, Reading

Colour: TypeAlias = tuple[int, int, int]


def with_hunger(reading: Reading, colour: Colour | None = None) -> Reading:
    """The reading with each d10 or V5 die told as Hunger or regular.

    `colour` is the `Piece.colour` of any one Hunger die. Without it, red dice are Hunger dice.
    A V5 die is unsure where its colour leaves doubt or its symbol contradicts it. The result can
    be relabelled again, with another colour.
    """
    colours = [piece.colour for piece in reading.pieces if piece.colour is not None]
    if reading.kind not in ("d10", "v5") or not colours:
        return reading
    verdicts = _by_red(colours) if colour is None else _by_example(colours, colour)
    told = dict(zip(colours, verdicts, strict=True))
    pieces = []
    for piece in reading.pieces:
        if piece.colour is None:
            pieces.append(piece)
        elif reading.kind == "d10":
            pieces.append(replace(piece, hunger=told[piece.colour][0]))
        else:
            pieces.append(_relabelled(piece, *told[piece.colour], trust_colour=colour is not None))
    return replace(reading, pieces=tuple(pieces))


def _relabelled(piece: Piece, hunger: bool, clear: bool, trust_colour: bool) -> Piece:
    # Only Hunger dice have skulls. Fangs are easier to misread, so a tapped colour overrules them.
    fangs = piece.label == "hunger-critical" and not (trust_colour and clear)
    if not hunger and (piece.label == "hunger-skull" or (fangs and not _plainly_black(piece))):
        hunger, clear = True, False

    def renamed(label: str) -> str:
        face = label.removeprefix("hunger-")
        return f"hunger-{face}" if hunger or face == "skull" else face

    label = renamed(piece.label)
    others = {renamed(other): share for other, share in reversed(piece.alternatives)}
    others.pop(label, None)
    return replace(
        piece,
        label=label,
        hunger=hunger,
        sure=clear and piece.confidence >= SURE,
        alternatives=tuple(sorted(others.items(), key=lambda other: -other[1])),
    )


def _plainly_black(piece: Piece) -> bool:
    return piece.colour is not None and _vividness(piece.colour) < 0.35 and max(piece.colour) < 130


def _vividness(colour: Colour) -> float:
    """Saturation, damped in the dark, where a black die takes on the tint of any lamp."""
    return (max(colour) - min(colour)) / (max(colour) + 15)


def _redness(colour: Colour) -> float:
    hue = colorsys.rgb_to_hsv(*colour)[0]
    degrees_off = abs((hue + 0.5 + 0.01) % 1 - 0.5) * 360
    return _vividness(colour) * min(1.0, max(0.0, (40 - degrees_off) / 22))


def _by_red(colours: list[Colour]) -> list[tuple[bool, bool]]:
    """For each colour, whether it is red, and whether that is beyond doubt."""
    reds = [_redness(colour) for colour in colours]
    # Glare pales red and a warm lamp reddens black, so where both are in view, split between them.
    low, high = min(reds), max(reds)
    split = (
        min(settings.RED, max(0.22, (low + high) / 2))
        if high - low > settings.RED_CONTRAST
        else settings.RED - settings.NEAR_RED
    )
    return [
        (True, red > split + settings.NEAR_RED)
        if red > split
        else (False, red < split - settings.NEAR_RED and (high > split or _vividness(colour) < 0.5))
        for red, colour in zip(reds, colours, strict=True)
    ]


def _by_example(colours: list[Colour], example: Colour) -> list[tuple[bool, bool]]:
    distances = [math.dist(_appearance(colour), _appearance(example)) for colour in colours]
    split = min(1.7 * settings.SAME_COLOUR, max(settings.SAME_COLOUR, max(distances) / 2))
    return [
        (distance < split, abs(distance / split - 1) > settings.NEAR_COLOUR)
        for distance in distances
    ]


def _appearance(colour: Colour) -> tuple[float, float, float]:
    """Two axes of hue and one of lightness, which counts for less because shade changes it."""
    red, green, blue = colour
    level = max(colour) + 25
    return (
        (red - (green + blue) / 2) / level,
        0.87 * (green - blue) / level,
        0.27 * math.log(level),
    )
