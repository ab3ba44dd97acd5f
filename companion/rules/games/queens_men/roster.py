"""Leaving All the Queen's Men. Nobody joins, and whoever leaves is out."""

from collections.abc import Sequence

from msgspec.structs import replace

from companion.rules.engine.game import Result, Roster
from companion.rules.engine.roster import best_of
from companion.rules.games.queens_men.state import State
from companion.rules.games.queens_men.turns import eliminate


class QueensMenRoster(Roster[State]):
    def playing(self, state: State, players: int) -> Sequence[int]:
        return state.living

    def mid_round(self, state: State) -> bool:
        """The last two need not finish a turn: a concession ends their game."""
        return state.phase not in ("court", "offer") and len(state.living) > 2

    def concede(self, state: State, seat: int) -> State | None:
        """Their captives leave the game with them."""
        if len(state.living) == 2:
            return None
        after = eliminate(state.changing(seat, face_up=None), seat)
        turn = after.after(seat) if state.turn == seat else state.turn
        placing = state.phase == "court" and after.placing is not None
        return replace(after, turn=turn, phase="court" if placing else "offer")

    def standing(self, state: State) -> Result:
        """Whoever is still in and holds most captives leads."""
        names = [house.name for house in state.houses]
        return best_of(names, [len(house.captives) for house in state.houses], state.living)
