"""Where a tidy table would put the answer to a prompt: what the demo draws and grouping reads."""

import cmath
import math
from collections.abc import Mapping, Sequence

from companion.demo.drawing.table import FULL_HD, Placed, row, scatter
from companion.rules.engine.inputs import Pieces, Zone
from companion.table.recognition.zones import CameraZone

_CARD = 104
_FAN_STEP = 0.42 * _CARD
_DIE = 60


def lay_out(
    field: Pieces, labels: Mapping[str, Sequence[str]], seats: int, seed: int = 0
) -> list[Placed]:
    """Boards in the middle and players round the edge of a full HD table, known cards included."""
    lying = {zone.name: [*zone.known, *labels.get(zone.name, ())] for zone in field.zones}
    if len(field.zones) == 1 and not field.zones[0].columns:
        return scatter(field.kind, lying[field.zones[0].name], (0, 0, *FULL_HD), seed)
    for zone in field.zones:
        if zone.places and len(zone.places) == len(lying[zone.name]):
            lying[zone.name] = [
                card for _, card in sorted(zip(zone.places, lying[zone.name], strict=True))
            ]
    rows = [
        lying[zone.name][start : start + (zone.columns or 99)]
        for zone in field.zones
        if zone.area == "board"
        for start in range(0, len(lying[zone.name]), zone.columns or 99)
    ]
    placed = []
    for number, cards in enumerate(rows):
        y = FULL_HD[1] / 2 + (number - (len(rows) - 1) / 2) * 1.5 * _CARD
        placed += row(field.kind, cards, FULL_HD[0] / 2, y, _CARD)
    if field.spread:
        hands = (lying[zone.name] for zone in field.zones if not zone.area)
        return placed + _nameless([hand for hand in hands if hand], field.spread.shared)
    for zone in field.zones:
        if zone.area == "board":
            continue
        at, held = _middle(zone, field, seats), lying[zone.name]
        if field.kind != "cards":
            box = (at.real - 190, at.imag - 125, at.real + 190, at.imag + 125)
            placed += scatter(field.kind, held, box, seed + len(placed), _DIE)
        elif len(held) > 12:
            box = (at.real - 400, 0, at.real + 400, FULL_HD[1])
            placed += scatter("cards", held, box, seed, _CARD)
        else:
            placed += _fan(held, at)
    return placed


def _fan(cards: Sequence[str], at: complex) -> list[Placed]:
    left = at.real - _FAN_STEP * (len(cards) - 1) / 2
    return [Placed("cards", c, left + n * _FAN_STEP, at.imag, _CARD) for n, c in enumerate(cards)]


def _nameless(hands: Sequence[Sequence[str]], shared: bool) -> list[Placed]:
    """A hand with shared cards ends with the one before it and the one after."""
    placed = []
    for number, hand in enumerate(hands):
        placed += _fan(hand[:-2] if shared else hand, _round_the_table(number / len(hands)))
        placed += _fan(hand[-1:] if shared else (), _round_the_table((number + 0.5) / len(hands)))
    return placed


def player_zones(players: Sequence[str]) -> tuple[CameraZone, ...]:
    """Zones round the places where `lay_out` puts each player's pieces."""
    half = (0.17, 0.13) if len(players) <= 2 else (0.1, 0.12)
    zones = []
    for seat, name in enumerate(players):
        at = _round_the_table(seat / len(players))
        x, y = at.real / FULL_HD[0], at.imag / FULL_HD[1]
        box = (max(x - half[0], 0), max(y - half[1], 0), min(x + half[0], 1), min(y + half[1], 1))
        zones.append(CameraZone("player", box, name))
    return tuple(zones)


def _middle(zone: Zone, field: Pieces, seats: int) -> complex:
    if zone.seat is not None:
        return _round_the_table(zone.seat / seats)
    if zone.between:
        pair = [other for other in field.zones if set(other.between) == set(zone.between)]
        low, high = sorted(zone.between)
        first = pair.index(zone) if seats == 2 else low if high - low == 1 else high
        return _round_the_table((first + 0.5) / seats)
    others = [other for other in field.zones if other.area != "board"]
    return complex((others.index(zone) + 0.5) / len(others) * FULL_HD[0], FULL_HD[1] / 2)


def _round_the_table(share: float) -> complex:
    """Clockwise from the near edge."""
    way = cmath.rect(1, math.tau * (share + 0.25))
    return complex(FULL_HD[0] / 2 + 750 * way.real, FULL_HD[1] / 2 + 410 * way.imag)
