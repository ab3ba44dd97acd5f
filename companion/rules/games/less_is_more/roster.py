"""Joining, leaving and ending early in Less Is More."""

from msgspec.structs import replace

from companion.rules.engine.game import Move, Result
from companion.rules.engine.roster import OpenRoster
from companion.rules.games.less_is_more.state import Dice, State
from companion.rules.games.less_is_more.view import standing_of


class LessIsMoreRoster(OpenRoster[State]):
    def mid_round(self, state: State) -> bool:
        return bool(state.rolls) or state.tiebreak

    def join(self, state: State, move: Move) -> State:
        """The newcomer's die comes from outside the supply."""
        return replace(state, held=(*state.held, Dice(regular=1)))

    def regroup(self, state: State) -> State:
        return replace(state, rolling=state.present)

    def standing(self, state: State) -> Result:
        return standing_of(state)
