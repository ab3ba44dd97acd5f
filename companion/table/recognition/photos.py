"""Reading one picture on request: a phone's photo, or the camera's newest frame."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from msgspec import structs

from companion.errors import CompanionError
from companion.rules.engine.game import Seat
from companion.rules.engine.inputs import Pieces
from companion.table.recognition.camera_setup import CameraSetup
from companion.table.recognition.drafts import (
    Draft,
    Question,
    SoFar,
    make_draft,
    with_jokers_restored,
    without_overlap,
)
from companion.table.recognition.grouping import Assignment, assign
from companion.table.recognition.pictures import Pictures
from companion.table.recognition.recognisers import Recognisers
from companion.table.session.session import Session
from companion.vision.camera.advice import needs_another
from companion.vision.reading import TOO_BLURRED, Image, Reading

_QUEUE = 6
"""Photos that may wait to be read. More would only hold the server's threads."""


class BusyError(CompanionError):
    pass


class PhotoReader:
    def __init__(
        self, session: Session, setup: CameraSetup, recognisers: Recognisers, pictures: Pictures
    ) -> None:
        self._session, self._setup = session, setup
        self._recognisers, self._pictures = recognisers, pictures
        self._queue = threading.Semaphore(_QUEUE)
        self._reading = threading.Lock()
        self.drawn_table: Callable[[Pieces], Image] | None = None
        """Stands in for a camera in the demo."""

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Hold this to decode and read a photo: one large picture at a time bounds the memory."""
        if not self._queue.acquire(blocking=False):
            raise BusyError("Several photos are being read. Try again in a moment.")
        try:
            with self._reading:
                yield
        finally:
            self._queue.release()

    def snapshot(self, field: Pieces) -> Image:
        if self.drawn_table and self._setup.camera.status().state == "none":
            return self.drawn_table(field)
        return self._setup.camera.snapshot()

    def read(
        self,
        image: Image,
        field: Pieces,
        *,
        hidden_from: frozenset[Seat],
        owner: str = "",
        so_far: SoFar,
    ) -> Draft:
        """Read a phone's photo, or with no `owner` the camera's picture, for one field."""
        reading = self._recognisers.of(field.kind).read(image)
        picture = self._pictures.add(image, reading, hidden_from, owner)
        fresh, question = without_overlap(reading, field, so_far.labels)
        live = not owner and self._setup.camera.status().state == "live"
        placed = self._setup.places_in(image) is not None if live else not owner
        shared = self.arrange(fresh, so_far.narrow(field), placed)
        if so_far.labels and len(field.zones) > 1:  # part of a table does not show whose is what
            shared = replace(shared, certain=False)
        draft = make_draft(picture, field, shared)
        draft = with_jokers_restored(draft, picture, fresh, field, len(so_far.labels))
        if needs_another(image, reading):
            return structs.replace(draft, question=Question(TOO_BLURRED), blurred=True)
        return structs.replace(draft, question=question or draft.question)

    def arrange(self, reading: Reading, field: Pieces, from_camera: bool) -> Assignment:
        """Give pieces to zones. Drawn zones apply only to a picture from the table's camera."""
        match = self._session.match
        prompts = match.prompts(None) if match else []
        # A referee's zones are hands, not the players of whatever game is on the table.
        in_game = any(p.pieces and set(field.zones) <= set(p.pieces.zones) for p in prompts)
        players = match.record.players if match and in_game else ()
        return assign(reading, field, players, self._setup.places if from_camera else None)
