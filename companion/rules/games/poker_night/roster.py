"""Joining, leaving and ending a poker night. Whoever goes still settles up at the end."""

from msgspec.structs import replace

from companion.rules.engine.game import Move, Result
from companion.rules.engine.roster import OpenRoster
from companion.rules.games.poker_night.report import payments
from companion.rules.games.poker_night.state import State
from companion.rules.games.poker_night.view import result_of


class PokerRoster(OpenRoster[State]):
    def mid_round(self, state: State) -> bool:
        return state.hand is not None

    def join(self, state: State, move: Move) -> State:
        return replace(state, net=(*state.net, 0))

    def regroup(self, state: State) -> State:
        here = state.button in state.dealt_in
        return state if here else replace(state, button=state.after(state.button))

    def standing(self, state: State) -> Result | None:
        return result_of(self.wind_up(state)[0])

    def wind_up(self, state: State) -> tuple[State, str]:
        """A hand that is not finished is void. It is kept, so that its cards stay hidden."""
        return replace(state, finished=True), payments(state.players, state.net)
