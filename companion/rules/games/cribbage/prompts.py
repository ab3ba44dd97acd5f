"""The moves that cribbage offers."""

from companion.game import Choice, Number, Option, Pieces, Prompt
from companion.rules.games.cribbage.showing import hand_field
from companion.rules.games.cribbage.state import State

BEST_HAND = 29


def cards_field(state: State) -> Pieces:
    return hand_field(state.hand_name, state.to_count[0], state.starter, state.seen)


def prompts(state: State) -> list[Prompt]:
    sides = tuple(Option(str(side.seats[0]), state.names(side)) for side in state.sides_in)
    deal = f"deal {state.deal}"
    peg = Prompt(
        "peg",
        "Peg other points",
        (Choice("player", "For", sides), Number("points", "Points", 1, BEST_HAND, 1)),
        submit="Peg",
        minor=True,
        personal=True,
    )
    if not state.to_count:
        # No prompt for cards yet, or a camera would count what was laid down in the play.
        return [Prompt("show", "Count the hands", subject=deal), peg]
    subject = f"{deal}, {state.hand_name}"
    points = Number("points", state.hand_name, 0, BEST_HAND)
    return [
        Prompt("hand", state.hand_name, (cards_field(state),), submit="Count", subject=subject),
        Prompt("own-count", "We counted it", (points,), submit="Peg", minor=True, subject=subject),
        peg,
    ]
