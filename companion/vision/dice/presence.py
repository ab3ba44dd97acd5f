"""Whether what the models have located is a die of the wanted kind."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from companion.vision.dice import settings
from companion.vision.dice.aligner import Alignments
from companion.vision.dice.crops import SHAPE_OF, SHAPES, cut
from companion.vision.dice.hunger import Colour
from companion.vision.dice.not_cards import is_card
from companion.vision.dice.pipeline import LocatedDice
from companion.vision.networks.reader import Floats
from companion.vision.reading import Image, Kind


def presence_of(
    kind: Kind,
    image: Image,
    dice: LocatedDice,
    *,
    faced: Floats,
    of_kind: Floats,
    legible: Floats,
    colours: list[Colour],
) -> Floats:
    """A probability for each row, given the reader's that it has a face, one of this kind of
    die, and its likeliest one."""
    alignments = dice.alignments
    shaped = alignments.shapes[:, SHAPES.index(SHAPE_OF[kind])]
    presence = _agreed(dice.found, shaped, faced * np.maximum(of_kind, 0.2), kind)
    legible = np.maximum(legible, alignments.hidden)
    presence = _among_the_others(presence, alignments, legible, colours)
    if kind == "d10":
        presence[(faced < settings.PERCENTILE) & ~alignments.covered] = 0
    unreadable = _unreadable(image, alignments, shaped) | _half_hidden(dice, presence)
    presence[unreadable] = np.maximum(presence[unreadable], settings.DOUBTED)
    if kind == "d6":
        presence[_cards(image, alignments, presence)] = 0
    return presence


def is_faint(alignments: Alignments, presence: Floats) -> NDArray[np.bool_]:
    """Too little like a d6 to be sure. One that looks small may be covered, and needs more."""
    certain = alignments.units[presence > settings.CERTAIN]
    smaller = alignments.units < settings.SHRUNK * (certain.min() if len(certain) else 0)
    return np.asarray(presence < np.where(smaller, settings.PLAINLY_A_DIE, settings.FAINT))


def _agreed(found: Floats, shaped: Floats, faced: Floats, kind: Kind) -> Floats:
    """The three models' opinions on whether this is a die of the kind, as one probability.

    The aligner counts for most, since the reader sees one face and not what it belongs to.
    """
    odds = [np.clip(each, 1e-3, 1 - 1e-3) for each in (found, shaped, faced)]
    evidence = sum(
        w * np.log(p / (1 - p)) for w, p in zip(settings.MODEL_WEIGHTS, odds, strict=True)
    )
    return np.asarray(1 / (1 + np.exp(settings.SCEPTICISM[kind] - evidence)), np.float32)


def _among_the_others(
    presence: Floats, alignments: Alignments, legible: Floats, colours: list[Colour]
) -> Floats:
    """Doubt what cannot be read, what lies within a die, and what is far from the dice's size.

    Dice come in sets, so a faint candidate gains if a certain one has its size and colour.
    """
    odds = presence / (1 - presence + 1e-6) * np.minimum(1, legible / settings.LEGIBLE) ** 3
    clear = (presence > 0.95) & (legible > settings.LEGIBLE)
    if clear.any():
        sizes = np.log(alignments.units)
        usual = np.quantile(sizes[clear], 0.5, method="inverted_cdf", weights=odds[clear] ** 0.25)
        odds *= np.exp(
            -settings.UNLIKE_PENALTY * np.maximum(0, np.abs(sizes - usual) - settings.LIKE_SIZE)
        )
        apart = np.linalg.norm(alignments.centres[:, None] - alignments.centres[clear], axis=2)
        smaller = alignments.units[:, None] < 0.5 * alignments.units[clear]
        odds[(smaller & (apart < 1.7 * alignments.units[clear])).any(1)] = 0
    if (certain := presence > settings.CERTAIN).any():
        bodies = np.array(colours)
        alike = np.linalg.norm(bodies[:, None] - bodies[certain], axis=2) < settings.SET_COLOUR
        alike &= (
            np.abs(np.log(alignments.units[:, None] / alignments.units[certain]))
            < settings.SET_SIZE
        )
        odds *= np.where(alike.any(1), settings.IN_SET, settings.OUT_OF_SET)
    return np.asarray(odds / (1 + odds), np.float32)


def _unreadable(image: Image, alignments: Alignments, shaped: Floats) -> NDArray[np.bool_]:
    """The dice that are there, with their top faces covered or under glare."""
    unreadable = np.minimum(shaped, alignments.hidden) > settings.UNREADABLE
    rows = alignments.covered & (alignments.shapes[:, 0] < settings.GLARED_NONE)
    axes = np.eye(2, dtype=np.float32) * alignments.units[rows, None, None]
    level, share = settings.BURNT
    burnt = cut(image, alignments.centres[rows], axes, 14).min(axis=3) >= level
    unreadable[rows] |= burnt.mean((1, 2)) > share
    return np.asarray(unreadable)


def _half_hidden(dice: LocatedDice, presence: Floats) -> NDArray[np.bool_]:
    """Part of some die, too little to tell its shape, that has the size of the certain ones."""
    alignments, (found, some_die, hidden) = dice.alignments, settings.HALF_HIDDEN
    units = alignments.units
    alike = np.abs(np.log(units[:, None] / units[presence > settings.CERTAIN])) < settings.SET_SIZE
    likely = (dice.found > found) & (1 - alignments.shapes[:, 0] > some_die)
    return np.asarray(likely & (alignments.hidden > hidden) & alike.any(1))


def _cards(image: Image, alignments: Alignments, presence: Floats) -> list[int]:
    """The rows that would pass for a d6, and are whole cards."""
    suspect = (presence > settings.REPORTED["d6"]) & (presence < settings.PLAINLY_A_DIE)
    return [
        row
        for row in np.flatnonzero(suspect & (alignments.units > settings.SMALLEST_CARD)).tolist()
        if is_card(image, complex(*alignments.centres[row]), float(alignments.units[row]))
    ]
