"""A poker night, as a game that the table can run."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from companion.rules.engine.game import About, Game, Move, Options, Outcome, Result, Seat, View
from companion.rules.engine.inputs import Prompt, Value
from companion.rules.games.poker_night.moves import apply, deal_hand
from companion.rules.games.poker_night.prompts import prompts
from companion.rules.games.poker_night.roster import PokerRoster
from companion.rules.games.poker_night.state import State
from companion.rules.games.poker_night.view import result_of, view
from companion.rules.poker.variants import VARIANTS


class PokerNight(Game[State]):
    state_type = State
    roster = PokerRoster()

    def __init__(self, about: About, only: str | None = None) -> None:
        self.about, self.only = about, only

    def start(self, players: tuple[str, ...], options: Options) -> State:
        state = State(players, (0,) * len(players), **options)
        return deal_hand(state, self.only)[0] if self.only else state

    def prompts(self, state: State, seat: Seat) -> Sequence[Prompt]:
        return prompts(state, self.only)

    def why_not(self, state: State, move: Move) -> str:
        if state.hand and move.action in ("deal", "finish"):
            return "A hand is being played: finish it first, or call a misdeal."
        if state.hand and move.action == "showdown":
            return "Before the showdown, end the betting and enter what each player put in."
        return super().why_not(state, move)

    def apply(self, state: State, move: Move) -> tuple[State, Outcome]:
        return apply(state, move, self.only)

    def view(self, state: State, seat: Seat) -> View:
        return view(state, self.only)

    def may_watch(self, state: State, seat: Seat) -> bool:
        """Anyone may be looking at any screen, so nobody sees exposed cards through the camera."""
        hand = state.hand
        return hand is None or hand.phase == "showdown" or not VARIANTS[hand.variant].exposed

    def result(self, state: State) -> Result | None:
        return result_of(state)

    def sample(self, state: State, prompt: Prompt, random: Random) -> Move | None:
        """A pot as a table might build it: most call, and now and then one is all in for less."""
        if prompt.action != "pot" or state.hand is None:
            return None
        bet = random.randint(2, 40)
        values: dict[str, Value] = {
            f"put-{seat}": random.choice([bet, bet, random.randint(1, bet)])
            for seat in state.dealt_in
        }
        values[f"put-{random.choice(state.still_in(state.hand))}"] = bet
        return Move("pot", values=values)
