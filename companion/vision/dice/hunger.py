"""Which dice are Hunger dice, told by the colour of their bodies."""

from __future__ import annotations

import colorsys
import math
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeAlias

from companion.vision.dice import settings
from companion.vision.dice.settings import SURE
from companion.vision.reading import Piece, Reading

Colour: TypeAlias = tuple[int, int, int]


def with_hunger(
    reading: Reading, colour: Colour | None = None, shown: Sequence[tuple[Colour, bool]] = ()
) -> Reading:
    """The reading with each d10 or V5 die told as Hunger or regular.

    `colour` is the `Piece.colour` of any one Hunger die, and `shown` has more colours, each with
    whether it is Hunger's. Until one is, red dice are Hunger dice. Black ones are regular, and any
    other colour is new. A V5 die is unsure where its colour is new or its symbol contradicts it.
    The result can be relabelled again, with other colours.
    """
    colours = [piece.colour for piece in reading.pieces if piece.colour is not None]
    if reading.kind not in ("d10", "v5") or not colours:
        return reading
    shown = [*shown, (colour, True)] if colour else shown
    trusted = any(hunger for _, hunger in shown)
    usual = [(False, _is_black(each)) for each in colours] if trusted else _by_red(colours)
    told = {c: _by_example(c, shown) or guess for c, guess in zip(colours, usual, strict=True)}
    pieces = []
    for piece in reading.pieces:
        if piece.colour is not None:
            hunger, known = told[piece.colour]
            piece = replace(piece, hunger=hunger, new_colour=not known)
            if reading.kind == "v5":
                piece = _relabelled(piece, hunger, known, trust_colour=trusted)
        pieces.append(piece)
    return replace(reading, pieces=tuple(pieces))


def is_alike(colour: Colour, other: Colour) -> bool:
    return _distance(colour, other) < settings.SAME_COLOUR


def _relabelled(piece: Piece, hunger: bool, clear: bool, trust_colour: bool) -> Piece:
    # Only Hunger dice have skulls. Fangs are easier to misread, so a tapped colour overrules them.
    fangs = piece.label == "hunger-critical" and not trust_colour
    if not hunger and (
        piece.label == "hunger-skull" or (fangs and not _is_black(piece.colour or (0, 0, 0)))
    ):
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


def _is_black(colour: Colour) -> bool:
    """A warm lamp tints black, but only a dim one makes it as dark as this too."""
    lamplit = colour[0] == max(colour) < settings.BLACK_LEVEL / 2
    tint = settings.BLACK_TINT * (1.5 if lamplit else 1)
    return max(colour) < settings.BLACK_LEVEL and _vividness(colour) < tint


def _vividness(colour: Colour) -> float:
    """Saturation, damped in the dark, where a black die takes on the tint of any lamp."""
    return (max(colour) - min(colour)) / (max(colour) + 15)


def _redness(colour: Colour) -> float:
    return _vividness(colour) * min(1.0, max(0.0, (40 - _hue_off_red(colour)) / 22))


def _hue_off_red(colour: Colour) -> float:
    """In degrees."""
    return abs((colorsys.rgb_to_hsv(*colour)[0] + 0.5 + 0.01) % 1 - 0.5) * 360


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
    brightest = max((c[0] for red, c in zip(reds, colours, strict=True) if red > split), default=0)
    told = []
    for red, colour in zip(reds, colours, strict=True):
        hunger = red > split + settings.NEAR_RED and _hue_off_red(colour) < settings.RED_HUE
        hunger &= colour[0] > settings.DIMMEST_RED * brightest
        known = hunger or (red < split - settings.NEAR_RED and _is_black(colour))
        # A guess must not depend on the other dice in view, or it would change from look to look.
        told.append((hunger if known else red > settings.RED - settings.NEAR_RED, known))
    return told


def _by_example(colour: Colour, shown: Sequence[tuple[Colour, bool]]) -> tuple[bool, bool] | None:
    """As the nearest colour that was shown, if it is near. It is known unless a rival is too."""
    near = sorted((_distance(colour, example), hunger) for example, hunger in shown)
    if not near or near[0][0] > settings.LIKE_COLOUR:
        return None
    (distance, hunger), *others = near
    rivals = [further for further, other in others if other != hunger]
    if hunger and _is_black(colour) and distance > settings.SAME_COLOUR / 2:
        return None
    return hunger, all(further > settings.CLEARLY_NEARER * distance for further in rivals)


def _distance(colour: Colour, other: Colour) -> float:
    return math.dist(_appearance(colour), _appearance(other))


def _appearance(colour: Colour) -> tuple[float, float, float]:
    """Two axes of hue and one of lightness, which counts for less because shade changes it."""
    red, green, blue = colour
    level = max(colour) + 25
    return (
        (red - (green + blue) / 2) / level,
        0.87 * (green - blue) / level,
        0.27 * math.log(level),
    )
