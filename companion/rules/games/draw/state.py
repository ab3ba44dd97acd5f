"""Each side of a game of Draw: its deck, its hand and its points."""

from __future__ import annotations

from typing import Literal

from msgspec import Struct

from companion.pieces import DECK, JOKER, Card
from companion.rules.games._hands import without
from companion.rules.poker import best_hand

_LOOK = 3


BOTH = (0, 1)


class Side(Struct, frozen=True):
    name: str
    deck: int
    pile: int = 0
    """The side pile of the variants."""
    hand: tuple[Card, ...] = ()
    discards: tuple[Card, ...] = ()
    points: int = 0


class State(Struct, frozen=True):
    sides: tuple[Side, ...]
    variant: Literal["classic", "a", "b"]
    outs: bool

    @property
    def target(self) -> int:
        return 6 if self.variant == "classic" else 5

    @property
    def opening(self) -> bool:
        return not self.sides[0].hand

    @property
    def acting(self) -> tuple[int, ...]:
        """The seat with the worse hand, or both when the hands are equal or empty."""
        first, second = (best_hand(side.hand) for side in self.sides)
        return BOTH if first == second else (int(first > second),)

    def unseen(self, seat: int) -> tuple[Card, ...]:
        side = self.sides[seat]
        return without(full_deck(self.variant), side.hand + side.discards)

    def looks_at(self, seat: int) -> int:
        side = self.sides[seat]
        look = 1 if self.opening or self.variant == "classic" else _LOOK
        return min(look, side.deck + side.pile)

    def may_play(self, seat: int) -> int:
        return self.looks_at(seat) if self.variant == "b" else 1


def full_deck(variant: str) -> tuple[Card, ...]:
    return (*DECK, JOKER, JOKER) if variant == "classic" else DECK
