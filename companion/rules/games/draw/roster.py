"""Ending a game of Draw early. Nobody joins, and whoever leaves concedes."""

from companion.rules.engine.game import Result, Roster
from companion.rules.engine.roster import best_of
from companion.rules.games.draw.state import BOTH, State


class DrawRoster(Roster[State]):
    def standing(self, state: State) -> Result:
        sides = state.sides
        return best_of([side.name for side in sides], [side.points for side in sides], BOTH)
