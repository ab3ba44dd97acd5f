"""The rules by which a group of pieces is given to a zone, from the surest to a guess."""

from collections import Counter
from itertools import combinations

from companion.rules.engine.inputs import Zone
from companion.table.recognition.clusters import Cluster, middle, place
from companion.table.recognition.grouping import settings
from companion.table.recognition.grouping.sharing import Sharing, full_count
from companion.table.recognition.zones import CameraZone
from companion.vision.reading import Piece


def give_all(sharing: Sharing, zone: Zone) -> None:
    """One zone takes everything, except dice that lie outside the tray or before a rival."""
    pieces = sharing.rest
    if not sharing.cards:
        me, trays = sharing.player(zone.seat), sharing.places.drawn("tray")
        own = [*trays, *sharing.places.drawn("player", me)]
        rivals = [a for a in sharing.places.zones if me and a.player in sharing.players]
        pieces = [
            die
            for die in pieces
            if sharing.inside(die, own) or not (trays or sharing.inside(die, rivals))
        ]
    if zone.columns:
        sharing.give_boards([zone], tuple(pieces))
    else:
        sharing.give(zone, tuple(pieces))


def by_drawn_zones(sharing: Sharing) -> None:
    """Each piece goes to the nearest drawn zone that holds it."""
    boards = [zone for zone in sharing.zones if zone.area == "board"]
    owners: dict[CameraZone, Zone] = {}
    for zone in reversed(sharing.zones):
        owners |= dict.fromkeys(
            sharing.places.drawn(zone.area or "player", _who(sharing, zone)), zone
        )
    caught: dict[Zone, list[Piece]] = {zone: [] for zone in owners.values()}
    for piece in list(sharing.rest):
        if holders := [each for each in owners if sharing.inside(piece, [each])]:
            nearest = min(holders, key=lambda a: abs(sharing.in_pixels(a.centre) - place(piece)))
            caught[owners[nearest]].append(piece)
            sharing.rest.remove(piece)
    for zone, pieces in caught.items():
        if zone in boards and pieces:
            sharing.give_boards(boards, tuple(pieces))
        elif pieces:
            sharing.give(zone, tuple(pieces))


def _who(sharing: Sharing, zone: Zone) -> str:
    return "" if zone.area else sharing.player(zone.seat)


def by_known_cards(sharing: Sharing) -> None:
    def shared(zone: Zone, group: Cluster) -> int:
        return (Counter(zone.known) & Counter(piece.label for piece in group)).total()

    for _ in sharing.zones:
        pairs = [(zone, group) for zone in sharing.waiting() for group in sharing.groups]
        pairs.sort(key=lambda pair: -shared(*pair))
        if not pairs or not shared(*pairs[0]):
            return
        zone, group = pairs[0]
        rivals = [shared(z, g) for z, g in pairs[1:] if z is zone or g is group]
        if max(rivals, default=0) == shared(zone, group):
            return  # both hands show the same cards
        sharing.give(zone, group)


def by_shape(sharing: Sharing) -> None:
    """The boards are the groups of the right size that lie nearest the middle of the table."""
    boards = [zone for zone in sharing.waiting() if zone.area == "board"]
    if not boards or not sharing.groups:
        return
    centre = sum(map(middle, [*sharing.groups, *sharing.given.values()]))
    centre /= len(sharing.groups) + len(sharing.given)
    counts = sorted(full_count(board) or 0 for board in boards)
    choices: list[tuple[Cluster, ...]] = [(g,) for g in sharing.groups if len(g) == sum(counts)]
    if len(boards) > 1:
        sized = [group for group in sharing.groups if len(group) in counts]
        sized.sort(key=lambda group: abs(middle(group) - centre))
        choices += [
            choice
            for choice in combinations(sized[: len(boards) + settings.SPARE_BOARDS], len(boards))
            if sorted(map(len, choice)) == counts
        ]

    def distance(choice: tuple[Cluster, ...]) -> float:
        return sum(abs(middle(group) - centre) for group in choice) / len(choice)

    if choices := sorted(choices, key=distance):
        nearest, *others = map(distance, choices)
        sharing.certain &= all(settings.CLEARLY_NEARER * nearest < other for other in others)
        sharing.give_boards(boards, tuple(card for group in choices[0] for card in group))
        sharing.groups = [group for group in sharing.groups if group not in choices[0]]


def _spot(sharing: Sharing, seat: int | None) -> complex | None:
    """Where a player's pieces usually lie."""
    name = sharing.player(seat)
    if drawn := sharing.places.drawn("player", name):
        return sharing.in_pixels(drawn[0].centre)
    return sharing.in_pixels(sharing.places.spots[name]) if name in sharing.places.spots else None


def by_spot(sharing: Sharing) -> None:
    spots = {z: spot for z in sharing.zones if (spot := _spot(sharing, z.seat)) is not None}
    for zone in sharing.waiting():
        if zone not in spots or not sharing.groups:
            continue
        group = min(sharing.groups, key=lambda group: abs(middle(group) - spots[zone]))
        away = abs(middle(group) - spots[zone])
        others = [abs(middle(group) - spot) for z, spot in spots.items() if z != zone]
        clearly = all(settings.CLEARLY_NEARER * away < other for other in others)
        if away < settings.SAME_SPOT * sharing.size[0] and clearly:
            sharing.give(
                zone, group, certain=not sharing.places.drawn("player", _who(sharing, zone))
            )


def by_neighbours(sharing: Sharing) -> None:
    """A shared card is the one that lies most nearly midway between its two players."""
    held = {
        z.seat: middle(sharing.given[z.name]) for z in sharing.zones if sharing.given.get(z.name)
    }
    for zone in sharing.waiting():
        ends = [held.get(seat, _spot(sharing, seat)) for seat in zone.between]
        known = [end for end in ends if end is not None]
        sized = [group for group in sharing.groups if len(group) == full_count(zone)]
        if len(known) == 2 and sized:
            away = {group: abs(middle(group) - sum(known) / 2) for group in sized}
            best, *others = sorted(sized, key=away.__getitem__)
            twins = sum(set(z.between) == set(zone.between) for z in sharing.waiting())
            rivals = others[twins - 1 :]  # two players share two cards, either way round
            clearly = all(settings.CLEARLY_BETWEEN * away[best] < away[rival] for rival in rivals)
            sharing.give(zone, best, certain=clearly)


def by_order(sharing: Sharing) -> None:
    """Zones that are nobody's, such as piles, take the groups from left to right."""
    zones = sharing.waiting()
    zones = [zone for zone in zones if zone.area != "board" or zone.expected]
    owned = any(sharing.player(zone.seat) or zone.area or zone.between for zone in zones)
    required = sum(not zone.optional for zone in zones)
    if not owned and required <= len(sharing.groups) <= len(zones):
        for zone, group in zip(
            zones, sorted(sharing.groups, key=lambda group: middle(group).real), strict=False
        ):
            sharing.give(zone, group)


def by_count(sharing: Sharing) -> None:
    """A guess: the only group of a size goes to the only zone that wants so many."""
    for zone in sharing.waiting():
        count = full_count(zone)
        sized = [group for group in sharing.groups if count in (None, len(group))]
        alone = all(full_count(z) not in (None, count) for z in sharing.waiting() if z != zone)
        if len(sized) == 1 and alone and (count is not None or len(sharing.waiting()) == 1):
            sharing.give(zone, sized[0], certain=False)
