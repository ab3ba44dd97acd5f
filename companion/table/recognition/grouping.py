"""Sharing the pieces of a reading among the zones that a game asks about.

The zones that were drawn on the camera's picture decide first. What lies outside them is grouped by
nearness, and a group goes to a zone by the cards already known there, by its shape, or by where
that player's pieces lay before. What is left is for a person to give away.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from companion.rules.engine.inputs import Pieces, Zone
from companion.table.recognition.clusters import (
    Cluster,
    cuts,
    in_rows,
    middle,
    place,
    reading_order,
)
from companion.table.recognition.zones import CameraZone, Places
from companion.vision.reading import Piece, Reading

_TOGETHER = {"cards": 1.9, "dice": 3.2}
"""Piece widths between centres within which two pieces look like one group. Dice scatter."""
_CLEAR_GAP = 1.2
"""The gaps between groups over the widest gap inside one. With less, the grouping is a guess."""
_WIDE_GAP = 2
"""Times `_TOGETHER`. A wider gap is no clearer, so one far group cannot decide the grouping."""
_SAME_SPOT = 0.2
"""A share of the picture's width. A group further from a player's usual spot is not theirs."""
_CLEARLY_NEARER = 2
"""A ratio of distances. A board or a player's group is given unasked only by this margin."""
_CLEARLY_BETWEEN = 1.5
"""The same for a shared card, which lies among many, and so gets a smaller margin."""
_SPARE_BOARDS = 3
"""Groups beyond the number of boards that are tried as boards. It bounds the search."""


@dataclass(frozen=True, slots=True)
class Assignment:
    by_zone: dict[str, Cluster]
    """Every zone's pieces in order, less those that the game knows already."""
    loose: tuple[Cluster, ...]
    """Groups that nobody has yet."""
    certain: bool
    """No group is loose, and none was given to its zone on a guess."""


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
    return _Sharing(reading, field, players, places or Places()).result(old)


def _full_count(zone: Zone) -> int | None:
    return None if zone.expected is None else zone.expected + len(zone.known)


class _Sharing:
    def __init__(
        self, reading: Reading, field: Pieces, players: Sequence[str], places: Places
    ) -> None:
        self.size, self.zones, self.players = reading.size, field.zones, players
        self.places, self.cards = places, field.kind == "cards"
        self.rest = [p for p in reading.pieces if not self.inside(p, places.drawn("ignore"))]
        self.given: dict[str, Cluster] = {}
        self.groups: list[Cluster] = []
        self.strays: list[Piece] = []
        self.certain = True

    def result(self, old: Sequence[Piece]) -> Assignment:
        if len(self.zones) == 1:
            self.give_all(self.zones[0])
        else:
            self.by_drawn_zones()
            self.form_groups()
            self.by_known_cards()
            self.by_shape()
            self.by_spot()
            self.by_neighbours()
            self.by_order()
            self.by_count()
            self.place_strays()
        by_zone = {zone.name: _new(self.given.get(zone.name, ()), zone, old) for zone in self.zones}
        loose = tuple(map(reading_order, self.groups))
        return Assignment(by_zone, loose, self.certain and not loose)

    def inside(self, piece: Piece, areas: Sequence[CameraZone]) -> bool:
        point = (piece.centre[0] / self.size[0], piece.centre[1] / self.size[1])
        return any(area.holds(point) for area in areas)

    def in_pixels(self, point: tuple[float, float]) -> complex:
        return complex(point[0] * self.size[0], point[1] * self.size[1])

    def player(self, seat: int | None) -> str:
        return self.players[seat] if seat is not None and seat < len(self.players) else ""

    def waiting(self) -> list[Zone]:
        return [zone for zone in self.zones if zone.name not in self.given]

    def give(self, zone: Zone, group: Cluster, *, certain: bool = True) -> None:
        self.given[zone.name] = reading_order(group)
        self.groups = [other for other in self.groups if other is not group]
        self.certain &= certain

    def give_all(self, zone: Zone) -> None:
        """One zone takes everything, except dice that lie outside the tray or before a rival."""
        pieces = self.rest
        if not self.cards:
            me, trays = self.player(zone.seat), self.places.drawn("tray")
            own = [*trays, *self.places.drawn("player", me)]
            rivals = [a for a in self.places.zones if me and a.player in self.players]
            pieces = [
                die
                for die in pieces
                if self.inside(die, own) or not (trays or self.inside(die, rivals))
            ]
        if zone.columns:
            self.give_boards([zone], tuple(pieces))
        else:
            self.give(zone, tuple(pieces))

    def give_boards(self, boards: Sequence[Zone], cards: Cluster) -> None:
        """Deal cards out in rows: several boards lie one above another, as a grid's rows do."""
        shapes = [_row_lengths(board, len(cards) // len(boards)) for board in boards]
        rows, neat = in_rows(cards, [length for shape in shapes for length in shape])
        for board, shape in zip(boards, shapes, strict=True):
            self.given[board.name] = tuple(card for row in rows[: len(shape)] for card in row)
            rows = rows[len(shape) :]
        self.certain &= neat

    def by_drawn_zones(self) -> None:
        """Each piece goes to the nearest drawn zone that holds it."""
        boards = [zone for zone in self.zones if zone.area == "board"]
        owners: dict[CameraZone, Zone] = {}
        for zone in reversed(self.zones):
            owners |= dict.fromkeys(self.places.drawn(zone.area or "player", self.who(zone)), zone)
        caught: dict[Zone, list[Piece]] = {zone: [] for zone in owners.values()}
        for piece in list(self.rest):
            if holders := [area for area in owners if self.inside(piece, [area])]:
                area = min(holders, key=lambda a: abs(self.in_pixels(a.centre) - place(piece)))
                caught[owners[area]].append(piece)
                self.rest.remove(piece)
        for zone, pieces in caught.items():
            if zone in boards and pieces:
                self.give_boards(boards, tuple(pieces))
            elif pieces:
                self.give(zone, tuple(pieces))

    def who(self, zone: Zone) -> str:
        return "" if zone.area else self.player(zone.seat)

    def form_groups(self) -> None:
        """Group what is left: in the way that fits the game's counts, or else as the eye would."""
        if not self.rest:
            return
        usual = _TOGETHER["cards" if self.cards else "dice"]

        def clearness(way: tuple[list[Cluster], float, float]) -> float:
            return min(way[2], _WIDE_GAP * usual) / max(way[1], 1.0)

        # An unsure piece may be no piece at all, so the sure ones alone get a second try.
        for pieces in (self.rest, [piece for piece in self.rest if piece.sure] or self.rest):
            if fitting := [way for way in cuts(pieces) if self.fits(way[0]) and clearness(way) > 1]:
                best = max(fitting, key=clearness)
                self.groups, self.strays = best[0], [p for p in self.rest if p not in pieces]
                self.certain &= clearness(best) >= _CLEAR_GAP
                return
        self.groups = next(groups for groups, _, between in cuts(self.rest) if between > usual)

    def place_strays(self) -> None:
        """Each unsure piece that was set aside goes last in the group nearest to it."""
        for stray in self.strays:
            placed = [piece for group in (*self.given.values(), *self.groups) for piece in group]
            near = min(placed, key=lambda piece: abs(place(piece) - place(stray)))
            self.groups = [(*group, stray) if near in group else group for group in self.groups]
            self.given = {
                z: (*held, stray) if near in held else held for z, held in self.given.items()
            }

    def fits(self, groups: list[Cluster]) -> bool:
        """Whether there is a group of the right size for each zone, and no group besides."""
        zones = self.waiting()
        boards = [zone for zone in zones if zone.area == "board"]
        sizes = Counter(map(len, groups))
        together = sum(_full_count(board) or 0 for board in boards)
        if len(boards) > 1 and sizes[together]:
            sizes[together] -= 1
            zones = [zone for zone in zones if zone not in boards]
        for zone in sorted(zones, key=lambda zone: (zone.expected is None, zone.optional)):
            count = _full_count(zone)
            size = next(iter(+sizes), 0) if count is None else count
            if sizes[size]:
                sizes[size] -= 1
            elif not zone.optional and count != 0:
                return False
        return not +sizes

    def by_known_cards(self) -> None:
        def shared(zone: Zone, group: Cluster) -> int:
            return (Counter(zone.known) & Counter(piece.label for piece in group)).total()

        for _ in self.zones:
            pairs = [(zone, group) for zone in self.waiting() for group in self.groups]
            pairs.sort(key=lambda pair: -shared(*pair))
            if not pairs or not shared(*pairs[0]):
                return
            zone, group = pairs[0]
            rivals = [shared(z, g) for z, g in pairs[1:] if z is zone or g is group]
            if max(rivals, default=0) == shared(zone, group):
                return  # both hands show the same cards
            self.give(zone, group)

    def by_shape(self) -> None:
        """The boards are the groups of the right size that lie nearest the middle of the table."""
        boards = [zone for zone in self.waiting() if zone.area == "board"]
        if not boards or not self.groups:
            return
        centre = sum(map(middle, [*self.groups, *self.given.values()]))
        centre /= len(self.groups) + len(self.given)
        counts = sorted(_full_count(board) or 0 for board in boards)
        choices: list[tuple[Cluster, ...]] = [(g,) for g in self.groups if len(g) == sum(counts)]
        if len(boards) > 1:
            sized = [group for group in self.groups if len(group) in counts]
            sized.sort(key=lambda group: abs(middle(group) - centre))
            choices += [
                choice
                for choice in combinations(sized[: len(boards) + _SPARE_BOARDS], len(boards))
                if sorted(map(len, choice)) == counts
            ]

        def distance(choice: tuple[Cluster, ...]) -> float:
            return sum(abs(middle(group) - centre) for group in choice) / len(choice)

        if choices := sorted(choices, key=distance):
            nearest, *others = map(distance, choices)
            self.certain &= all(_CLEARLY_NEARER * nearest < other for other in others)
            self.give_boards(boards, tuple(card for group in choices[0] for card in group))
            self.groups = [group for group in self.groups if group not in choices[0]]

    def spot(self, seat: int | None) -> complex | None:
        """Where a player's pieces usually lie."""
        name = self.player(seat)
        if areas := self.places.drawn("player", name):
            return self.in_pixels(areas[0].centre)
        return self.in_pixels(self.places.spots[name]) if name in self.places.spots else None

    def by_spot(self) -> None:
        spots = {z: spot for z in self.zones if (spot := self.spot(z.seat)) is not None}
        for zone in self.waiting():
            if zone not in spots or not self.groups:
                continue
            group = min(self.groups, key=lambda group: abs(middle(group) - spots[zone]))
            away = abs(middle(group) - spots[zone])
            others = [abs(middle(group) - spot) for z, spot in spots.items() if z != zone]
            clearly = all(_CLEARLY_NEARER * away < other for other in others)
            if away < _SAME_SPOT * self.size[0] and clearly:
                self.give(zone, group, certain=not self.places.drawn("player", self.who(zone)))

    def by_neighbours(self) -> None:
        """A shared card is the one that lies most nearly midway between its two players."""
        held = {z.seat: middle(self.given[z.name]) for z in self.zones if self.given.get(z.name)}
        for zone in self.waiting():
            ends = [held.get(seat, self.spot(seat)) for seat in zone.between]
            known = [end for end in ends if end is not None]
            sized = [group for group in self.groups if len(group) == _full_count(zone)]
            if len(known) == 2 and sized:
                away = {group: abs(middle(group) - sum(known) / 2) for group in sized}
                best, *others = sorted(sized, key=away.__getitem__)
                twins = sum(set(z.between) == set(zone.between) for z in self.waiting())
                rivals = others[twins - 1 :]  # two players share two cards, either way round
                clearly = all(_CLEARLY_BETWEEN * away[best] < away[rival] for rival in rivals)
                self.give(zone, best, certain=clearly)

    def by_order(self) -> None:
        """Zones that are nobody's, such as piles, take the groups from left to right."""
        zones = self.waiting()
        zones = [zone for zone in zones if zone.area != "board" or zone.expected]
        owned = any(self.player(zone.seat) or zone.area or zone.between for zone in zones)
        required = sum(not zone.optional for zone in zones)
        if not owned and required <= len(self.groups) <= len(zones):
            for zone, group in zip(
                zones, sorted(self.groups, key=lambda group: middle(group).real), strict=False
            ):
                self.give(zone, group)

    def by_count(self) -> None:
        """A guess: the only group of a size goes to the only zone that wants so many."""
        for zone in self.waiting():
            count = _full_count(zone)
            sized = [group for group in self.groups if count in (None, len(group))]
            alone = all(_full_count(z) not in (None, count) for z in self.waiting() if z != zone)
            if len(sized) == 1 and alone and (count is not None or len(self.waiting()) == 1):
                self.give(zone, sized[0], certain=False)


def _row_lengths(board: Zone, otherwise: int) -> list[int]:
    count = _full_count(board) or otherwise
    width = board.columns or max(count, 1)
    return [width] * max(1, count // width)


def _new(pieces: Cluster, zone: Zone, old: Sequence[Piece]) -> Cluster:
    known = Counter(zone.known)
    fresh = []
    for piece in sorted(pieces, key=lambda piece: piece not in old):
        label = f"hunger-{piece.label}" if piece.hunger and piece.label.isdigit() else piece.label
        known[label] -= 1
        if known[label] < 0:
            fresh.append(piece)
    return tuple(piece for piece in pieces if piece in fresh)
