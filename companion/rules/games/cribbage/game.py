"""Cribbage, joined together."""

from collections.abc import Sequence

from companion.game import Game, Move, Options, Outcome, Prompt, Result, Seat, View
from companion.rules.games.cribbage import moves
from companion.rules.games.cribbage.about import CRIBBAGE
from companion.rules.games.cribbage.prompts import prompts
from companion.rules.games.cribbage.roster import CribbageRoster, result
from companion.rules.games.cribbage.state import Side, State
from companion.rules.games.cribbage.view import view

_MOVES = {"peg": moves.peg, "show": moves.show, "hand": moves.hand, "own-count": moves.own_count}


class Cribbage(Game[State]):
    about = CRIBBAGE
    state_type = State
    roster = CribbageRoster()

    def start(self, players: tuple[str, ...], options: Options) -> State:
        alone = tuple(Side((seat,)) for seat in range(len(players)))
        paired = len(players) == 4 and options["partners"]
        sides = (Side((0, 2)), Side((1, 3))) if paired else alone
        return State(players, int(options["target"]), sides)

    def prompts(self, state: State, seat: Seat) -> Sequence[Prompt]:
        return prompts(state)

    def apply(self, state: State, move: Move) -> tuple[State, Outcome]:
        return _MOVES[move.action](state, move)

    def view(self, state: State, seat: Seat) -> View:
        return view(state)

    def result(self, state: State) -> Result | None:
        return result(state)
