"""Which corners belong to one physical card.

Geometry decides, and the labels only add evidence: two jokers have one label and are two cards.
A pair's offset is measured in keypoint sizes, across the card (real) and down it (imaginary).
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from companion.vision.cards import settings
from companion.vision.cards.corners import Corner
from companion.vision.cards.labels import LABELS
from companion.vision.networks.reader import Floats
from companion.vision.reading import Box

Matrix = NDArray[np.float64]


@dataclass(frozen=True)
class SeenCard:
    """The corners of one card, best first."""

    corners: tuple[Corner, ...]
    diagonal: complex
    """From the first corner to the opposite one, in pixels; a guess if that is hidden."""

    @cached_property
    def odds(self) -> Floats:
        """The corners' votes. They share a glyph and a camera, so they are not independent."""
        votes = np.sum(
            [each.presence * np.log(each.odds + settings.MISREAD) for each in self.corners], 0
        )
        weight = sum(each.presence for each in self.corners)
        odds = np.exp((votes - votes.max()) / min(weight, weight**settings.INDEPENDENCE))
        return np.asarray(odds / odds.sum(), np.float32)

    @cached_property
    def presence(self) -> float:
        return 1 - math.prod(1 - each.presence for each in self.corners)

    @property
    def outline(self) -> NDArray[np.complex128]:
        first = self.corners[0]
        offset = self.diagonal / first.down * 1j
        half = abs(offset.real) / 2 + 0.55, abs(offset.imag) / 2 + 1.25
        corners = np.array([-1, 1, 1, -1]) * half[0] + 1j * np.array([-1, -1, 1, 1]) * half[1]
        return np.asarray(first.middle + self.diagonal / 2 + corners * first.down / 1j)

    def box(self, width: int, height: int) -> Box:
        outline = self.outline
        x, y = outline.real.clip(0, width), outline.imag.clip(0, height)
        return float(x.min()), float(y.min()), float(x.max()), float(y.max())


class _Pairs:
    """How each corner (column) lies as seen from each other one (row)."""

    def __init__(self, corners: Sequence[Corner]) -> None:
        middle = np.array([each.middle for each in corners])
        down = np.array([each.down for each in corners])
        mirrored = np.array([each.mirrored for each in corners]).clip(0.02, 0.98)
        odds = np.array([each.odds for each in corners]) + settings.MISREAD
        turn = down / down[:, None]
        self.opposed = turn.real < 0
        self.skew = np.log(np.where(self.opposed, -turn, turn))
        self.offset = (middle - middle[:, None]) / (down[:, None] * np.exp(self.skew / 2)) * 1j
        # The card lies towards the other corner, which tells what each one's side must be.
        leftward = self.offset.real < 0
        own = np.where(leftward, mirrored[:, None], 1 - mirrored[:, None])
        other = np.where(leftward == self.opposed, mirrored, 1 - mirrored)
        self.sides_fit = np.log(own * other)
        self.sides_differ = np.log(
            np.outer(mirrored, 1 - mirrored) + np.outer(1 - mirrored, mirrored)
        )
        self.agreement = np.log(odds @ odds.T * len(LABELS))
        self.jokers = np.outer(odds[:, -1], odds[:, -1]) > 0.25

    def fits(self, diagonal: complex, spread: float) -> tuple[Matrix, NDArray[np.bool_]]:
        """Log-odds that each pair is one card of that shape, and whether as opposite corners."""
        x, y = np.abs(self.offset.real), self.offset.imag
        length = np.maximum(np.abs(self.offset), 1e-3)

        def fit(wanted: complex, slack: float, spread: float | Matrix = spread) -> Matrix:
            swing = np.angle((x + 1j * y) / wanted)
            stretch = np.log(length / abs(wanted))
            return np.asarray(-((stretch / spread) ** 2 + (swing / slack) ** 2) / 2)

        corner_to_corner = fit(diagonal, 0.22) + self.sides_fit
        # A joker's word may run any way along any edge, so its size says little of the card's.
        words = fit(3 + 3j, 0.7, 0.5) + self.sides_fit / 2
        corner_to_corner = np.where(
            self.jokers, np.maximum(corner_to_corner, words - 1), corner_to_corner
        )
        end_to_end = fit(1j * diagonal.imag, 0.1) + self.sides_differ
        side_to_side = fit(diagonal.real, 0.27, spread + 0.1) + self.sides_fit
        placed = np.where(self.opposed, np.maximum(corner_to_corner, end_to_end), side_to_side)
        alike = (
            -(
                (self.skew.real / settings.SIZE_SLACK) ** 2
                + (self.skew.imag / settings.TURN_SLACK) ** 2
            )
            / 2
        )
        total = settings.PAIR_PRIOR + placed + alike
        return (total + total.T) / 2, self.opposed & (corner_to_corner > end_to_end)


def merge_corners(corners: Sequence[Corner]) -> list[SeenCard]:
    if not corners:
        return []
    corners = sorted(corners, key=lambda each: -each.certainty)
    pairs = _Pairs(corners)
    diagonal, spread = _deck_shape(pairs)
    fit, opposite = pairs.fits(diagonal, spread)
    # A stray card from another deck need not have this deck's shape.
    fit = np.maximum(
        fit, pairs.fits(settings.ANY_DIAGONAL, settings.ANY_SPREAD)[0] - settings.STRAY_PENALTY
    )
    score = np.triu(fit + pairs.agreement, 1)
    groups = [[number] for number in range(len(corners))]
    for a, b in sorted(np.argwhere(score > 0).tolist(), key=lambda pair: -score[pair[0], pair[1]]):
        joined = groups[a] + groups[b]
        apart = (
            groups[a] is groups[b] or fit[np.ix_(groups[a], groups[b])].min() < settings.IMPOSSIBLE
        )
        if not apart and len(joined) <= 4 and _has_room(pairs.opposed, opposite, joined):
            joined.sort()
            for member in joined:
                groups[member] = joined
    cards = []
    for number, group in enumerate(groups):
        if number == group[0]:
            first = corners[number]
            far = [
                corners[other].middle - first.middle for other in group if opposite[number, other]
            ]
            guess = -diagonal.conjugate() if first.mirrored > 0.5 else diagonal
            members = tuple(corners[member] for member in group)
            cards.append(SeenCard(members, far[0] if far else guess * first.down / 1j))
    return cards


def _has_room(opposed: NDArray[np.bool_], opposite: NDArray[np.bool_], group: list[int]) -> bool:
    """Whether each corner has one opposite corner at most, and one beside it."""
    among = np.ix_(group, group)
    return bool(opposite[among].sum(axis=1).max() <= 1 and (~opposed[among]).sum(axis=1).max() <= 2)


def _deck_shape(pairs: _Pairs) -> tuple[complex, float]:
    """This deck's diagonal, from the cards that show both its ends, and how far to trust it."""
    fit, opposite = pairs.fits(settings.ANY_DIAGONAL, settings.ANY_SPREAD)
    clear = np.triu(opposite & (fit > 0) & (pairs.agreement > settings.SAME_LABEL) & ~pairs.jokers)
    offsets = pairs.offset[clear]
    if not len(offsets):
        return settings.USUAL_DIAGONAL, 0.4
    typical = complex(np.median(np.abs(offsets.real)), np.median(offsets.imag))
    return typical, 0.2 if len(offsets) > 2 else 0.3
