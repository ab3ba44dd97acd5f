"""Joining, leaving and ending a night of V5."""

from msgspec.structs import replace

from companion._legacy.v5_counter.state import State
from companion.rules.engine.game import Move, Result
from companion.rules.engine.inputs import Field, Number
from companion.rules.engine.roster import OpenRoster
from companion.rules.engine.words import counted
from companion.rules.v5 import MAX_HUNGER


class V5Roster(OpenRoster[State]):
    def mid_round(self, state: State) -> bool:
        return bool(state.call or state.rousing) or state.rerolling is not None

    def newcomer(self, state: State) -> tuple[Field, ...]:
        return (Number("hunger", "Hunger", most=MAX_HUNGER, default=0),)

    def join(self, state: State, move: Move) -> State:
        return replace(state, hunger=(*state.hunger, move.number("hunger")))

    def standing(self, state: State) -> Result:
        return Result(f"A night of {counted(state.rolled, 'roll')}")
