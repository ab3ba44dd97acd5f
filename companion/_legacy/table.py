"""The parts of a table as version 0.1 grouped them, made from today's."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from msgspec import Struct

from companion.rules.engine.game import Move, Seat
from companion.table.notifier import Notifier
from companion.table.recognition.camera_setup import CameraSettings, CameraSetup
from companion.table.recognition.photos import PhotoReader
from companion.table.recognition.pictures import Picture, Pictures
from companion.table.recognition.recognisers import Recognisers
from companion.table.recognition.teacher import Teacher
from companion.table.recognition.zones import CameraZone, check_zones
from companion.table.session.guests import Guests
from companion.table.session.match import Match
from companion.table.session.session import Session
from companion.table.storage.store import Store
from companion.table.table import Table
from companion.vision.camera import Camera
from companion.vision.reading import Image, Kind, Point

_log = logging.getLogger(__name__)
_TABLE = "companion.table.table.Table"
_EYES = f"{_TABLE}.camera, .pictures, .teacher, .recognisers and .photos"
SUCCESSORS = {
    "Eyes": _EYES,
    "eyes": _EYES,
    "Live": f"{_TABLE}.auto_referee and .camera_setup",
    "on_move": f"{_TABLE}.session.on_change",
    "may_see": "companion.table.recognition.pictures.Picture.is_open_to",
    "Places": "companion.table.recognition.zones.Places",
    "check_areas": "companion.table.recognition.zones.check_zones",
}


def _forward(part: str, name: str) -> property:
    return property(
        lambda self: getattr(getattr(self._parts, part), name),
        lambda self, value: setattr(getattr(self._parts, part), name, value),
    )


@dataclass
class _Parts:
    camera: Camera
    pictures: Pictures
    teacher: Teacher
    recognisers: Recognisers
    photos: PhotoReader


class Eyes:
    def __init__(self, store: Store) -> None:
        camera, pictures, notifier = Camera(), Pictures(), Notifier()
        teacher = Teacher(store, pictures)
        recognisers = Recognisers(store, pictures, teacher.recogniser)
        session, setup = (
            Session(store, Guests(store), notifier),
            CameraSetup(store, camera, notifier),
        )
        photos = PhotoReader(session, setup, recognisers, pictures)
        self._parts: _Parts | Table = _Parts(camera, pictures, teacher, recognisers, photos)

    camera = property(lambda self: self._parts.camera)
    pictures = property(lambda self: self._parts.pictures)
    teacher = property(lambda self: self._parts.teacher)
    recogniser = _forward("recognisers", "load")
    reader = _forward("recognisers", "of")
    set_hunger_colour = _forward("recognisers", "set_hunger_colour")
    arrange = _forward("photos", "arrange")
    drawn_table = _forward("photos", "drawn_table")
    turn = _forward("photos", "turn")
    snapshot = _forward("photos", "snapshot")
    read = _forward("photos", "read")

    def learn_from(
        self, move: Move, match: Match | None = None, earlier: Move | None = None
    ) -> None:
        try:
            self._parts.teacher.learn_from(move, match, earlier)
        except Exception:  # the move is stored: its sender must not hear that it failed
            _log.exception("A correction could not be learned")


def eyes(table: Table) -> Eyes:
    view = Eyes.__new__(Eyes)
    view._parts = table
    return view


class Live:
    def __init__(self, table: Table) -> None:
        self._parts = table

    def start(self, camera: str | None = None) -> None:
        self._parts.camera_setup.open_camera(camera)
        self._parts.auto_referee.start()

    def close(self) -> None:
        self._parts.auto_referee.close()

    def use_camera(self, text: str) -> None:
        self._parts.camera_setup.use_camera(text)

    def set_mirrored(self, mirrored: bool) -> None:
        self._parts.camera_setup.set_mirrored(mirrored)

    def set_always_confirm(self, always: bool) -> None:
        self._parts.camera_setup.set_always_confirm(always)

    def set_areas(self, areas: tuple[CameraZone, ...]) -> None:
        self._parts.camera_setup.set_zones(areas)

    def feed(self, image: Image, time: float) -> None:
        self._parts.auto_referee.feed(image, time)

    @property
    def settings(self) -> CameraSettings:
        return self._parts.camera_setup.settings

    @property
    def kind(self) -> Kind | None:
        return self._parts.auto_referee.kind


def on_move(table: Table) -> Callable[[Callable[[], Any]], None]:
    return lambda listener: table.session.on_change(lambda change: listener())


def may_see(table: Table, picture: Picture, seat: Seat, phone_id: str = "") -> bool:
    return picture.is_open_to(table.session.match, seat, phone_id)


class Places(Struct, frozen=True, omit_defaults=True):
    areas: tuple[CameraZone, ...] = ()
    spots: dict[str, Point] = {}

    @property
    def zones(self) -> tuple[CameraZone, ...]:
        return self.areas

    def drawn(self, role: str, player: str = "") -> list[CameraZone]:
        return [area for area in self.areas if (area.role, area.player) == (role, player)]


def check_areas(areas: tuple[CameraZone, ...]) -> None:
    check_zones(areas)
