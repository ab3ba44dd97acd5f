"""Who holds which dice in Less Is More, and what a roll is worth."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import Struct

from companion.rules.engine.roster import Absence
from companion.rules.games._dice import DiceSet, v5_faces


class Dice(Struct, frozen=True):
    """A player's dice, or the supply."""

    regular: int = 0
    hunger: int = 0

    @property
    def total(self) -> int:
        return self.regular + self.hunger


class State(Struct, frozen=True):
    players: tuple[str, ...]
    dice: DiceSet
    highest: bool
    together: bool
    supply: Dice
    held: tuple[Dice, ...]
    rolling: tuple[int, ...]
    """Everyone, or only those who tied for lowest."""
    rolls: dict[int, tuple[str, ...]] = {}
    round: int = 1
    tiebreak: bool = False
    throws: int = 0
    """How often everyone who had to has rolled: once a round, and once more for each tie."""
    away: dict[int, Absence] = {}

    @property
    def present(self) -> tuple[int, ...]:
        return tuple(seat for seat in range(len(self.players)) if seat not in self.away)

    @property
    def v5(self) -> bool:
        return self.dice.startswith("v5")

    @property
    def waiting(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.rolling if seat not in self.rolls)

    def names(self, seats: Sequence[int]) -> list[str]:
        return [self.players[seat] for seat in seats]


def points_of(state: State, labels: Sequence[str]) -> list[int]:
    if state.v5:
        return [face.success + face.critical for face in v5_faces(labels)]
    return [int(label) for label in labels]


def standing(state: State, labels: Sequence[str]) -> tuple[int, int]:
    """Minus the skulls, then the points: the smallest standing loses."""
    skulls = sum(face.skull for face in v5_faces(labels)) if state.v5 else 0
    points = points_of(state, labels)
    return -skulls, max(points) if state.highest else sum(points)


def takes_hunger(state: State, seat: int) -> bool:
    extra = state.held[seat].total  # the starting die is number 0
    return bool(state.supply.hunger) and (not state.supply.regular or (extra > 0 and not extra % 2))
