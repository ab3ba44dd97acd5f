"""The two hands of Renjie poker, and the cards that are named."""

from __future__ import annotations

from msgspec import Struct

from companion.pieces import DECK, Card
from companion.rules.games._hands import without

_HAND = 5


DEALER_HAND = 8


class State(Struct, frozen=True):
    name: str
    dealer_wins_ties: bool
    outs: bool
    wanted: tuple[Card, ...] = ()
    """The named cards that are still in the deck."""
    may_rename: bool = True
    hand: tuple[Card, ...] = ()
    dealer: tuple[Card, ...] = ()

    @property
    def deck(self) -> tuple[Card, ...]:
        return without(DECK, self.hand + self.dealer)

    @property
    def topping_up(self) -> bool:
        return len(self.hand) == _HAND

    @property
    def over(self) -> bool:
        return not self.deck or (self.topping_up and len(self.dealer) >= DEALER_HAND)
