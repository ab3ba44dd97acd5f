"""All the Queen's Men, as a game that the table can run."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from companion.pieces import Card
from companion.rules.engine.game import Game, Move, Options, Result, Seat, Seen, View
from companion.rules.engine.inputs import Prompt
from companion.rules.games.queens_men.about import ABOUT
from companion.rules.games.queens_men.moves import apply
from companion.rules.games.queens_men.prompts import prompts
from companion.rules.games.queens_men.roster import QueensMenRoster
from companion.rules.games.queens_men.state import JOKERS, NUMBER_CARDS, House, State
from companion.rules.games.queens_men.turns import Step
from companion.rules.games.queens_men.view import view

_FIRST_HAND = 2


class QueensMen(Game[State]):
    about = ABOUT
    state_type = State
    roster = QueensMenRoster()

    def start(self, players: tuple[str, ...], options: Options) -> State:
        return State(
            tuple(House(name, _FIRST_HAND) for name in players),
            options["aces-high"],
            options["discard-answers"],
            deck=len(NUMBER_CARDS) + JOKERS - _FIRST_HAND * len(players),
        )

    def prompts(self, state: State, seat: Seat) -> Sequence[Prompt]:
        return tuple(prompts(state))

    def apply(self, state: State, move: Move) -> Step:
        return apply(state, move)

    def view(self, state: State, seat: Seat) -> View:
        return view(state)

    def result(self, state: State) -> Result | None:
        if state.phase != "over":
            return None
        return Result(f"{state.houses[state.living[0]].name} wins with every queen", state.living)

    def why_not(self, state: State, move: Move) -> str:
        giver, taker = state.houses[state.turn], state.houses[state.rival]
        match move.action, state.phase:
            case "challenge", "offer" if not taker.face_up:
                return f"{taker.name} has no court card face up, so can be offered only diplomacy."
            case "challenge", "offer":
                return f"{giver.name} has no number card to attack with."
            case "lend", "offer" | "terms":
                return f"{giver.name} has no cards to lend."
            case "challenge", "terms":
                return "The joker has turned this challenge into diplomacy."
            case "joker", "attack" | "defence" if not state.forced:
                return f"{taker.name} cannot be holding a joker."
            case "joker", _:
                return "A joker is played on an offer, once, by the player who receives it."
        return super().why_not(state, move)

    def sample(self, state: State, prompt: Prompt, random: Random) -> Move | None:
        if prompt.action not in ("attack", "defend") or prompt.pieces is None:
            return None
        cards = [Card(label) for label in prompt.pieces.offered]
        random.shuffle(cards)
        if prompt.action == "attack":
            zone, count = "attack", random.randint(1, 3)
            cards = [card for card in cards if card.suit == cards[0].suit]
        else:
            zone, count = "defence", len(state.attack)
        return Move(prompt.action, pieces={zone: tuple(map(Seen, cards[:count]))})
