"""Yacht, joined together."""

from collections.abc import Sequence

from companion.game import Game, Move, Options, Outcome, Prompt, Result, Seat, View
from companion.rules.games.yacht import moves
from companion.rules.games.yacht.about import ABOUT
from companion.rules.games.yacht.prompts import prompts
from companion.rules.games.yacht.roster import YachtRoster, leaders
from companion.rules.games.yacht.state import State
from companion.rules.games.yacht.view import view


class Yacht(Game[State]):
    about = ABOUT
    state_type = State
    roster = YachtRoster()

    def start(self, players: tuple[str, ...], options: Options) -> State:
        return State(players, options["sheet"], tuple({} for _ in players))

    def prompts(self, state: State, seat: Seat) -> Sequence[Prompt]:
        return prompts(state)

    def apply(self, state: State, move: Move) -> tuple[State, Outcome]:
        return (moves.roll if move.action == "roll" else moves.score)(state, move)

    def view(self, state: State, seat: Seat) -> View:
        return view(state)

    def result(self, state: State) -> Result | None:
        return leaders(state) if state.is_over else None

    def why_not(self, state: State, move: Move) -> str:
        name = state.players[state.turn]
        if move.action == "roll":
            return f"{name} has had three rolls, and must score a row."
        return f"{name} must roll first." if move.action == "score" else "Roll, or score a row."
