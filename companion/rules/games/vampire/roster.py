"""Joining, leaving and ending an evening of V5."""

from msgspec.structs import replace

from companion.rules.engine.game import Move, Result
from companion.rules.engine.inputs import Field, Number
from companion.rules.engine.roster import OpenRoster
from companion.rules.engine.words import counted
from companion.rules.games.vampire.characters import stand_down, wake, with_storyteller
from companion.rules.games.vampire.state import Sheet, State
from companion.rules.v5 import MAX_HUNGER


class VampireRoster(OpenRoster[State]):
    def newcomer(self, state: State) -> tuple[Field, ...]:
        hint = "For a character who is new to the chronicle" if state.resting else ""
        return (Number("hunger", "Hunger", most=MAX_HUNGER, default=0, hint=hint),)

    def join(self, state: State, move: Move) -> State:
        seat = len(state.players) - 1
        sheets = {**state.sheets, seat: Sheet(hunger=move.number("hunger"))}
        return wake(replace(state, sheets=sheets), seat)

    def regroup(self, state: State) -> State:
        for seat in state.away:
            state = stand_down(state, seat)
        return with_storyteller(state, None) if state.storyteller in state.away else state

    def standing(self, state: State) -> Result:
        return Result(f"A night of {counted(state.rolled, 'roll')}")

    def wind_up(self, state: State) -> tuple[State, str]:
        return replace(state, finished=True, screened=False), ""
