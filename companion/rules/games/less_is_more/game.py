"""Less Is More, as a game that the table can run."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from companion.errors import IllegalMoveError
from companion.rules.engine.game import Game, Move, Options, Outcome, Result, Seat, Seen, View
from companion.rules.engine.inputs import Prompt
from companion.rules.games._dice import face_label
from companion.rules.games.less_is_more.about import ABOUT
from companion.rules.games.less_is_more.moves import apply, take_die
from companion.rules.games.less_is_more.prompts import dice_field, prompts
from companion.rules.games.less_is_more.roster import LessIsMoreRoster
from companion.rules.games.less_is_more.state import Dice, State
from companion.rules.games.less_is_more.view import result_of, view

_SMALLEST_SUPPLY = 5


class LessIsMore(Game[State]):
    about = ABOUT
    state_type = State
    roster = LessIsMoreRoster()

    def start(self, players: tuple[str, ...], options: Options) -> State:
        regular = options["supply"]
        supply = Dice(
            max(_SMALLEST_SUPPLY, 2 * len(players)) if regular is None else regular,
            options["hunger"] if options["dice"].startswith("v5") else 0,
        )
        needed = max(_SMALLEST_SUPPLY, len(players) + 1)
        if supply.total < needed:
            raise IllegalMoveError(
                f"The supply needs five dice or more, and more dice than players: at least "
                f"{needed}, not {supply.total}."
            )
        state = State(
            players,
            options["dice"],
            highest=options["score"] == "highest",
            together=options["together"],
            supply=supply,
            held=(Dice(),) * len(players),
            rolling=tuple(range(len(players))),
        )
        for seat in state.rolling:
            state = take_die(state, seat)
        return state

    def heeds(self, option: str, options: Options) -> bool:
        return option != "hunger" or bool(options["dice"].startswith("v5"))

    def prompts(self, state: State, seat: Seat) -> Sequence[Prompt]:
        return prompts(state)

    def apply(self, state: State, move: Move) -> tuple[State, Outcome]:
        return apply(state, move)

    def view(self, state: State, seat: Seat) -> View:
        return view(state)

    def result(self, state: State) -> Result | None:
        return result_of(state)

    def sample(self, state: State, prompt: Prompt, random: Random) -> Move | None:
        if not state.v5:
            return None
        pieces = {
            zone.name: tuple(
                Seen(face_label(state.dice, random.randint(1, 10), die < state.held[seat].hunger))
                for die in range(state.held[seat].total)
            )
            for zone, seat in zip(
                dice_field(state, prompt.action).zones, state.waiting, strict=False
            )
        }
        return Move(prompt.action, pieces=pieces)
