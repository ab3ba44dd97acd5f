"""A reading part-way through being shared out: which zone has what, and what is left."""

from collections.abc import Sequence

from companion.rules.engine.inputs import Pieces, Zone
from companion.table.recognition.clusters import Cluster, in_rows, reading_order
from companion.table.recognition.zones import CameraZone, Places
from companion.vision.reading import Piece, Reading


def full_count(zone: Zone) -> int | None:
    """How many pieces should lie in a zone, with those that the game knows already."""
    return None if zone.expected is None else zone.expected + len(zone.known)


class Sharing:
    def __init__(
        self, reading: Reading, field: Pieces, players: Sequence[str], places: Places
    ) -> None:
        self.size, self.zones, self.players = reading.size, field.zones, players
        self.places, self.cards = places, field.kind == "cards"
        self.rest = [p for p in reading.pieces if not self.inside(p, places.drawn("ignore"))]
        """The pieces that no drawn zone has taken."""
        self.given: dict[str, Cluster] = {}
        self.groups: list[Cluster] = []
        self.strays: list[Piece] = []
        """Unsure pieces that were set aside so that the groups would fit."""
        self.certain = True

    def inside(self, piece: Piece, drawn: Sequence[CameraZone]) -> bool:
        point = (piece.centre[0] / self.size[0], piece.centre[1] / self.size[1])
        return any(each.holds(point) for each in drawn)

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

    def give_boards(self, boards: Sequence[Zone], cards: Cluster) -> None:
        """Deal cards out in rows: several boards lie one above another, as a grid's rows do."""
        shapes = [_row_lengths(board, len(cards) // len(boards)) for board in boards]
        rows, neat = in_rows(cards, [length for shape in shapes for length in shape])
        for board, shape in zip(boards, shapes, strict=True):
            self.given[board.name] = tuple(card for row in rows[: len(shape)] for card in row)
            rows = rows[len(shape) :]
        self.certain &= neat


def _row_lengths(board: Zone, otherwise: int) -> list[int]:
    count = full_count(board) or otherwise
    width = board.columns or max(count, 1)
    return [width] * max(1, count // width)
