"""A night of poker: the ledger, and how far the present hand has come."""

from __future__ import annotations

from typing import Literal

from msgspec import Struct

from companion.rules.engine.roster import Absence
from companion.rules.poker.variants import VARIANTS, Variant


class Hand(Struct, frozen=True):
    """No card is kept: none is known before the showdown, which ends the hand."""

    variant: str
    held: tuple[int, ...]
    """By seat, the cards dealt and received, before any discard."""
    street: int = 0
    phase: Literal["streets", "pot", "showdown"] = "streets"
    folded: tuple[int, ...] = ()
    put_in: tuple[int, ...] = ()


class State(Struct, frozen=True):
    players: tuple[str, ...]
    net: tuple[int, ...]
    """By seat, chips won less chips put in."""
    button: int = 0
    played: int = 0
    hand: Hand | None = None
    finished: bool = False
    scrotum: str = "board"
    empty_is_dead: bool = False
    away: dict[int, Absence] = {}

    @property
    def dealt_in(self) -> tuple[int, ...]:
        """It changes only between hands."""
        return tuple(seat for seat in range(len(self.players)) if seat not in self.away)

    def after(self, seat: int) -> int:
        return next((other for other in self.dealt_in if other > seat), self.dealt_in[0])

    def variant(self, name: str) -> Variant:
        return VARIANTS[name].with_options(self.scrotum, self.empty_is_dead)

    def still_in(self, hand: Hand) -> tuple[int, ...]:
        return tuple(seat for seat in self.dealt_in if seat not in hand.folded)
