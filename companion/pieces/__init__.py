"""Cards and dice as values, and their text forms."""

from companion.pieces.cards import (
    ACE,
    DECK,
    JACK,
    JOKER,
    KING,
    QUEEN,
    RANKS,
    Card,
    Suit,
    rank_name,
    rank_sign,
    show_cards,
    with_article,
)
from companion.pieces.dice import V5Face
from companion.pieces.kinds import CARD_LABELS, HUNGER_D10_LABELS, KINDS, LABELS, Kind, parse_kind
from companion.pieces.parsing import parse_card, parse_cards, parse_dice, parse_v5

__all__ = [
    "ACE",
    "CARD_LABELS",
    "DECK",
    "HUNGER_D10_LABELS",
    "JACK",
    "JOKER",
    "KINDS",
    "KING",
    "LABELS",
    "QUEEN",
    "RANKS",
    "Card",
    "Kind",
    "Suit",
    "V5Face",
    "parse_card",
    "parse_cards",
    "parse_dice",
    "parse_kind",
    "parse_v5",
    "rank_name",
    "rank_sign",
    "show_cards",
    "with_article",
]
