"""The chips and the claim of a calling game, and the deal that follows from them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from msgspec import Struct

from companion.pieces import DECK
from companion.rules.engine.game import Seen
from companion.rules.engine.roster import Absence
from companion.rules.poker.claim_parsing import parse_claim
from companion.rules.poker.claims import Claim
from companion.rules.poker.ladders import Ladder

_PLAIN_JOKERS = 2


class State(Struct, frozen=True):
    players: tuple[str, ...]
    chips: tuple[int, ...]
    out: tuple[int, ...] = ()
    """The seats that are out, in the order in which they went."""
    round: int = 1
    dealer: int = 0
    claim: str | None = None
    claimant: int = 0
    challenger: int | None = None
    pair_or_better: bool = False
    flush_below_set: bool = False
    face_up: bool = False
    odds: bool = False
    shown: tuple[Seen, ...] = ()
    """The cards that were turned up with no claim entered."""
    enters_claims: bool = False
    """The table enters each claim, so that form comes first. Otherwise it only taps the loser."""
    away: dict[int, Absence] = {}

    @property
    def still_in(self) -> tuple[int, ...]:
        gone = {*self.out, *self.away}
        return tuple(seat for seat in range(len(self.players)) if seat not in gone)

    @property
    def last_claim(self) -> Claim | None:
        return parse_claim(self.claim) if self.claim else None

    @property
    def turn(self) -> int:
        return self.after(self.claimant) if self.claim else self.dealer

    def after(self, seat: int) -> int:
        """The next player still in."""
        return next((other for other in self.still_in if other > seat), self.still_in[0])


@dataclass(frozen=True, kw_only=True)
class Rules:
    """How one calling game differs from the other."""

    ladder: Callable[[State], Ladder]
    public_jokers: int
    first_chips: int
    most_chips: int
    extra_cards: int
    """Cards dealt on top of one for each chip."""
    deals_to_out: bool
    anyone_challenges: bool

    def jokers(self, state: State) -> tuple[int, int]:
        """How many are shuffled in, and how many lie face up."""
        standing = self.public_jokers if state.face_up else 0
        return _PLAIN_JOKERS + self.public_jokers - standing, standing

    def deal(self, state: State) -> tuple[list[int], int]:
        """Each seat's number of cards, and by how many the deck falls short of the full deal."""
        seats = range(len(state.players))
        skipped = {*state.away, *(() if self.deals_to_out else state.out)}
        cards = [
            0 if seat in skipped else chips + self.extra_cards
            for seat, chips in enumerate(state.chips)
        ]
        short = max(0, sum(cards) - len(DECK) - self.jokers(state)[0])
        for _ in range(short):
            seat = max(
                (seat for seat in seats if cards[seat]),
                key=lambda s: (s in state.out, cards[s], (s - state.dealer - 1) % len(seats)),
            )
            cards[seat] -= 1
        return cards, short
