"""What is stored after each move of cribbage."""

from msgspec import Struct

from companion.game import Card, listed


class Side(Struct, frozen=True):
    """A player, or two partners."""

    seats: tuple[int, ...]
    score: int = 0
    before: int = 0
    """Where the back peg stands."""


class State(Struct, frozen=True):
    players: tuple[str, ...]
    target: int
    sides: tuple[Side, ...]
    dealer: int = 0
    deal: int = 1
    gone: tuple[int, ...] = ()
    """The seats that have conceded."""
    to_count: tuple[int, ...] = ()
    """In the show, whose hands are left. The last is the dealer's crib. Empty in the play."""
    starter: Card | None = None
    seen: tuple[Card, ...] = ()
    """The cards that have been counted in this show."""

    @property
    def round_the_table(self) -> list[int]:
        """Those still in, from the dealer's left."""
        seats = ((self.dealer + n + 1) % len(self.players) for n in range(len(self.players)))
        return [seat for seat in seats if seat not in self.gone]

    @property
    def sides_in(self) -> list[Side]:
        return [side for side in self.sides if side.seats[0] not in self.gone]

    @property
    def is_crib(self) -> bool:
        return len(self.to_count) == 1

    @property
    def hand_name(self) -> str:
        return f"{self.players[self.to_count[0]]}'s {'crib' if self.is_crib else 'hand'}"

    def side_of(self, seat: int) -> Side:
        return next(side for side in self.sides if seat in side.seats)

    def names(self, side: Side) -> str:
        return listed(self.players[seat] for seat in side.seats)
