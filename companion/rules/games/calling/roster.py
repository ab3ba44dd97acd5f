"""Joining, leaving and ending early in Bluff and High Hand."""

from collections.abc import Sequence

from msgspec.structs import replace

from companion.rules.engine.game import Move, Result
from companion.rules.engine.inputs import Field, Number
from companion.rules.engine.roster import OpenRoster, best_of
from companion.rules.games.calling.state import Rules, State


class CallingRoster(OpenRoster[State]):
    def __init__(self, rules: Rules) -> None:
        self._rules = rules

    def playing(self, state: State, players: int) -> Sequence[int]:
        return state.still_in

    def mid_round(self, state: State) -> bool:
        return bool(state.claim or state.shown)

    def newcomer(self, state: State) -> tuple[Field, ...]:
        rules, most = self._rules, max(state.chips[seat] for seat in state.still_in)
        hint = "As many as the player who has most."
        return (Number("chips", "Chips", rules.first_chips, rules.most_chips, most, hint=hint),)

    def join(self, state: State, move: Move) -> State:
        return replace(state, chips=(*state.chips, move.number("chips")))

    def regroup(self, state: State) -> State:
        here = state.dealer in state.still_in
        return state if here else replace(state, dealer=state.after(state.dealer))

    def standing(self, state: State) -> Result:
        absent = state.away.keys() - state.out
        best = best_of(state.players, state.chips, state.still_in, low=True, absent=sorted(absent))
        return replace(best, scores=()) if best.winners else best
