"""A poker showdown with no night set up."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from companion.rules.engine.game import About, Game, Move, Options, Outcome, Seat, View
from companion.rules.engine.inputs import Prompt, Words
from companion.rules.games.poker_night import amounts
from companion.rules.games.poker_night.about import SHOWDOWN, VARIANT, VARIANT_OPTIONS
from companion.rules.games.poker_night.sampling import random_spread
from companion.rules.games.poker_night.spread import one_pot, read_spread, spread_fields, verdict_on
from companion.rules.poker.variants import VARIANTS, Variant

_PUT_IN = Words(
    "put-in",
    "For side pots",
    hint="What each hand put in, from Hand 1, then each folded player: 50 200 200 10. "
    "An odd chip goes to the earliest hand.",
)


class Rules(Struct, frozen=True):
    variant: str
    scrotum: str
    empty_is_dead: bool

    @property
    def played(self) -> Variant:
        return VARIANTS[self.variant].with_options(self.scrotum, self.empty_is_dead)


class ShowdownReferee(Game[Rules]):
    about = About(
        id="showdown",
        name="Showdown",
        summary="Who wins a poker hand, or the all-in odds, from one photo of the table.",
        shelf="tools",
        players=(0, 0),
        uses=("cards",),
        rules=(SHOWDOWN,),
        options=(VARIANT, *VARIANT_OPTIONS),
        emblem=("KS", "KD", "7C"),
    )
    state_type = Rules

    def start(self, players: tuple[str, ...], options: Options) -> Rules:
        return Rules(**options)

    def prompts(self, state: Rules, seat: Seat) -> Sequence[Prompt]:
        fields = *spread_fields(state.played), replace(amounts.POT, optional=True), _PUT_IN
        return [Prompt("judge", "Who wins?", fields, submit="Judge", extras=("pot", "put-in"))]

    def apply(self, state: Rules, move: Move) -> tuple[Rules, Outcome]:
        variant = state.played
        shown = read_spread(variant, move)
        if put_in := amounts.parse_chips(move.text("put-in")):
            return state, amounts.with_side_pots(variant, shown, put_in, 0)
        return state, verdict_on(variant, shown, one_pot(shown, move.optional_number("pot") or 0))

    def view(self, state: Rules, seat: Seat) -> View:
        return View("Show the board and the hands")

    def heeds(self, option: str, options: Options) -> bool:
        owner = {"scrotum": "scrotum", "empty_is_dead": "magnet"}.get(option)
        return owner in (None, options.get("variant"))

    def sample(self, state: Rules, prompt: Prompt, random: Random) -> Move | None:
        return Move(prompt.action, pieces=random_spread(state.played, 3, random))


GAMES = (ShowdownReferee(),)
