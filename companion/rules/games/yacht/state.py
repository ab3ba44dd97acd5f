"""What is stored after each move of Yacht."""

from typing import Literal

from msgspec import Struct

from companion.rules.games.yacht.sheets import SHEETS, bonus

ROLLS = 3


class State(Struct, frozen=True):
    players: tuple[str, ...]
    sheet: str
    scored: tuple[dict[str, int], ...]
    """Each player's used rows."""
    away: dict[int, Literal["left", "sitting out"]] = {}
    rolls: int = 0
    kept: tuple[int, ...] = ()
    thrown: tuple[int, ...] = ()

    @property
    def dice(self) -> tuple[int, ...]:
        return (*self.kept, *self.thrown)

    @property
    def present(self) -> list[int]:
        return [seat for seat in range(len(self.players)) if seat not in self.away]

    @property
    def turn(self) -> int:
        """The first of those with the fewest rows, which is also how a newcomer catches up."""
        return min(self.present, key=lambda seat: len(self.scored[seat]))

    @property
    def is_over(self) -> bool:
        return len(self.scored[self.turn]) == len(SHEETS[self.sheet])

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(sum(own.values()) + bonus(self.sheet, own) for own in self.scored)
