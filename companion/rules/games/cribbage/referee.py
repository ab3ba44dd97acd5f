"""The hand counter, which needs no game set up."""

from collections.abc import Sequence

from msgspec import Struct

from companion.game import Banner, Game, Move, Options, Outcome, Pieces, Prompt, Seat, View, counted
from companion.rules.games.cribbage.about import COUNTER
from companion.rules.games.cribbage.showing import count_shown, hand_field


class Counting(Struct, frozen=True):
    crib: bool

    @property
    def field(self) -> Pieces:
        return hand_field("The crib" if self.crib else "The hand")


class HandCounter(Game[Counting]):
    about = COUNTER
    state_type = Counting

    def start(self, players: tuple[str, ...], options: Options) -> Counting:
        return Counting(options["crib"])

    def prompts(self, state: Counting, seat: Seat) -> Sequence[Prompt]:
        return [Prompt("judge", "What does it score?", (state.field,), submit="Count")]

    def apply(self, state: Counting, move: Move) -> tuple[Counting, Outcome]:
        shown = count_shown(state.field, move, state.crib)
        points = counted(shown.points, "point")
        return state, Outcome(points, Banner(points, f"{shown.words}."), shown.evidence)

    def view(self, state: Counting, seat: Seat) -> View:
        return View("Show the hand, with the starter apart")
