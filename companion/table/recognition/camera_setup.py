"""The choices about the table's camera that are kept from one evening to the next."""

import logging
import threading
from typing import Any

import msgspec
from msgspec import Struct, structs

from companion.table.notifier import Notifier
from companion.table.recognition.zones import CameraZone, Places, check_zones
from companion.table.storage.store import Store
from companion.vision.camera import Camera, CameraError
from companion.vision.reading import Point

_log = logging.getLogger(__name__)
_MOST_SPOTS = 60


class CameraSettings(Struct, frozen=True):
    """Stored under the key `live`. A field that is added later needs a default."""

    camera: str = "none"
    mirrored: bool = False
    always_confirm: bool = False
    places: Places = Places()


class CameraSetup:
    """Safe to use from any thread."""

    def __init__(self, store: Store, camera: Camera, notifier: Notifier) -> None:
        self._store, self._notifier, self.camera = store, notifier, camera
        self._saving = threading.RLock()
        try:
            self.settings = msgspec.convert(store.setting("live", {}), CameraSettings)
        except msgspec.ValidationError:
            self.settings = CameraSettings()
        camera.mirrored = self.settings.mirrored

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
        self.camera.use(text)
        source = self.camera.source
        # A video that began again at the next start would play its rolls into the resumed game.
        self._save(camera="none" if source.kind == "file" else source.address)

    def set_mirrored(self, mirrored: bool) -> None:
        self._save(mirrored=mirrored)
        self.camera.mirrored = mirrored

    def set_always_confirm(self, always: bool) -> None:
        self._save(always_confirm=always)

    def set_zones(self, zones: tuple[CameraZone, ...]) -> None:
        check_zones(zones)
        self._save(places=structs.replace(self.settings.places, zones=zones))

    def remember_spots(self, spots: dict[str, Point]) -> None:
        """Note where these players' pieces lay."""
        with self._saving:
            places = self.settings.places
            others = {name: spot for name, spot in places.spots.items() if name not in spots}
            recent = dict(list((others | spots).items())[-_MOST_SPOTS:])
            if recent != places.spots:
                self._save(places=structs.replace(places, spots=recent))

    def _save(self, **changes: Any) -> None:
        with self._saving:
            settings = structs.replace(self.settings, **changes)
            self._store.save_setting("live", settings)
            self.settings = settings
        self._notifier.notify()
