"""Keeping zones and spots on the table while the camera is nudged, turned or resized."""

from msgspec import structs

from companion.table.recognition.zones import CameraZone, Places
from companion.vision.reading import Box, Image, Point
from companion.vision.tracking.anchor import Anchor
from companion.vision.tracking.geometry import Movement, Size, area

_IN_VIEW = 0.3
"""The share of a zone that must stay in the picture for its pieces to be seen."""


class ZoneFollower:
    def __init__(self, places: Places, picture: Image) -> None:
        """`places` are as they lie in `picture`."""
        self._places, self.anchor = places, Anchor(picture)

    def follow(self, image: Image) -> Places | None:
        """The places as they lie in this picture. None if that cannot be known."""
        movement = self.anchor.locate(image)
        if movement is None:
            return None
        return moved(self._places, movement, self.anchor.size, (image.shape[1], image.shape[0]))


def moved(places: Places, movement: Movement, before: Size, now: Size) -> Places | None:
    """None if a zone has left the picture. A spot that has is forgotten."""

    def point(at: Point) -> Point:
        x, y = movement.point((at[0] * before[0], at[1] * before[1]))
        return x / now[0], y / now[1]

    def box(zone: CameraZone) -> Box:
        (x1, y1, x2, y2), (width, height) = zone.box, before
        x1, y1, x2, y2 = movement.box((x1 * width, y1 * height, x2 * width, y2 * height))
        return x1 / now[0], y1 / now[1], x2 / now[0], y2 / now[1]

    if not movement and before == now:
        return places
    zones = []
    for zone in places.zones:
        whole = box(zone)
        x1, y1, x2, y2 = (round(min(1.0, max(0.0, edge)), 4) for edge in whole)
        if area((x1, y1, x2, y2)) >= _IN_VIEW * area(whole):
            zones.append(structs.replace(zone, box=(x1, y1, x2, y2)))
        elif zone.role != "ignore":
            return None
    spots = {name: point(spot) for name, spot in places.spots.items()}
    in_view = {name: spot for name, spot in spots.items() if 0 <= min(spot) <= max(spot) <= 1}
    return Places(tuple(zones), in_view)


def mirrored(places: Places) -> Places:
    zones = (
        structs.replace(zone, box=(1 - zone.box[2], zone.box[1], 1 - zone.box[0], zone.box[3]))
        for zone in places.zones
    )
    return Places(tuple(zones), {name: (1 - x, y) for name, (x, y) in places.spots.items()})


def differs(one: Places, other: Places, by: float) -> bool:
    """Whether any edge or spot lies more than a share of the picture from where it did."""
    first, second = (
        [
            *(edge for zone in places.zones for edge in zone.box),
            *(value for spot in places.spots.values() for value in spot),
        ]
        for places in (one, other)
    )
    return len(first) != len(second) or any(
        abs(a - b) > by for a, b in zip(first, second, strict=True)
    )
