"""The geometry of pieces on a table: which lie together, and in what order they are read."""

import cmath
from collections.abc import Iterator, Sequence
from itertools import combinations
from statistics import median
from typing import TypeAlias

from companion.vision.reading import Piece

Cluster: TypeAlias = tuple[Piece, ...]

_NEXT_LINE = 0.7
"""Piece widths. A piece this much lower than the last begins a new line."""
_CARD_HEIGHT = 1.4
"""Card widths."""
_ROW_GAP = 0.4
"""Card widths between the centres of two rows. With less, the rows are only a guess."""


def place(piece: Piece) -> complex:
    return complex(*piece.centre)


def middle(cluster: Sequence[Piece]) -> complex:
    return sum(map(place, cluster)) / len(cluster)


def piece_width(pieces: Sequence[Piece]) -> float:
    return max(1.0, median(min(p.box[2] - p.box[0], p.box[3] - p.box[1]) for p in pieces))


def card_width(card: Piece) -> float:
    """Its box is wider than a card that lies askew."""
    (x1, y1, x2, y2), way = card.box, across([card])
    return max(1.0, (x2 - x1 + y2 - y1) / (1 + _CARD_HEIGHT) / (abs(way.real) + abs(way.imag)))


def cuts(pieces: Sequence[Piece]) -> Iterator[tuple[list[Cluster], float, float]]:
    """Each way to group by nearness, from all apart to all together.

    With each come the widest gap inside a group and the narrowest between two, in piece widths.
    """
    width, inside = piece_width(pieces), 0.0
    owner = list(range(len(pieces)))
    gaps = sorted(
        (abs(place(pieces[a]) - place(pieces[b])) / width, a, b)
        for a, b in combinations(range(len(pieces)), 2)
    )
    for gap, a, b in gaps:
        if owner[a] != owner[b]:
            yield _gather(pieces, owner), inside, gap
            joining, joined, inside = owner[b], owner[a], gap
            owner = [joined if each == joining else each for each in owner]
    yield [tuple(pieces)], inside, float("inf")


def _gather(pieces: Sequence[Piece], owner: list[int]) -> list[Cluster]:
    groups: dict[int, list[Piece]] = {}
    for piece, group in zip(pieces, owner, strict=True):
        groups.setdefault(group, []).append(piece)
    return [tuple(group) for group in groups.values()]


def reading_order(pieces: Sequence[Piece]) -> Cluster:
    """Line by line from the top, each from left to right."""
    if not pieces:
        return ()
    lines: list[list[Piece]] = []
    step = _NEXT_LINE * piece_width(pieces)
    for piece in sorted(pieces, key=lambda piece: piece.centre[1]):
        if not lines or piece.centre[1] - lines[-1][-1].centre[1] > step:
            lines.append([])
        lines[-1].append(piece)
    return tuple(piece for line in lines for piece in sorted(line, key=lambda p: p.centre[0]))


def in_rows(cards: Sequence[Piece], lengths: Sequence[int]) -> tuple[list[Cluster], bool]:
    """Cut cards into rows of these lengths, and say whether they really lie so.

    Rows run across the cards, so a board that lies askew in the picture is still read in order.
    """
    way = across(cards)

    def turned(card: Piece) -> complex:
        return place(card) / way

    downwards = sorted(cards, key=lambda card: turned(card).imag)
    rows, neat = [], len(cards) == sum(lengths)
    for number, length in enumerate(lengths):
        start = sum(lengths[:number])
        row = downwards[start : None if number == len(lengths) - 1 else start + length]
        if row and start:
            gap = turned(row[0]).imag - turned(downwards[start - 1]).imag
            neat = neat and gap > _ROW_GAP * piece_width(cards)
        rows.append(tuple(sorted(row, key=lambda card: turned(card).real)))
    return rows, neat


def across(cards: Sequence[Piece]) -> complex:
    """The direction of the cards' short edges, pointing to the right of the picture."""
    # A card looks the same upside down, so the directions are doubled before they are averaged.
    doubled = sum(
        cmath.rect(1, 2 * cmath.phase((complex(*keypoint.head) - complex(*keypoint.foot)) * 1j))
        for card in cards
        for keypoint in card.keypoints[:1]
    )
    return cmath.rect(1, cmath.phase(doubled) / 2)
