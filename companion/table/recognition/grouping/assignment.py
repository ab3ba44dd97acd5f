"""The steps of sharing out a reading, in order, and their result."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from companion.rules.engine.inputs import Pieces, Zone
from companion.table.recognition.clusters import Cluster, reading_order
from companion.table.recognition.grouping import groups, owners
from companion.table.recognition.grouping.sharing import Sharing
from companion.table.recognition.grouping.showdown import find_layout
from companion.table.recognition.zones import Places
from companion.vision.reading import Piece, Reading

_STEPS = (
    owners.by_drawn_zones,
    groups.form_groups,
    owners.by_known_cards,
    owners.by_shape,
    owners.by_spot,
    owners.by_neighbours,
    owners.by_order,
    owners.by_count,
    groups.place_strays,
)


@dataclass(frozen=True, slots=True)
class Assignment:
    by_zone: dict[str, Cluster]
    """Every zone's pieces in order, less those that the game knows already."""
    loose: tuple[Cluster, ...]
    """Groups that nobody has yet."""
    certain: bool
    """No group is loose, and none was given to its zone on a guess."""
    fits: bool = True
    """Of a spread: whether the cards make boards and hands at all."""
    kept: Cluster = ()
    """Those of the dice that were kept from the throw before."""


def assign(
    reading: Reading,
    field: Pieces,
    players: Sequence[str] = (),
    places: Places | None = None,
    old: Sequence[Piece] = (),
) -> Assignment:
    """Share out a reading. Give `places` only for the fixed camera's own pictures.

    Of two like pieces where the game knows one, the one in `old` is taken for it.
    """
    sharing = Sharing(reading, field, players, places or Places())
    if field.spread:
        return _spread(sharing.rest, field)
    if len(field.zones) == 1:
        owners.give_all(sharing, field.zones[0])
    else:
        for step in _STEPS:
            step(sharing)
    by_zone = {zone.name: _new(sharing.given.get(zone.name, ()), zone, old) for zone in field.zones}
    loose = tuple(map(reading_order, sharing.groups))
    return Assignment(by_zone, loose, sharing.certain and not loose)


def _spread(pieces: Sequence[Piece], field: Pieces) -> Assignment:
    layout = find_layout(pieces, field)
    groups = [*layout.boards, *layout.hands]
    names = [zone.name for zone in field.zones if zone.area != "tray"]
    by_zone = {zone.name: () for zone in field.zones} | dict(zip(names, groups, strict=False))
    loose = (*groups[len(names) :], *((card,) for card in layout.strays))
    return Assignment(by_zone, loose, layout.certain and not loose, layout.fits)


def _new(pieces: Cluster, zone: Zone, old: Sequence[Piece]) -> Cluster:
    if zone.area == "tray" and len(pieces) == zone.expected:
        return pieces  # only the rerolled dice are in the picture, whatever they show
    known = Counter(zone.known)
    fresh = []
    for piece in sorted(pieces, key=lambda piece: piece not in old):
        label = f"hunger-{piece.label}" if piece.hunger and piece.label.isdigit() else piece.label
        known[label] -= 1
        if known[label] < 0:
            fresh.append(piece)
    return tuple(piece for piece in pieces if piece in fresh)
