"""Rule on a reading only when nothing unseen or unsure could change the verdict."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from itertools import combinations_with_replacement, islice, product
from typing import TypeAlias, TypeVar

from companion.errors import CompanionError
from companion.rules.engine.game import Move, Seen
from companion.rules.engine.inputs import Pieces, Zone

Verdict = TypeVar("Verdict")
Labels: TypeAlias = Mapping[str, tuple[str, ...]]
"""The labels in each zone, by zone name."""

_BUDGET = 400
"""The most other readings that are tried. With more than this, asking is quicker."""
_MOST_ANSWERS = 13
"""With more one-tap answers than this, a question offers only the piece's runner-ups."""
_SUITS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}


class Doubt(CompanionError):
    """One question for the table. The phone shows it over the pieces, and nothing has changed.

    People answer by fixing the pieces, or by sending them again as `Move.confirmed`.
    """

    def __init__(
        self,
        question: str,
        *,
        zone: str = "",
        piece: int | None = None,
        wanted: tuple[str, ...] = (),
    ) -> None:
        super().__init__(question)
        self.zone = zone
        self.piece = piece
        """The index in `zone` of the unsure piece that the question is about."""
        self.wanted = wanted
        """Labels that would change the verdict, offered as one-tap answers."""
        self.refusal = False
        """The pieces break a rule as they stand, so confirming them would not help."""


def spell(label: str) -> str:
    """A label as a question words it: K♠, joker, hunger skull."""
    if label[-1] in _SUITS:
        return label[:-1] + _SUITS[label[-1]]
    return label.lower().replace("-", " ")


def check_counts(field: Pieces, move: Move) -> None:
    """Ask when a zone does not hold the number expected, unless the table has confirmed it."""
    for zone in field.zones:
        if not move.confirmed and _shortfall(zone, move):
            raise Doubt(f"{_count(field, zone, move)}. Is that right?", zone=zone.name)


def settle(
    field: Pieces,
    move: Move,
    verdict: Callable[[Labels], Verdict],
    *,
    exact: bool = True,
    anything: bool = False,
) -> Verdict:
    """The verdict on the pieces, or Doubt if another reading of them would give a different one.

    `verdict` gives only what matters (who wins), for comparing with ==. It is tried with each
    unsure piece as its runner-ups, and may raise CompanionError for a reading that cannot be.
    With `exact`, any wrong count is a question. Otherwise unseen pieces are tried as every label
    on offer, and asked about only if they matter. With `anything`, an unsure piece is tried as
    every label on offer: runner-ups are only the likeliest, and a cocked die has no top face.
    """
    read = {zone.name: move.labels(zone.name) for zone in field.zones}
    if move.confirmed:
        return verdict(read)
    places = [
        (zone, index, _readings(field, piece, anything))
        for zone in field.zones
        for index, piece in enumerate(move.pieces.get(zone.name, ()))
        if not piece.sure
    ]
    short = [zone for zone in field.zones if _shortfall(zone, move) > 0]
    try:
        ruling = verdict(read)
    except CompanionError as error:
        if off := next((zone for zone in field.zones if _shortfall(zone, move)), None):
            doubt = Doubt(f"{_count(field, off, move)}.", zone=off.name)
        elif places:
            doubt = _ask_piece(field, move, *places[0][:2], places[0][2][1:])
        else:
            raise
        doubt.args, doubt.refusal = (f"{doubt} {error}",), True
        raise doubt from None
    if exact or any(_shortfall(zone, move) < 0 for zone in field.zones):
        check_counts(field, move)

    def differs(labels: Labels) -> bool:
        try:
            return verdict(labels) != ruling
        except CompanionError:
            return False

    for zone, index, labels in places:
        changing = [other for other in labels[1:] if differs(_swap(read, zone, index, other))]
        if changing:
            raise _ask_piece(field, move, zone, index, tuple(changing))
    for zone in short:
        wanted = tuple(
            label
            for label in dict.fromkeys(field.offered)
            if differs({**read, zone.name: (*read[zone.name], label)})
        )
        if wanted:
            question = f"{_count(field, zone, move)}; {_either(wanted)} would change the result."
            raise Doubt(question, zone=zone.name, wanted=wanted)
    if places or short:
        others = list(islice(_all_readings(field, move, read, places, short), _BUDGET + 1))
        if len(others) > _BUDGET or any(map(differs, others)):
            check_counts(field, move)
            raise _ask_piece(field, move, *places[0][:2], places[0][2][1:])
    return ruling


def _shortfall(zone: Zone, move: Move) -> int:
    seen = len(move.pieces.get(zone.name, ()))
    return 0 if zone.expected is None or (zone.optional and not seen) else zone.expected - seen


def _count(field: Pieces, zone: Zone, move: Move) -> str:
    seen = len(move.pieces.get(zone.name, ()))
    one, many = ("card", "cards") if field.kind == "cards" else ("die", "dice")
    where = f"{zone.label}: " if len(field.zones) > 1 else ""
    if _shortfall(zone, move) > 0:
        return f"{where}I see {seen} of {zone.expected} {one if zone.expected == 1 else many}"
    return f"{where}I see {seen} {one if seen == 1 else many} and expected {zone.expected}"


def _readings(field: Pieces, piece: Seen, anything: bool) -> tuple[str, ...]:
    """What an unsure piece may be, its own label first. With no runner-up, it may be anything."""
    others = field.offered if anything or not piece.alternatives else ()
    return tuple(dict.fromkeys((piece.label, *piece.alternatives, *others)))


def _swap(read: Labels, zone: Zone, index: int, label: str) -> Labels:
    held = read[zone.name]
    return {**read, zone.name: (*held[:index], label, *held[index + 1 :])}


def _all_readings(
    field: Pieces,
    move: Move,
    read: Labels,
    places: list[tuple[Zone, int, tuple[str, ...]]],
    short: list[Zone],
) -> Iterator[Labels]:
    distinct = tuple(dict.fromkeys(field.offered))
    fillings = [
        list(islice(combinations_with_replacement(distinct, _shortfall(zone, move)), _BUDGET + 1))
        for zone in short
    ]
    for chosen in product(*(labels for _, _, labels in places)):
        swapped = read
        for (zone, index, _), label in zip(places, chosen, strict=True):
            swapped = _swap(swapped, zone, index, label)
        for added in product(*fillings):
            grown = zip(short, added, strict=True)
            yield {**swapped, **{zone.name: swapped[zone.name] + more for zone, more in grown}}


def _either(labels: tuple[str, ...]) -> str:
    if len(labels) > 4:
        return f"{', '.join(map(spell, labels[:3]))} or {len(labels) - 3} others"
    return " or ".join(map(spell, labels))


def _ask_piece(field: Pieces, move: Move, zone: Zone, index: int, others: tuple[str, ...]) -> Doubt:
    piece = move.pieces[zone.name][index]
    label = piece.label
    if len(others) > _MOST_ANSWERS:
        others = tuple(other for other in others if other in piece.alternatives) or others
    where = f"{zone.label}: " if len(field.zones) > 1 else ""
    question = f"{where}I am not sure of the {spell(label)}."
    if others:
        question += f" It matters whether it is {_either(others)}."
    return Doubt(question, zone=zone.name, piece=index, wanted=others)
