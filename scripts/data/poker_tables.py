"""Seeded poker tables, laid out as different people would, with chips and folded hands."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import cv2

from companion.demo.drawing.table import Placed, draw
from companion.pieces import CARD_LABELS
from companion.rules.poker.variants import Variant
from companion.vision.reading import Image

SIZE = (2400, 1800)
_CARD = 120
_REACH = complex(7.6, 5.6)
"""Card widths from the middle to the players."""


@dataclass(frozen=True)
class PokerTable:
    cards: list[Placed]
    rows: list[list[str]]
    """The boards and the magnet. A grid comes in the order of dealing."""
    hands: list[list[str]]


def deal_table(variant: Variant, random: Random, stage: int | None = None) -> PokerTable:
    """Turned any way, with the board off centre, and hands fanned, open or face down."""
    deck, turn = random.sample(CARD_LABELS, 52), cmath.rect(1, random.choice((0, 0, 0.2, -0.3, 3)))
    cards: list[Placed] = []

    def lay(labels: Sequence[str], at: complex, step: float, way: complex, slop: float) -> None:
        for number, label in enumerate(labels):
            shake = complex(random.uniform(-slop, slop), random.uniform(-slop, slop))
            spot = (at + way * step * (number - (len(labels) - 1) / 2) + shake) * _CARD
            angle = math.degrees(cmath.phase(way)) + random.uniform(-40, 40) * slop
            x, y = SIZE[0] / 2 + spot.real, SIZE[1] / 2 + spot.imag
            cards.extend([Placed("cards", label, x, y, _CARD, angle)] * bool(label))

    def take(count: int) -> list[str]:
        return [deck.pop() for _ in range(count)]

    size = variant.board_size
    rows = [take(size if stage is None else stage) for _ in range(variant.boards + variant.magnet)]
    laid = [dict(zip(variant.dealing_order, row, strict=False)) for row in rows]
    width = 3 if variant.grid else size
    lines = [
        [row.get(at + n, "") for n in range(width)] for row in laid for at in range(0, size, width)
    ]
    middle = complex(random.uniform(-1, 1), random.uniform(-1, 1) * (len(lines) == 1))
    step, drop = random.uniform(1.08, 1.35), random.uniform(1.55, 1.8)
    for number, line in enumerate(lines):
        lay(line, middle + turn * 1j * drop * (number - (len(lines) - 1) / 2), step, turn, 0.05)

    seats, first = (
        random.randint(2, 5 if variant.shared or variant.kept > 3 else 8),
        random.random(),
    )
    showing = random.sample(range(seats), random.randint(2, seats))
    between, hands = [take(variant.shared) for _ in range(seats)], []
    for seat in range(seats):
        at, after = (_chair(first + (seat + half) / seats) for half in (0, 0.5))
        facing = random.choice((1, at / abs(at) * -1j)) * cmath.rect(1, random.uniform(-0.2, 0.2))
        own = take(variant.kept) if seat in showing else ["BACK"] * 2
        spread = random.choice((0.4, 0.55, 1.08 if variant.kept < 4 and seats < 6 else 0.45))
        lay(own, at, spread, facing, 0.04)
        lay(between[seat], after, 1, facing, 0.1)
        hands += [[*own, *between[seat - 1], *between[seat]]] * (seat in showing)
    return PokerTable(cards, rows, hands)


def _chair(share: float) -> complex:
    way = cmath.rect(1, math.tau * share)
    return complex(_REACH.real * way.real, _REACH.imag * way.imag)


def photograph(table: PokerTable, random: Random) -> Image:
    image = draw(table.cards, SIZE, random.randrange(5))
    for _ in range(random.randint(5, 40)):
        x, y = random.randrange(SIZE[0]), random.randrange(SIZE[1])
        if all(math.dist((x, y), (card.x, card.y)) > 1.2 * _CARD for card in table.cards):
            colour = random.choice(((40, 40, 190), (150, 70, 20), (30, 30, 30), (60, 130, 30)))
            cv2.circle(image, (x, y), 37, colour, -1, cv2.LINE_AA)
            for start in range(0, 360, 60):
                cv2.ellipse(image, (x, y), (32, 32), 0, start, start + 20, (240,) * 3, 8)
    return image
