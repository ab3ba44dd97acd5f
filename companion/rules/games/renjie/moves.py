"""What naming cards and turning them do."""

from __future__ import annotations

from msgspec.structs import replace

from companion.errors import IllegalMoveError
from companion.pieces import Card, show_cards
from companion.rules.engine.display import Banner, Tone
from companion.rules.engine.doubt import Labels, settle
from companion.rules.engine.game import Move, Outcome
from companion.rules.games._hands import without
from companion.rules.games.renjie.prompts import cards_field
from companion.rules.games.renjie.state import State
from companion.rules.games.renjie.view import describe


def apply(state: State, move: Move) -> tuple[State, Outcome]:
    if move.action == "name":
        wanted = tuple(card for card in state.deck if card in move.picked("cards"))
        if not wanted:
            raise IllegalMoveError("Name at least one card that is still in the deck.")
        text = f"{state.name} names {describe(wanted, state.deck)}."
        return replace(state, wanted=wanted), Outcome(text)

    def dealt(read: Labels) -> State:
        if not read["turned"]:
            raise IllegalMoveError("Turn at least one card.")
        after = state
        for label in read["turned"]:
            after = _turn(after, Card(label))
        return after

    after = settle(cards_field(state, move.action), move, dealt, anything=True)
    return after, _dealt_outcome(state, after)


def _turn(state: State, card: Card) -> State:
    if card.is_joker:
        raise IllegalMoveError("Renjie poker is played without jokers.")
    if card not in state.deck:
        owner = state.name if card in state.hand else "the dealer"
        raise IllegalMoveError(f"The deck has one {card.sign}, and {owner} already holds it.")
    if state.over:
        raise IllegalMoveError(
            f"Turning stops when you hold five and the dealer eight, before the {card.sign}."
        )
    if state.topping_up:
        return replace(state, dealer=(*state.dealer, card))
    if not state.wanted:
        raise IllegalMoveError(f"No named card is left: name others before the {card.sign}.")
    if card not in state.wanted:
        return replace(state, dealer=(*state.dealer, card), may_rename=False)
    wanted = without(state.wanted, [card])
    return replace(state, hand=(*state.hand, card), wanted=wanted, may_rename=True)


def _dealt_outcome(before: State, after: State) -> Outcome:
    mine, dealers = after.hand[len(before.hand) :], after.dealer[len(before.dealer) :]
    lines = [
        f"{show_cards(cards)} to {owner}"
        for owner, cards in (("the dealer", dealers), (before.name, mine))
        if cards
    ]
    text = "; ".join(lines)
    if after.over:
        return Outcome(f"{text}.")
    tone: Tone = "good" if mine else "plain"
    renaming = after.may_rename and after.wanted and not after.topping_up
    detail = [*lines[:-1], *["You may name other cards now"] * bool(renaming)]
    return Outcome(f"{text}.", Banner(lines[-1], " ".join(f"{line}." for line in detail), tone))
