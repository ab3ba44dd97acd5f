"""What a draw and a fold do."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from companion.errors import IllegalMoveError
from companion.pieces import Card, show_cards
from companion.rules.engine.display import Banner
from companion.rules.engine.doubt import Labels, settle
from companion.rules.engine.game import Move, Outcome
from companion.rules.games._hands import hand_row, without
from companion.rules.games.draw.prompts import cards_field
from companion.rules.games.draw.state import Side, State


def apply(state: State, move: Move) -> tuple[State, Outcome]:
    if move.action == "fold":
        return _fold(state)
    field = cards_field(state)

    def played(read: Labels) -> dict[int, tuple[Card, ...]]:
        zones = zip(state.acting, field.zones, strict=True)
        return {seat: _checked(state, seat, read[zone.name]) for seat, zone in zones}

    sides, lines = list(state.sides), []
    for seat, cards in settle(field, move, played, anything=True).items():
        sides[seat], reshuffled = _after_draw(sides[seat], cards, state.looks_at(seat))
        line = f"{sides[seat].name} {'turns' if state.opening else 'draws'} {show_cards(cards)}"
        lines.append(line + (" and shuffles the side pile into a new deck." * reshuffled or "."))
    return replace(state, sides=tuple(sides)), Outcome(" ".join(lines))


def _checked(state: State, seat: int, labels: Sequence[str]) -> tuple[Card, ...]:
    side, cards, most = state.sides[seat], tuple(map(Card, labels)), state.may_play(seat)
    if not 1 <= len(cards) <= most:
        due = "one card" if most == 1 else f"1 to {most} cards"
        raise IllegalMoveError(f"{side.name} plays {due} in this draw, not {len(cards)}.")
    for card in without(cards, state.unseen(seat)):
        if not card.is_joker:
            raise IllegalMoveError(f"{side.name}'s deck has one {card.sign}, and it is played.")
        if state.variant == "classic":
            raise IllegalMoveError(f"{side.name}'s deck has two jokers, and both are played.")
        raise IllegalMoveError("The variants are played without jokers.")
    return cards


def _after_draw(side: Side, cards: tuple[Card, ...], looked: int) -> tuple[Side, bool]:
    """The side after playing `cards` out of those looked at, and whether its pile was shuffled."""
    deck, pile = side.deck - looked, side.pile
    reshuffled = deck < 0
    if reshuffled:
        deck, pile = deck + pile, 0
    pile += looked - len(cards)
    if pile and not deck:
        deck, pile, reshuffled = pile, 0, True
    return replace(side, deck=deck, pile=pile, hand=side.hand + cards), reshuffled


def _fold(state: State) -> tuple[State, Outcome]:
    folder = state.acting[0]
    sides = tuple(
        replace(
            side, hand=(), discards=side.discards + side.hand, points=side.points + (seat != folder)
        )
        for seat, side in enumerate(state.sides)
    )
    headline = f"A point to {sides[1 - folder].name}"
    score = ", ".join(f"{side.name} {side.points}" for side in sides)
    return replace(state, sides=sides), Outcome(
        f"{sides[folder].name} folds. {score}.",
        Banner(headline, f"{score}. Clear both hands away."),
        tuple(hand_row(side.name, side.hand, seat=at) for at, side in enumerate(state.sides)),
    )
