"""One table: its parts, built and joined together. It does nothing itself."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from companion.errors import CompanionError
from companion.rules.engine.game import Seat
from companion.table.auto_referee.proposals import Proposals
from companion.table.auto_referee.referee import AutoReferee
from companion.table.notifier import Notifier
from companion.table.outputs.overlay import Overlay
from companion.table.outputs.webhook import Webhook
from companion.table.recognition.camera_setup import CameraSetup
from companion.table.recognition.corrections import Corrections
from companion.table.recognition.filming import Filming
from companion.table.recognition.photos import PhotoReader
from companion.table.recognition.pictures import Pictures
from companion.table.recognition.pointing import Pointing
from companion.table.recognition.recognisers import Recognisers
from companion.table.recognition.teacher import Teacher
from companion.table.session.guests import Guests
from companion.table.session.session import Session
from companion.table.storage.store import Store
from companion.vision.camera import Camera
from companion.vision.reading import Kind, Recogniser


class Table:
    """Hand a caller the part that it needs, not the table."""

    def __init__(self, folder: Path, own: Mapping[Kind, Recogniser] | None = None) -> None:
        """`own` are recognisers with a user's weights, in place of the built-in ones."""
        self.store, self.notifier = Store(folder), Notifier()
        try:
            self.guests = Guests(self.store)
            self.session = Session(self.store, self.guests, self.notifier)
        except CompanionError:
            self.store.close()
            raise
        self.camera, self.pictures = Camera(), Pictures()
        self.camera_setup = CameraSetup(self.store, self.camera, self.notifier)
        self.filming = Filming(self.camera)
        self.teacher = Teacher(self.store, self.pictures, own)
        self.corrections = Corrections(self.store, self.pictures)
        self.recognisers = Recognisers(self.store, self.pictures, self.teacher.recogniser)
        self.photos = PhotoReader(self.session, self.camera_setup, self.recognisers, self.pictures)
        self.pointing = Pointing(self.session, self.recognisers, self.pictures, self.photos)
        self.proposals = Proposals(self.session, self.pictures, self.notifier)
        self.auto_referee = AutoReferee(
            self.session,
            self.camera_setup,
            self.recognisers,
            self.pictures,
            self.proposals,
            self.notifier,
        )
        self.overlay, self.webhook = Overlay(self.store), Webhook(self.store, self.session)
        self.extras: dict[str, Callable[[Seat], Any]] = {}
        """More for the pushed state, by key. They must not block."""
        self.store.shelf.listeners.append(lambda fault: self.notifier.notify())
        self.camera.on_change(self.notifier.notify)
        self.session.on_change(self.teacher.follow)
        self.session.on_change(self.corrections.follow)

    def close(self) -> None:
        self.webhook.close()
        self.auto_referee.close()
        self.camera.close()
        self.store.close()
