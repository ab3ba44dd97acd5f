"""Bluff and High Hand, as games that the table can run."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from companion.rules.engine.game import About, Game, Move, Options, Outcome, Result, Seat, View
from companion.rules.engine.inputs import Prompt, Value
from companion.rules.games.calling import about
from companion.rules.games.calling.moves import apply
from companion.rules.games.calling.prompts import prompts
from companion.rules.games.calling.roster import CallingRoster
from companion.rules.games.calling.state import Rules, State
from companion.rules.games.calling.view import result_of, view
from companion.rules.poker.ladders import bluff_ladder, high_hand_ladder


@dataclass(frozen=True, kw_only=True)
class Calling(Rules, Game[State]):
    about: About
    state_type: type[State] = State

    def __post_init__(self) -> None:
        object.__setattr__(self, "roster", CallingRoster(self))

    def start(self, players: tuple[str, ...], options: Options) -> State:
        return State(players, (self.first_chips,) * len(players), **options)

    def prompts(self, state: State, seat: Seat) -> Sequence[Prompt]:
        return prompts(self, state, seat)

    def why_not(self, state: State, move: Move) -> str:
        if move.action == "show" and state.shown:
            return "The cards are turned up already: tap who lost."
        if state.challenger is not None:
            return "The claim has been challenged: turn up the cards."
        if move.action in ("claim", "aloud"):
            return f"No claim is higher than {state.claim}, so it must be challenged."
        if move.action == "challenge":
            return "There is no claim to challenge yet."
        if move.action in ("reveal", "show", "there", "not-there"):
            return "Cards are turned up only after a challenge."
        return super().why_not(state, move)

    def apply(self, state: State, move: Move) -> tuple[State, Outcome]:
        return apply(self, state, move)

    def view(self, state: State, seat: Seat) -> View:
        return view(self, state)

    def result(self, state: State) -> Result | None:
        return result_of(state)

    def sample(self, state: State, prompt: Prompt, random: Random) -> Move | None:
        """Claims that people might make: small raises, to hands that have a fair chance."""
        if prompt.action not in ("claim", "aloud"):
            return None
        raises = self.ladder(state).raises(state.last_claim)
        dealt = sum(self.deal(state)[0])
        claim = random.choice(raises[: 3 * dealt])
        claimant, challenger = random.sample(state.still_in, 2)
        values: dict[str, Value] = {"claimant": str(claimant), "challenger": str(challenger)}
        return Move(prompt.action, values={"claim": str(claim), **values})


BLUFF = Calling(
    about=about.BLUFF,
    ladder=lambda state: bluff_ladder(not state.pair_or_better, not state.flush_below_set),
    public_jokers=1,
    first_chips=2,
    most_chips=8,
    extra_cards=0,
    deals_to_out=True,
    anyone_challenges=False,
)


HIGH_HAND = Calling(
    about=about.HIGH_HAND,
    ladder=lambda state: high_hand_ladder(),
    public_jokers=2,
    first_chips=0,
    most_chips=4,
    extra_cards=4,
    deals_to_out=False,
    anyone_challenges=True,
)
