"""A hand that is shown: asking for its cards, and counting it with each combination marked."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.game import (
    CARD_LABELS,
    Block,
    Card,
    Group,
    Labels,
    Move,
    Pieces,
    Row,
    Zone,
    faces,
    settle,
)
from companion.rules.games.cribbage.counting import aloud, calls, check_cards, count, total


class Shown(NamedTuple):
    hand: tuple[Card, ...]
    starter: Card
    points: int
    words: str
    evidence: tuple[Block, ...]


def hand_field(
    label: str, seat: int | None = None, starter: Card | None = None, seen: Sequence[Card] = ()
) -> Pieces:
    """Once the starter is known, it and the hands that were `seen` may lie in the picture too."""
    if starter is None:
        zones = (Zone("hand", label, 4, seat), Zone("starter", "The starter", 1, area="board"))
        return Pieces("cards", label, "cards", zones, CARD_LABELS, hint="Lay the starter apart.")
    known = tuple(map(str, (starter, *seen)))
    left = tuple(card for card in CARD_LABELS if card not in known)
    return Pieces("cards", label, "cards", (Zone("hand", label, 4, seat, known=known),), left)


def count_shown(
    field: Pieces, move: Move, crib: bool, starter: Card | None = None, seen: Sequence[Card] = ()
) -> Shown:
    """Asks first if an unsure card could change the points, or is the starter of other hands."""

    def cards(read: Labels) -> tuple[tuple[Card, ...], Card]:
        hand = tuple(map(Card, read["hand"]))
        starters = (starter,) if starter else tuple(map(Card, read["starter"]))
        check_cards(hand, starters, seen)
        return hand, starters[0]

    def verdict(read: Labels) -> tuple[int, Card]:
        hand, cut = cards(read)
        return total(count(hand, cut, crib=crib)), cut

    settle(field, move, verdict, anything=True)
    hand, cut = cards({zone: move.labels(zone) for zone in move.pieces})
    found = count(hand, cut, crib=crib)
    whole = Row(field.label, faces(hand)), Row("Starter", faces([cut]))
    parts = tuple(
        Row(call.capitalize(), faces(each.cards, each.cards))
        for call, each in zip(calls(found), found, strict=True)
    )
    evidence = (Group("", parts), *whole) if parts else whole
    return Shown(hand, cut, total(found), aloud(found), evidence)
