"""The choices about the table's camera that are kept from one evening to the next."""

import logging
import threading
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Struct, structs

from companion.table.notifier import Notifier
from companion.table.recognition import zone_following
from companion.table.recognition.zone_following import ZoneFollower
from companion.table.recognition.zones import CameraZone, Places, check_zones
from companion.table.storage.database import StorageError
from companion.table.storage.store import Store
from companion.vision.camera import Camera, CameraError
from companion.vision.reading import Image, Point
from companion.vision.tracking.anchor import same_shape

_log = logging.getLogger(__name__)
_MOST_SPOTS = 60
_TREMOR = 0.01
"""The share of the picture by which zones must move before they are saved and shown anew."""


class CameraSettings(Struct, frozen=True):
    """Stored under the key `live`. A field that is added later needs a default."""

    camera: str = "none"
    mirrored: bool = False
    always_confirm: bool = False
    places: Places = Places()
    picture_size: tuple[int, int] | None = None
    """Of the picture in which `places` were last found. No picture is ever stored."""
    zones_lost: bool = False
    """The camera has moved and the zones could not follow. They are unused until checked."""


class CameraSetup:
    """Safe to use from any thread."""

    def __init__(self, store: Store, camera: Camera, notifier: Notifier) -> None:
        self._store, self._notifier, self.camera = store, notifier, camera
        self._saving = threading.RLock()
        self._follower: ZoneFollower | None = None
        self._source = camera.source
        self.drawings = 0
        """How often zones have been drawn, as against moved with the camera."""
        try:
            self.settings = msgspec.convert(store.setting("live", {}), CameraSettings)
        except msgspec.ValidationError:
            self.settings = CameraSettings()
        camera.mirrored = self.settings.mirrored
        camera.on_change(self._remember_webcam)
        if self.settings.camera == "phone" and self.settings.picture_size:
            # A webcam stays on its stand overnight. A phone does not.
            self.settings = structs.replace(self.settings, **self._lost())

    @property
    def places(self) -> Places:
        """Those that can be relied on."""
        return Places() if self.settings.zones_lost else self.settings.places

    def open_camera(self, source: str | None = None) -> None:
        """Open `source`, or else the camera that was chosen last."""
        if source is not None:
            self.use_camera(source)
            return
        try:
            self.camera.use(self.settings.camera)
        except CameraError as error:
            _log.warning("The last camera cannot be used: %s", error)

    def use_camera(self, text: str) -> None:
        before = self.settings.camera
        self.camera.use(text)
        source = self.camera.source
        # A video that began again at the next start would play its rolls into the resumed game.
        address = "none" if source.kind == "file" else source.address
        with self._saving:
            unchecked = self._follower is None and self.settings.picture_size is not None
            moved = self._lost() if unchecked and address != before else {}
            self._save(camera=address, **moved)

    def set_mirrored(self, mirrored: bool) -> None:
        with self._saving:
            if mirrored != self.settings.mirrored:
                self._save(mirrored=mirrored, places=zone_following.mirrored(self.settings.places))
                self.camera.mirrored, self._follower = mirrored, None

    def set_always_confirm(self, always: bool) -> None:
        self._save(always_confirm=always)

    def set_zones(self, zones: tuple[CameraZone, ...]) -> None:
        """As they lie in the camera's picture now."""
        check_zones(zones)
        with self._saving:
            self._save(places=Places(zones, self.places.spots), picture_size=None, zones_lost=False)
            self._follower, self.drawings = None, self.drawings + 1
            if frame := self.camera.newest():
                self.places_in(frame.image)

    def remember_spots(self, spots: dict[str, Point], picture: Image) -> None:
        """Note where these players' pieces lay in a picture from the camera."""
        with self._saving:
            places = self.places_in(picture)
            if places is None and self.settings.places.zones:
                return
            places = places or Places()
            others = {name: spot for name, spot in places.spots.items() if name not in spots}
            places = Places(places.zones, dict(list((others | spots).items())[-_MOST_SPOTS:]))
            self._follower, self._source = ZoneFollower(places, picture), self.camera.source
            self._note(places=places, picture_size=self._follower.anchor.size)

    def places_in(self, image: Image) -> Places | None:
        """Find the zones and spots in a picture from the camera. None if they cannot be."""
        size = image.shape[1], image.shape[0]
        with self._saving:
            settings = self.settings
            if settings.places == Places():
                return settings.places
            if self._follower is None:
                if settings.zones_lost or not same_shape(settings.picture_size or size, size):
                    return None
                self._follower = ZoneFollower(settings.places, image)
            elif self.camera.source != self._source:
                self._follower.anchor.doubt()
            self._source = self.camera.source
            places = self._follower.follow(image)
            if places is not None and (
                (settings.zones_lost, settings.picture_size) != (False, size)
                or zone_following.differs(places, settings.places, _TREMOR)
            ):
                self._note(places=places, picture_size=size, zones_lost=False)
            return places

    def give_up_places(self) -> None:
        """They have not been found for a while. Zones wait to be checked, and spots are dropped."""
        with self._saving:
            if not self.settings.zones_lost:
                self._note(**self._lost())

    def _remember_webcam(self) -> None:
        """A number, which is also what version 0.1 stored, gives way to the webcam behind it."""
        source = self.camera.source
        if source.webcam and self.settings.camera.isdecimal():
            with self._saving:
                self._note(camera=source.address)

    def _lost(self) -> dict[str, Any]:
        if self.settings.places.zones:
            return {"zones_lost": True}
        self._follower = None
        return {"places": Places(), "picture_size": None}

    def _note(self, **changes: Any) -> None:
        """What the camera finds out holds, even if the disk is full."""
        self.settings = structs.replace(self.settings, **changes)
        with suppress(StorageError):
            self._store.save_setting("live", self.settings)
        self._notifier.notify()

    def _save(self, **changes: Any) -> None:
        with self._saving:
            settings = structs.replace(self.settings, **changes)
            self._store.save_setting("live", settings)
            self.settings = settings
        self._notifier.notify()
