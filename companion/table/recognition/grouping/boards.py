"""Which cards lie as a board does: in a row, or in a grid."""

import cmath
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from typing import TypeAlias

from companion.table.recognition.clusters import across, card_width, cuts, in_rows, place
from companion.table.recognition.grouping import settings
from companion.vision.reading import Piece

Cards: TypeAlias = tuple[int, ...]
"""Positions in `Felt.pieces`."""

_GRID_ROWS = {9: (3, 3, 3), 8: (3, 2, 3), 4: (2, 2)}


class Felt:
    """Cards, and how far apart they lie in their own widths, which perspective does not change."""

    def __init__(self, pieces: Sequence[Piece]) -> None:
        self.pieces, self.all = pieces, tuple(range(len(pieces)))
        self.places = [place(piece) for piece in pieces]
        self.widths = [card_width(piece) for piece in pieces]
        self.pairs = sorted((self.gap(a, b), a, b) for a, b in combinations(self.all, 2))

    def gap(self, a: int, b: int) -> float:
        return 2 * abs(self.places[a] - self.places[b]) / (self.widths[a] + self.widths[b])

    def middle(self, cards: Cards) -> complex:
        return sum(self.places[card] for card in cards) / len(cards)

    def steps(self, row: Cards) -> list[float]:
        return [self.gap(a, b) for a, b in pairwise(row)]

    def lies_open(self, cards: Cards) -> bool:
        return all(self.gap(a, b) > settings.SIDE_BY_SIDE for a, b in combinations(cards, 2))

    def is_even(self, row: Cards) -> bool:
        return all(abs(a - b) < settings.UNEVEN_STEP for a, b in pairwise(self.steps(row)))

    def rows(self, length: int) -> list[Cards]:
        """Every straight row of just so many cards side by side."""
        near = (pair for pair in self.pairs if 0 < pair[0] < settings.LONGEST_STEP * (length - 1))
        found = {frozenset(row): row for _, a, b in near if (row := self._row(a, b, length))}
        return list(found.values())

    def _row(self, first: int, last: int, length: int) -> Cards:
        span, width = self.places[last] - self.places[first], self.widths[first]
        seen = [(at - self.places[first]) / span * abs(span) / width for at in self.places]
        line = [card for card in self.all if abs(seen[card].imag) < settings.OFF_LINE]
        line.sort(key=lambda card: seen[card].real)
        start, end = line.index(first), line.index(last) + 1
        row = tuple(line[start:end])
        if len(row) != length or (step := max(self.steps(row))) > settings.LONGEST_STEP:
            return ()
        ends = ((line[start - 1 : start] if start else [], first), (line[end : end + 1], last))
        if any(self.gap(on, at) < settings.RIVAL_HAND * step for more, at in ends for on in more):
            return ()
        pieces = [self.pieces[card] for card in row]
        slant = abs(cmath.phase((span / across(pieces)) ** 2)) / 2
        return row if slant < settings.ROW_SLANT or not pieces[0].keypoints else ()

    def heaps(self, size: int, hands: Sequence[int]) -> Iterator[Cards]:
        """Sets of so many cards that lie together, or are left once the hands are taken away."""
        found = set()
        for card in self.all:
            found.add(tuple(sorted(sorted(self.all, key=lambda to: self.gap(card, to))[:size])))
        for groups, _, _ in cuts(self.pieces):
            numbered = [tuple(map(self.pieces.index, group)) for group in groups]
            found.update(tuple(sorted(group)) for group in numbered)
            for hand in hands:
                found.add(tuple(sorted(c for g in numbered if len(g) != hand for c in g)))
        return (cards for cards in sorted(found) if len(cards) == size)

    def grid(self, cards: Cards) -> tuple[Cards, bool]:
        """The cards row by row, and whether they lie as a grid does."""
        pieces = [self.pieces[card] for card in cards]
        lines, neat = in_rows(pieces, _GRID_ROWS[len(cards)])
        rows = [tuple(map(self.pieces.index, line)) for line in lines]
        unit = across(pieces) * self.widths[cards[0]]
        for upper, lower in pairwise(rows):
            for end in (0, -1):
                drop = (self.places[lower[end]] - self.places[upper[end]]) / unit
                neat &= abs(drop.real) < settings.OFF_LINE and drop.imag < 2 * settings.LONGEST_STEP
        return tuple(card for row in rows for card in row), neat and self.lies_open(cards)

    def in_order(self, rows: Sequence[Cards]) -> tuple[Cards, ...]:
        """Rows from the top, each from the left."""
        way = across([self.pieces[card] for row in rows for card in row])
        ordered = (sorted(row, key=lambda card: (self.places[card] / way).real) for row in rows)
        return tuple(sorted(map(tuple, ordered), key=lambda row: (self.middle(row) / way).imag))
