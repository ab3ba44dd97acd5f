"""A night of poker: the ledger, and how far the present hand has come."""

from __future__ import annotations

from typing import Literal

from msgspec import Struct

from companion.errors import IllegalMoveError
from companion.rules.engine.roster import Absence
from companion.rules.poker.blinds import BlindClock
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
    mucked: tuple[int, ...] = ()
    """Those of `folded` who gave up at the showdown, in order."""


class Shown(Struct, frozen=True):
    """The cards of a showdown between hands that have no names."""

    variant: str
    rows: tuple[tuple[str, ...], ...]
    hands: tuple[tuple[str, ...], ...]
    dead: tuple[str, ...] = ()
    """Cards that are face up and out of play."""


class Bank(Struct, frozen=True, omit_defaults=True):
    """A ledger of buy-ins, which knows nothing of the hands. All are by seat, in chips."""

    bought: tuple[int, ...]
    cashed: tuple[int, ...]
    gone: tuple[int, ...] = ()
    """The seats that have cashed out, and have no chips on the table."""
    counting: bool = False
    stopped_clock: bool = False
    """The blind clock was running when the count began, and runs again if play goes on."""
    counts: int = 0
    """Tells each asking for the stacks from every other, even from one that was undone."""
    stacks: dict[int, int] = {}
    """As they were last counted, if that did not add up."""

    @property
    def in_play(self) -> int:
        return sum(self.bought) - sum(self.cashed)

    @property
    def holders(self) -> list[int]:
        return [seat for seat in range(len(self.bought)) if seat not in self.gone]


class State(Struct, frozen=True):
    players: tuple[str, ...]
    net: tuple[int, ...]
    """By seat, chips won less chips put in. With a bank, it is known only at the end."""
    button: int = 0
    played: int = 0
    hand: Hand | None = None
    finished: bool = False
    scrotum: str = "board"
    empty_is_dead: bool = False
    away: dict[int, Absence] = {}
    bank: Bank | None = None
    """None for a ledger that is kept hand by hand."""
    game: str = "holdem"
    """With a bank, the variant that is being played."""
    shown: Shown | None = None
    turned_up: bool = False
    """With a bank, the exposed cards of this hand may now be seen by all."""
    buy_in: int = 1000
    price: int = 0
    """Of a buy-in, in cents."""
    currency: str = ""
    clock: BlindClock | None = None

    @property
    def dealt_in(self) -> tuple[int, ...]:
        """It changes only between hands."""
        return tuple(seat for seat in range(len(self.players)) if seat not in self.away)

    def after(self, seat: int) -> int:
        return next((other for other in self.dealt_in if other > seat), self.dealt_in[0])

    @property
    def blinds(self) -> tuple[int, int]:
        """The seats of the small blind and the big. Of two players, the button posts the small."""
        small = self.button if len(self.dealt_in) == 2 else self.after(self.button)
        return small, self.after(small)

    @property
    def covered(self) -> bool:
        """Whether cards may lie face up that their owners must not see."""
        if self.bank:
            return VARIANTS[self.game].exposed and not self.turned_up
        hand = self.hand
        return hand is not None and hand.phase != "showdown" and VARIANTS[hand.variant].exposed

    def variant(self, name: str) -> Variant:
        return VARIANTS[name].with_options(self.scrotum, self.empty_is_dead)

    def dealable(self, name: str) -> Variant:
        variant, count = self.variant(name), len(self.dealt_in)
        if count > (most := variant.most_players):
            raise IllegalMoveError(
                f"One deck serves up to {most} players of {variant.name}, not {count}."
            )
        return variant

    def still_in(self, hand: Hand) -> tuple[int, ...]:
        return tuple(seat for seat in self.dealt_in if seat not in hand.folded)
