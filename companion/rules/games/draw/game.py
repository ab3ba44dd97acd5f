"""Draw, as a game that the table can run."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from companion.rules.engine.game import Game, Move, Options, Outcome, Result, Seat, Seen, View
from companion.rules.engine.inputs import Prompt
from companion.rules.games.draw.about import ABOUT
from companion.rules.games.draw.moves import apply
from companion.rules.games.draw.prompts import prompts
from companion.rules.games.draw.roster import DrawRoster
from companion.rules.games.draw.state import Side, State, full_deck
from companion.rules.games.draw.view import result_of, view


class Draw(Game[State]):
    about = ABOUT
    state_type = State
    roster = DrawRoster()

    def start(self, players: tuple[str, ...], options: Options) -> State:
        size = len(full_deck(options["variant"]))
        sides = tuple(Side(name, size) for name in players)
        return State(sides, options["variant"], options["outs"])

    def prompts(self, state: State, seat: Seat) -> Sequence[Prompt]:
        return prompts(state)

    def apply(self, state: State, move: Move) -> tuple[State, Outcome]:
        return apply(state, move)

    def view(self, state: State, seat: Seat) -> View:
        return view(state)

    def result(self, state: State) -> Result | None:
        return result_of(state)

    def why_not(self, state: State, move: Move) -> str:
        if move.action == "fold":
            return f"Only the worse hand may fold. {self.view(state, None).status}."
        if move.action == "draw":
            return f"{state.sides[state.acting[0]].name} has no card left, and can only fold."
        return super().why_not(state, move)

    def sample(self, state: State, prompt: Prompt, random: Random) -> Move | None:
        if prompt.pieces is None:
            return None
        pieces = {}
        for seat, zone in zip(state.acting, prompt.pieces.zones, strict=True):
            cards = random.sample(state.unseen(seat), random.randint(1, state.may_play(seat)))
            pieces[zone.name] = tuple(map(Seen, cards))
        return Move(prompt.action, pieces=pieces)
