"""Joining, leaving and ending early in Yacht."""

from msgspec.structs import replace

from companion.game import Move, OpenRoster, Result, who_does
from companion.rules.games.yacht.sheets import SHEETS
from companion.rules.games.yacht.state import State


def leaders(state: State, ending: str = "") -> Result:
    """A full sheet counts, even if its player has gone home."""
    totals, rows = state.totals, len(SHEETS[state.sheet])
    absent = tuple(seat for seat in state.away if len(state.scored[seat]) < rows)
    rivals = [seat for seat in range(len(totals)) if seat not in absent]
    best = max(totals[seat] for seat in rivals)
    won = tuple(seat for seat in rivals if totals[seat] == best)
    names = [state.players[seat] for seat in won]
    if len(won) == len(rivals):  # nobody was beaten
        verb = "score" if len(won) == 1 else "tie"
        text = f"{who_does(names, verb)} {'at ' * (len(won) > 1)}{best}{ending}"
        return Result(text, scores=totals, absent=absent)
    return Result(f"{who_does(names, 'win')} with {best}{ending}", won, (), totals, absent)


class YachtRoster(OpenRoster[State]):
    def mid_round(self, state: State) -> bool:
        return state.rolls > 0

    def join(self, state: State, move: Move) -> State:
        return replace(state, scored=(*state.scored, {}))

    def standing(self, state: State) -> Result:
        return leaders(state, ", as the game stands")
