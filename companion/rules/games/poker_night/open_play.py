"""Between the buy-ins and the count: the button, the dealer's choice, and any showdown."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec.structs import replace

from companion.rules.engine.display import Key, Tap
from companion.rules.engine.game import Move, Outcome
from companion.rules.engine.inputs import Choice, Prompt, seat_options
from companion.rules.games.poker_night import amounts
from companion.rules.games.poker_night.prompts import variant_choice
from companion.rules.games.poker_night.spread import (
    read_spread,
    spread_fields,
    verdict_on,
)
from companion.rules.games.poker_night.state import State


def prompts(state: State) -> Iterator[Prompt]:
    variant, shown = state.variant(state.game), state.shown
    if not state.covered:
        yield Prompt("show", "Showdown or odds", spread_fields(variant), submit="Judge")
    if shown:
        yield from amounts.prompts(state.variant(shown.variant), shown)
    for key in keys(state):
        yield Prompt(key.tap.action, key.label, minor=key.tap.action != "turn-up", unlisted=True)
    confirm = "Are the cards put away? Everyone will see the camera again." * state.covered
    yield Prompt("game", "Change the game", (variant_choice(state),), minor=True, confirm=confirm)
    who = Choice("player", "Who has the button?", seat_options(state.players, state.dealt_in))
    yield Prompt("button", "Move the button", (who,), minor=True)


def keys(state: State) -> tuple[Key, ...]:
    turn_up = [Key("The cards are up", Tap("turn-up"))] * state.covered
    onward = "Next hand" + ": cover the camera" * state.turned_up
    return Key(onward, Tap("next-hand")), *turn_up


def apply(state: State, move: Move) -> tuple[State, Outcome]:
    match move.action:
        case "show":
            variant = state.variant(state.game)
            table = read_spread(variant, move)
            return replace(state, shown=table), verdict_on(variant, table)
        case "split" | "side-pots" if state.shown:
            return state, amounts.apply(state.variant(state.shown.variant), state.shown, move)
        case "turn-up":
            return replace(state, turned_up=True), Outcome("The cards are turned up")
    state = replace(state, shown=None, turned_up=False)
    if move.action == "game":
        name = state.dealable(move.text("variant")).name
        return replace(state, game=move.text("variant")), Outcome(f"The game is {name}")
    button = move.number("player") if move.action == "button" else state.after(state.button)
    return replace(state, button=button), Outcome(f"{state.players[button]} has the button")
