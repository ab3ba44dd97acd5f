"""An evening of V5, as a game that the table can run."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from companion.rules.engine.display import Block
from companion.rules.engine.game import Game, Move, Options, Outcome, Result, Seat, Seen, View
from companion.rules.engine.inputs import Prompt
from companion.rules.games._dice import face_label
from companion.rules.games.vampire.about import ABOUT
from companion.rules.games.vampire.characters import carry_over
from companion.rules.games.vampire.moves import ACTIONS
from companion.rules.games.vampire.prompts import Offers
from companion.rules.games.vampire.rolls import NO_HUNGER_REROLL
from companion.rules.games.vampire.roster import VampireRoster
from companion.rules.games.vampire.standpoint import Standpoint
from companion.rules.games.vampire.state import Sheet, State
from companion.rules.games.vampire.view import chronicle_sheet, view

_STORYTELLERS = ("reveal", "screen", "call-for", "add-character", "remove-character", "storytell")
_RULES = {
    "rouse-again": "Only a Rouse check that failed can be rerolled, and only once.",
    "reroll": "Spend Willpower on some dice first.",
    "rouse-die": "Begin a Rouse check first.",
    "check": "No roll waits to be checked.",
    "contest": "A contest takes two characters.",
}


class Vampire(Game[State]):
    about = ABOUT
    state_type = State
    roster = VampireRoster()
    timed = True
    own_pieces_open = True

    def start(self, players: tuple[str, ...], options: Options) -> State:
        sheets = dict.fromkeys(range(len(players)), Sheet(hunger=options["hunger"]))
        return State(players, options["dice"], sheets, chronicle=options.get("chronicle", ""))

    def carry_over(self, state: State, earlier: State) -> State:
        return carry_over(state, earlier)

    def series_sheet(self, state: State) -> tuple[Block, ...]:
        return chronicle_sheet(state)

    def prompts(self, state: State, seat: Seat) -> Sequence[Prompt]:
        return Offers(state, seat).all()

    def apply(self, state: State, move: Move) -> tuple[State, Outcome]:
        after, outcome = ACTIONS[move.action.partition(":")[0]](state, move)
        if state.storyteller is not None and move.seat == state.storyteller:
            outcome = replace(outcome, keeper=move.seat)  # that seat's forms show what it hides
        return after, outcome

    def view(self, state: State, seat: Seat) -> View:
        return view(state, seat)

    def result(self, state: State) -> Result | None:
        return self.roster.standing(state) if state.finished else None

    def may_watch(self, state: State, seat: Seat) -> bool:
        return not state.screened or seat == state.storyteller

    def why_not(self, state: State, move: Move) -> str:
        action, roll = move.action.partition(":")[0], Standpoint(state, move.seat).roll
        if action in _STORYTELLERS:
            return "Only the Storyteller can do that."
        if action not in ("willpower", "difficulty", "label"):
            return _RULES.get(action) or super().why_not(state, move)
        if roll is None:
            return "There is no roll to change yet."
        if action == "difficulty":
            if roll.call.contest:
                return "A contest has no difficulty: the other side's successes set it."
            hidden = "The Storyteller has set this roll's difficulty."
            return "Any success passes a Remorse test." if roll.call.kind == "remorse" else hidden
        if roll.call.kind != "roll":
            return f"A {roll.call.kind.capitalize()} test cannot be rerolled."
        return "Willpower rerolls a roll only once." if roll.rerolled else NO_HUNGER_REROLL

    def sample(self, state: State, prompt: Prompt, random: Random) -> Move | None:
        if prompt.action != "roll":
            return None
        who = random.choice(state.present)
        call = state.call_on(who, "roll")
        dice = (
            Seen(face_label(state.dice, random.randint(1, 10), die < state.sheets[who].hunger))
            for die in range((call and call.pool) or random.randint(3, 8))
        )
        difficulty = random.choice((None, 2, 3, 4))
        return Move("roll", None, {"who": who, "difficulty": difficulty}, {"roll": (*dice,)})
