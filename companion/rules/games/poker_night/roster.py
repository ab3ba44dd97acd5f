"""Joining, leaving and ending a poker night. Whoever goes still settles up at the end."""

from msgspec.structs import replace

from companion.rules.engine.game import Move, Result
from companion.rules.engine.inputs import Field, Number
from companion.rules.engine.roster import OpenRoster
from companion.rules.games.poker_night.settlement import in_words, result_of
from companion.rules.games.poker_night.state import State


class PokerRoster(OpenRoster[State]):
    def mid_round(self, state: State) -> bool:
        return state.hand is not None

    def newcomer(self, state: State) -> tuple[Field, ...]:
        return (Number("chips", "Buys in for", default=state.buy_in),) if state.bank else ()

    def join(self, state: State, move: Move) -> State:
        if bank := state.bank:
            bought, cashed = (*bank.bought, move.number("chips")), (*bank.cashed, 0)
            state = replace(state, bank=replace(bank, bought=bought, cashed=cashed))
        return replace(state, net=(*state.net, 0))

    def regroup(self, state: State) -> State:
        """Whoever comes back after cashing out has a stack again, empty until they rebuy."""
        if bank := state.bank:
            gone = tuple(seat for seat in bank.gone if seat in state.away)
            state = replace(state, bank=replace(bank, gone=gone))
        here = state.button in state.dealt_in
        return state if here else replace(state, button=state.after(state.button))

    def standing(self, state: State) -> Result | None:
        """A bank has no result until the stacks are counted."""
        return None if state.bank else result_of(state)

    def better_ending(self, state: State) -> str:
        return "To settle up, tap End the night on the game page instead." * bool(state.bank)

    def wind_up(self, state: State) -> tuple[State, str]:
        """A hand that is not finished is void. It is kept, so that its cards stay hidden."""
        return replace(state, finished=True), in_words(state)
