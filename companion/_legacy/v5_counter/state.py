"""Hunger tracks, the latest rolls, and what is half done."""

from __future__ import annotations

from msgspec import Struct

from companion.rules.engine.game import Seat
from companion.rules.engine.roster import Absence
from companion.rules.games._dice import DiceSet, v5_faces
from companion.rules.v5 import Count, count


class Roll(Struct, frozen=True):
    seat: int
    labels: tuple[str, ...]
    hunger: int
    """The player's Hunger when it was rolled."""
    difficulty: int | None
    rerolled: tuple[int, ...] = ()
    """Positions of the dice that Willpower was spent on."""

    @property
    def count(self) -> Count:
        return count(v5_faces(self.labels), self.difficulty)


class Call(Struct, frozen=True):
    """A roll announced beforehand, so that the camera knows how many dice to wait for."""

    seat: int
    pool: int
    difficulty: int | None


class Rouse(Struct, frozen=True):
    """A Rouse check. It is begun before its die is rolled, or the camera would count a roll."""

    seat: int
    hunger_before: int
    reroll: bool = False


class State(Struct, frozen=True):
    players: tuple[str, ...]
    dice: DiceSet
    hunger: tuple[int, ...]
    rolls: tuple[Roll, ...] = ()
    """The latest few, oldest first."""
    rolled: int = 0
    call: Call | None = None
    rerolling: int | None = None
    """The index in `rolls` of the roll whose Willpower dice are in hand."""
    rousing: Rouse | None = None
    failed_rouse: Rouse | None = None
    """It may still be rerolled."""
    finished: bool = False
    away: dict[int, Absence] = {}

    @property
    def present(self) -> tuple[int, ...]:
        return tuple(seat for seat in range(len(self.players)) if seat not in self.away)

    def latest(self, seat: Seat) -> int | None:
        """The index of this player's last roll, or of anyone's for a phone with no seat."""
        mine = (at for at, roll in enumerate(self.rolls) if seat in (None, roll.seat))
        return max(mine, default=None)
