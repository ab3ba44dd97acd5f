"""The moves that Renjie poker offers."""

from __future__ import annotations

from collections.abc import Sequence

from companion.rules.engine.inputs import Pieces, Prompt, Subset, Zone
from companion.rules.games.renjie.state import DEALER_HAND, State


def prompts(state: State) -> Sequence[Prompt]:
    if state.topping_up:
        return (Prompt("turn", "The dealer draws", (cards_field(state, "turn"),), submit="Deal"),)
    subset = Subset("cards", "The cards you want", state.deck, state.wanted)
    if not state.wanted:
        return (Prompt("name", "Name your cards", (subset,), submit="Name them"),)
    prompts = [Prompt("turn", "Turn a card", (cards_field(state, "turn"),), submit="Turn")]
    if state.may_rename:
        prompts.append(Prompt("name", "Name other cards", (subset,), (), "Name them", minor=True))
    several = cards_field(state, "turn-several")
    prompts.append(Prompt("turn-several", "Turn several", (several,), (), "Turn", minor=True))
    return prompts


def cards_field(state: State, action: str) -> Pieces:
    expected = DEALER_HAND - len(state.dealer) if state.topping_up else 1
    several = action == "turn-several"
    zone = Zone("turned", "Turned", None if several else expected, known=state.hand + state.dealer)
    hint = "In the order that they were turned; left to right for the camera." * several
    return Pieces("cards", "From the deck", "cards", (zone,), state.deck, hint=hint)
