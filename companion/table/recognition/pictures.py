"""The last few pictures that were read. They live in memory only, and are never written down."""

import secrets
import threading
from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np

from companion.rules.engine.game import Seat, Seen
from companion.table.session.match import Match
from companion.vision.images import encode_jpeg
from companion.vision.reading import Image, Piece, Reading

_KEPT = 16
_KEPT_BYTES = 32_000_000
_PREVIEW_SIDE = 1400


@dataclass(frozen=True, slots=True)
class Picture:
    id: str
    reading: Reading
    jpeg: bytes
    """At full size, for learning from a correction."""
    preview: bytes
    hidden_from: frozenset[Seat]
    """The seats that were not allowed to watch when it was taken."""
    owner: str
    """The phone that took it, which has seen it anyway. Empty for the table's camera."""

    def is_open_to(self, match: Match | None, seat: Seat, phone_id: str = "") -> bool:
        """Whether this seat, or this phone, may see it while `match` is on the table."""
        if self.owner and self.owner == phone_id:
            return True
        return (match is None or match.may_watch(seat)) and seat not in self.hidden_from

    def image(self) -> Image:
        return np.asarray(cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR))


class Pictures:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._kept: dict[str, Picture] = {}

    def add(
        self, image: Image, reading: Reading, hidden_from: frozenset[Seat], owner: str = ""
    ) -> Picture:
        jpeg = preview = encode_jpeg(image, quality=90)
        if _PREVIEW_SIDE / max(image.shape[:2]) < 0.7:
            preview = encode_jpeg(image, _PREVIEW_SIDE, 82)
        picture = Picture(secrets.token_hex(6), reading, jpeg, preview, hidden_from, owner)
        with self._lock:
            self._kept[picture.id] = picture
            while len(self._kept) > 1 and (
                len(self._kept) > _KEPT
                or sum(len(kept.jpeg) for kept in self._kept.values()) > _KEPT_BYTES
            ):
                del self._kept[next(iter(self._kept))]
        return picture

    def get(self, picture_id: str) -> Picture | None:
        return self._kept.get(picture_id)

    def behind(self, pieces: Iterable[Seen]) -> list[Picture]:
        """The pictures, still kept, that these pieces were read from."""
        ids = dict.fromkeys(piece.source.partition(":")[0] for piece in pieces)
        return [picture for picture in map(self.get, ids) if picture]

    def find(self, source: str) -> tuple[Picture, Piece] | None:
        """The picture and the piece that a `Seen.source` names."""
        picture_id, _, index = source.partition(":")
        if picture := self.get(picture_id):
            for number, piece in enumerate(picture.reading.pieces):
                if str(number) == index:
                    return picture, piece
        return None
