"""What Draw and Renjie share: poker hands that grow on the table, and their outs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

from companion.pieces import DECK, Card
from companion.rules.engine.display import Face, Row, Tone
from companion.rules.engine.inputs import Toggle
from companion.rules.poker import best_hand

SHOW_OUTS = Toggle(
    "outs", "Show the outs", hint="Worked out only from cards that everyone has seen."
)
PUBLIC_CREDIT = "After the public “games and tricks” notes in paramt/notes."


def without(cards: Iterable[Card], gone: Iterable[Card]) -> tuple[Card, ...]:
    """The cards, less one copy for each that is gone."""
    return tuple((Counter(cards) - Counter(gone)).elements())


def hand_row(
    owner: str, cards: Sequence[Card], tone: Tone = "plain", note: str = "", seat: int | None = None
) -> Row:
    """The best five first, with what each joker stands for; the other cards fade."""
    hand = best_hand(cards)
    best = (
        Face(card, stands_for=played if card.is_joker else "")
        for card, played in zip(hand.cards, hand.plays, strict=True)
    )
    rest = (Face(card, "dim") for card in without(cards, hand.cards))
    return Row(f"{owner}: {hand.name}", (*best, *rest), note=note, tone=tone, seat=seat)


def outs(hand: Sequence[Card], rival: Sequence[Card], unseen: Iterable[Card]) -> tuple[Card, ...]:
    """The unseen cards that would each put `hand` ahead of `rival`, highest first."""
    to_beat = best_hand(rival)
    found = (card for card in unseen if best_hand((*hand, card)) > to_beat)
    return tuple(sorted(found, key=lambda card: -card.rank if card in DECK else -99))


def percent(chance: float) -> str:
    """Never rounds a doubt to a certainty."""
    return f"{chance:.0%}" if chance in (0, 1) else f"{min(max(chance, 0.01), 0.99):.0%}"
