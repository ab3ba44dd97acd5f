"""Rectangles that people draw on the camera's picture, and where each player's pieces last lay."""

from typing import Literal

from msgspec import Struct, field

from companion.errors import UnreadableError
from companion.vision.reading import Box, Point

MOST_ZONES = 40
_SMALLEST = 0.02
_LONGEST_NAME = 200


class CameraZone(Struct, frozen=True, omit_defaults=True):
    role: Literal["player", "board", "tray", "ignore"]
    box: Box
    """In shares of the picture's width and height, so that it outlives a change of resolution."""
    player: str = ""
    """By name, because a player keeps their chair from game to game but not their seat number."""

    def holds(self, point: Point) -> bool:
        x1, y1, x2, y2 = self.box
        return x1 <= point[0] <= x2 and y1 <= point[1] <= y2

    @property
    def centre(self) -> Point:
        x1, y1, x2, y2 = self.box
        return (x1 + x2) / 2, (y1 + y2) / 2


class Places(Struct, frozen=True, omit_defaults=True):
    """What is known about one camera's view. A hand-held photo has none of it."""

    zones: tuple[CameraZone, ...] = field(default=(), name="areas")
    spots: dict[str, Point] = {}
    """For each player, the middle of the group of pieces that was last given to them."""

    def drawn(self, role: str, player: str = "") -> list[CameraZone]:
        return [zone for zone in self.zones if (zone.role, zone.player) == (role, player)]


def check_zones(zones: tuple[CameraZone, ...]) -> None:
    if len(zones) > MOST_ZONES:
        raise UnreadableError(f"A picture takes at most {MOST_ZONES} zones.")
    for zone in zones:
        x1, y1, x2, y2 = zone.box
        if not all(0 <= edge <= 1 for edge in zone.box):
            raise UnreadableError("A zone must lie inside the picture.")
        if min(x2 - x1, y2 - y1) < _SMALLEST:
            raise UnreadableError("That zone is too small to hold a card or a die.")
        if (zone.role == "player") != bool(zone.player.strip()):
            raise UnreadableError("A player's zone needs a name, and the other zones take none.")
        if len(zone.player) > _LONGEST_NAME:
            raise UnreadableError(f"A name takes at most {_LONGEST_NAME} characters.")
