"""Point and read: the sweeps of the phones that are pointing, and their share of the computer."""

import secrets
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from msgspec import Struct, structs

from companion.rules.engine.doubt import spell
from companion.rules.engine.game import Seat
from companion.rules.engine.inputs import Pieces
from companion.table.recognition.completeness import Status, new_count, status_of, wanted_count
from companion.table.recognition.drafts import Draft, Question, label_for, make_draft, tag_place
from companion.table.recognition.photos import BusyError, PhotoReader
from companion.table.recognition.pictures import Pictures
from companion.table.recognition.recognisers import Recognisers
from companion.table.session.session import Session
from companion.table.storage.store import NotFoundError
from companion.vision.images import decode_frame
from companion.vision.tracking.sweep import Progress, Sweep

MOST_FRAME_BYTES = 3_000_000
MOST_FRAME_SIDE = 1920
MOST_SWEEPS = 8
_IDLE = 60.0
"""Seconds without a frame after which a sweep is dropped."""
_ACTIVE = 3.0
"""Seconds since its last frame within which a sweep counts as wanting the computer."""
_QUEUE = 4
"""Frames that may wait to be read. More would hold the threads that moves need."""
_DUTY = 0.7
"""The share of the time spent reading for all sweeps. The rest is for the camera and the game."""
_LONGEST_PAUSE = 1.5
"""Seconds."""


class Mark(Struct, frozen=True):
    """A piece to label on the live picture."""

    label: str
    sure: bool
    box: tuple[int, ...]
    tag: tuple[int, int]


class Counted(Struct, frozen=True):
    label: str
    sure: bool


class Feedback(Struct, frozen=True):
    """The answer to one frame."""

    status: Status
    size: tuple[int, int]
    marks: tuple[Mark, ...]
    pieces: tuple[Counted, ...]
    count: int
    """Of `pieces`, those that the game does not know already."""
    wanted: int | None
    pause: float
    """Seconds to wait before the next frame."""
    draft: Draft | None = None


@dataclass(slots=True)
class _Pointer:
    id: str
    field: Pieces
    wanted: int | None
    sweep: Sweep
    used: float
    hidden_from: frozenset[Seat] = frozenset()
    """Every seat that might not watch at any time during the sweep."""
    count: int = 0


class Pointing:
    """A phone has one sweep, which no other phone can reach. Safe to use from any thread."""

    def __init__(
        self, session: Session, recognisers: Recognisers, pictures: Pictures, photos: PhotoReader
    ) -> None:
        self._session, self._recognisers = session, recognisers
        self._pictures, self._photos = pictures, photos
        self._pointers: dict[str, _Pointer] = {}
        self._lock, self._reading = threading.Lock(), threading.Lock()
        self._queue = threading.Semaphore(_QUEUE)
        self.clock: Callable[[], float] = time.monotonic

    def start(self, phone: str, field: Pieces, count: int | None = None) -> str:
        """Begin this phone's sweep afresh. `count` stands in where the field gives none."""
        sweep = Sweep(self._recognisers.of(field.kind), Counter(field.offered))
        wanted = count if (own := wanted_count(field)) is None else own
        pointer = _Pointer(secrets.token_hex(6), field, wanted, sweep, self.clock())
        with self._lock:
            self._drop_idle()
            if len(self._pointers.keys() - {phone}) >= MOST_SWEEPS:
                raise BusyError(f"{MOST_SWEEPS} phones are pointing already. Take a photo.")
            self._pointers[phone] = pointer
        return pointer.id

    def look(self, phone: str, sweep_id: str, frame: bytes) -> Feedback:
        """Add a frame. The answer holds the draft once the sweep is steady and complete."""
        pointer = self._find(phone, sweep_id)
        arrived = pointer.used
        with self._turn():
            began = self.clock()
            image = decode_frame(frame, MOST_FRAME_SIDE)
            pointer.hidden_from |= self._session.blind_seats()
            progress = pointer.sweep.add(image, arrived)
            pointer.count = new_count(progress, pointer.field)
            feedback = _feedback(pointer, progress, self._pause(self.clock() - began))
            if feedback.status != "complete":
                return feedback
            return structs.replace(feedback, draft=self._draft(phone, pointer))

    def take(self, phone: str, sweep_id: str) -> Draft:
        """The sweep as it stands, complete or not."""
        pointer = self._find(phone, sweep_id)
        with self._turn():
            return self._draft(phone, pointer)

    def stop(self, phone: str, sweep_id: str) -> None:
        with self._lock:
            if (pointer := self._pointers.get(phone)) and pointer.id == sweep_id:
                del self._pointers[phone]

    def _find(self, phone: str, sweep_id: str) -> _Pointer:
        with self._lock:
            self._drop_idle()
            pointer = self._pointers.get(phone)
            if pointer is None or pointer.id != sweep_id:
                raise NotFoundError("That sweep has ended. Start again.")
            pointer.used = self.clock()
            return pointer

    def _drop_idle(self) -> None:
        oldest = self.clock() - _IDLE
        self._pointers = {phone: p for phone, p in self._pointers.items() if p.used > oldest}

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """One frame is read at a time, whatever the number of phones."""
        if not self._queue.acquire(blocking=False):
            raise BusyError("Several phones are pointing. Try again in a moment.")
        try:
            with self._reading:
                yield
        finally:
            self._queue.release()

    def _pause(self, took: float) -> float:
        with self._lock:
            active = sum(self.clock() - p.used < _ACTIVE for p in self._pointers.values())
        return round(min(_LONGEST_PAUSE, took * (max(1, active) / _DUTY - 1)), 3)

    def _draft(self, phone: str, pointer: _Pointer) -> Draft:
        field, total = pointer.field, pointer.sweep.total()
        picture = self._pictures.add(total.image, total.reading, pointer.hidden_from, phone)
        shared = self._photos.arrange(total.reading, field, from_camera=False)
        if not total.joined and (len(field.zones) > 1 or field.zones[0].columns):
            shared = replace(shared, certain=False)
        draft = make_draft(picture, field, shared)
        if not total.twins or pointer.count == pointer.wanted:
            return draft
        twin = total.twins[0]
        zone = next(
            (name for name, held in draft.zones.items() if any(s.label == twin for s in held)), ""
        )
        text = (
            f"I lost my place, and saw a {spell(twin)} before and after. "
            "I counted it once: add it if there are two."
        )
        return structs.replace(draft, question=Question(text, zone, None, total.twins))


def _feedback(pointer: _Pointer, progress: Progress, pause: float) -> Feedback:
    field = pointer.field
    marks = tuple(
        Mark(label_for(piece, field), piece.sure, tuple(map(round, piece.box)), tag_place(piece))
        for piece in progress.marks.pieces
    )
    pieces = tuple(Counted(label_for(piece, field), piece.sure) for piece in progress.pieces)
    status = status_of(progress, field, pointer.wanted)
    return Feedback(
        status, progress.marks.size, marks, pieces, pointer.count, pointer.wanted, pause
    )
