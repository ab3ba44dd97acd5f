"""The kinds of piece, and the labels that each can have. The rules and the camera share them."""

from collections.abc import Mapping
from typing import Literal, TypeAlias, get_args

from companion.errors import UnreadableError
from companion.pieces.cards import DECK, Card
from companion.pieces.dice import V5Face
from companion.pieces.parsing import quote

Kind: TypeAlias = Literal["cards", "d6", "d10", "v5"]
KINDS: tuple[Kind, ...] = get_args(Kind)

LABELS: Mapping[Kind, tuple[str, ...]] = {
    "cards": tuple(map(str, Card)),
    "d6": tuple(map(str, range(1, 7))),
    "d10": tuple(map(str, range(1, 11))),
    "v5": tuple(map(str, V5Face)),
}
CARD_LABELS = tuple(map(str, DECK))
"""The 52 cards, without the joker."""
HUNGER_D10_LABELS = (*LABELS["d10"], *(f"hunger-{face}" for face in LABELS["d10"]))
"""Numbered d10s in two colours."""


def parse_kind(text: str) -> Kind:
    for kind in KINDS:
        if kind == text.strip().lower():
            return kind
    raise UnreadableError(
        f"The kind of piece must be one of {', '.join(KINDS)}, not {quote(text)}."
    )
