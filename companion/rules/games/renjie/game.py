"""Renjie poker, as a game that the table can run."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from companion.rules.engine.game import Game, Move, Options, Outcome, Result, Seat, View
from companion.rules.engine.inputs import Prompt
from companion.rules.games.renjie.about import ABOUT
from companion.rules.games.renjie.moves import apply
from companion.rules.games.renjie.prompts import prompts
from companion.rules.games.renjie.state import State
from companion.rules.games.renjie.view import result_of, view


class Renjie(Game[State]):
    about = ABOUT
    state_type = State

    def start(self, players: tuple[str, ...], options: Options) -> State:
        return State(players[0], options["dealer-ties"], options["outs"])

    def prompts(self, state: State, seat: Seat) -> Sequence[Prompt]:
        return prompts(state)

    def apply(self, state: State, move: Move) -> tuple[State, Outcome]:
        return apply(state, move)

    def view(self, state: State, seat: Seat) -> View:
        return view(state)

    def result(self, state: State) -> Result | None:
        return result_of(state)

    def why_not(self, state: State, move: Move) -> str:
        if move.action == "name":
            return "You may name other cards only just after getting one, and before your fifth."
        if move.action.startswith("turn") and not state.topping_up:
            return "Name the cards you want before turning one."
        return super().why_not(state, move)

    def sample(self, state: State, prompt: Prompt, random: Random) -> Move | None:
        if prompt.action != "name":
            return None
        card = random.choice(state.deck)
        wanted = (other for other in state.deck if other.suit == card.suit or other.rank > 12)
        return Move("name", values={"cards": tuple(wanted)})
