"""Cards and dice as a judge is given them: typed, or as a camera read them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol, TypeAlias

from companion.errors import UnreadableError
from companion.pieces import LABELS, Card, Kind, parse_cards
from companion.rules.engine.game import MAX_PIECES, Seen
from companion.vision.reading import Piece


class HasPieces(Protocol):
    """A reading or a scene."""

    @property
    def pieces(self) -> tuple[Piece, ...]: ...


Given: TypeAlias = str | Iterable[str | int] | Iterable[Piece] | HasPieces
"""Text and labels are taken as true. A reading, a scene and their pieces may be wrong or short."""


def text_or_pieces(given: Given, name: str, *kinds: Kind) -> str | tuple[Piece, ...]:
    """`name` is what to call the argument in an error."""
    if isinstance(given, str):
        return given
    if (kind := getattr(given, "kind", kinds[0])) not in kinds:
        raise UnreadableError(f"{name} takes a reading of {' or '.join(kinds)}, not of {kind}.")
    listed = getattr(given, "pieces", given)
    items = tuple(listed) if isinstance(listed, Iterable) else (listed,)
    if len(items) > MAX_PIECES:
        raise UnreadableError(f"{name} takes at most {MAX_PIECES} cards or dice.")
    plain_list = listed is given and isinstance(given, Iterable) and not isinstance(given, bytes)
    if plain_list and all(isinstance(item, str | int) for item in items):
        return ", ".join(map(str, items))
    pieces = tuple(item for item in items if isinstance(item, Piece))
    if len(pieces) < len(items):
        raise UnreadableError(
            f"{name} takes text, a list of labels, a reading or a list of its pieces, "
            f"not this {type(given).__name__}."
        )
    for piece in pieces:
        if all(piece.label not in LABELS[kind] for kind in kinds):
            raise UnreadableError(f"{name} takes {' or '.join(kinds)}, not a {piece.label}.")
    return pieces


@dataclass(frozen=True, slots=True)
class Cards:
    seen: tuple[Seen, ...]
    pieces: tuple[Piece, ...] | None = None
    """None for cards that were typed."""

    @staticmethod
    def of(given: Given, name: str) -> Cards:
        found = text_or_pieces(given, name, "cards")
        if isinstance(found, str):
            return Cards(tuple(Seen(str(card)) for card in parse_cards(found)))
        return Cards(tuple(map(_seen, found)), found)

    @property
    def typed(self) -> bool:
        return self.pieces is None

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(Card(each.label) for each in self.seen)


def _seen(piece: Piece) -> Seen:
    return Seen(piece.label, bool(piece.sure), tuple(label for label, _ in piece.alternatives))


def several(given: Iterable[Given], name: str, each: str) -> list[Cards]:
    """A list of hands or boards."""
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        raise UnreadableError(f'{name} takes a list, such as ["AS AD", "KS KD"].')
    return [Cards.of(one, f"{each} {number}") for number, one in enumerate(given, 1)]


def check_number(value: object, name: str, least: int) -> None:
    if value is not None and (not hasattr(value, "__index__") or value.__index__() < least):
        raise UnreadableError(f"{name} takes a whole number from {least} up, not {value!r:.40}.")


def check_text(value: object, name: str) -> None:
    if not isinstance(value, str):
        raise UnreadableError(f"{name} takes text, not this {type(value).__name__}.")
