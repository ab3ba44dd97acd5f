"""The V5 roll counter, as a game that the table can run."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from companion._legacy.v5_counter.moves import ACTIONS, NO_HUNGER_REROLL
from companion._legacy.v5_counter.prompts import prompts
from companion._legacy.v5_counter.roster import V5Roster
from companion._legacy.v5_counter.state import Call, State
from companion._legacy.v5_counter.view import view
from companion.rules.engine.game import Game, Move, Options, Outcome, Result, Seat, Seen, View
from companion.rules.engine.inputs import Prompt
from companion.rules.games._dice import face_label
from companion.rules.games.vampire.about import ABOUT


class V5Counter(Game[State]):
    about = ABOUT
    state_type = State
    roster = V5Roster()

    def start(self, players: tuple[str, ...], options: Options) -> State:
        return State(players, options["dice"], (options["hunger"],) * len(players))

    def prompts(self, state: State, seat: Seat) -> Sequence[Prompt]:
        return prompts(state, seat)

    def apply(self, state: State, move: Move) -> tuple[State, Outcome]:
        return ACTIONS[move.action](state, move)

    def view(self, state: State, seat: Seat) -> View:
        return view(state, seat)

    def result(self, state: State) -> Result | None:
        return self.roster.standing(state) if state.finished else None

    def why_not(self, state: State, move: Move) -> str:
        if state.call or state.rousing or state.rerolling is not None:
            return super().why_not(state, move)
        if move.action in ("willpower", "difficulty"):
            at = state.latest(move.seat)
            if at is None:
                return "There is no roll to change yet."
            once = "Willpower rerolls a roll only once."
            return once if state.rolls[at].rerolled else NO_HUNGER_REROLL
        if move.action == "rouse-again":
            return "Only a Rouse check that has just failed can be rerolled, and only once."
        return super().why_not(state, move)

    def sample(self, state: State, prompt: Prompt, random: Random) -> Move | None:
        if prompt.action != "roll":
            return None
        free = Call(random.choice(state.present), random.randint(3, 8), None)
        call = state.call or free
        dice = (
            Seen(face_label(state.dice, random.randint(1, 10), die < state.hunger[call.seat]))
            for die in range(call.pool)
        )
        difficulty = random.choice((None, 2, 3, 4))
        return Move("roll", None, {"who": call.seat, "difficulty": difficulty}, {"roll": (*dice,)})
