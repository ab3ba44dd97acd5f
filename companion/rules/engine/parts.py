"""A shared prompt answered in parts. A part is a Move that holds only some fields or zones."""

from collections.abc import Iterable

from msgspec import structs

from companion.errors import IllegalMoveError
from companion.rules.engine.doubt import settle
from companion.rules.engine.game import Move, check_pieces
from companion.rules.engine.inputs import Prompt, check_values


def names_in(move: Move) -> set[str]:
    """The fields and zones that it answers."""
    values = {name for name, value in move.values.items() if value is not None}
    return values | {name for name, pieces in move.pieces.items() if pieces}


def check_part(prompt: Prompt, part: Move, spoken_for: Iterable[int]) -> Move:
    """The part with its answers checked. Its sender may speak only for the seats given."""
    seats, names = set(spoken_for), names_in(part)
    if not names:
        raise IllegalMoveError("There is nothing to send yet.")
    if names - {each.name for each in prompt.parts if seats & set(each.seats)}:
        raise IllegalMoveError(
            "A phone sends only its own part, or that of a player with no phone."
        )
    values = check_values([field for field in prompt.fields if field.name in names], part.values)
    pieces = {}
    if field := prompt.pieces:
        field = structs.replace(field, zones=tuple(z for z in field.zones if z.name in names))
        sent = {name: held for name, held in part.pieces.items() if name in names}
        pieces = check_pieces(field, structs.replace(part, pieces=sent))
        for zone in field.zones:
            if zone.expected not in (None, count := len(pieces[zone.name])):
                raise IllegalMoveError(f"{zone.label} must send {zone.expected}, not {count}.")
        # Only its sender can see what an unsure piece is, so they are asked now.
        settle(field, structs.replace(part, pieces=pieces), dict, anything=True)
    return Move(part.action, part.seat, values, pieces)


def filled_in(prompt: Prompt, move: Move, parts: Iterable[Move]) -> Move:
    """The move, with what it leaves out taken from these parts. The last part wins."""
    values, pieces = dict(move.values), dict(move.pieces)
    wanted = {part.name for part in prompt.parts} - names_in(move)
    for part in parts:
        values |= {name: value for name, value in part.values.items() if name in wanted}
        pieces |= {name: held for name, held in part.pieces.items() if name in wanted}
    return structs.replace(move, values=values, pieces=pieces)


def is_whole(prompt: Prompt, move: Move) -> bool:
    return {part.name for part in prompt.parts} <= names_in(move)
