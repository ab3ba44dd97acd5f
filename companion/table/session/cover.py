"""A game taken off the table leaves its secrets lying there, so the camera stays covered."""

from __future__ import annotations

import msgspec

from companion.table.storage.store import Store


class Cover(msgspec.Struct, frozen=True):
    """It lasts until its game is back on the table, or someone says that the cards are away."""

    game: int
    kind: str
    name: str
    performer: str = ""
    """The phone that runs it, if it is a trick."""

    @classmethod
    def load(cls, store: Store) -> Cover | None:
        kept = store.setting("cover")
        return msgspec.convert(kept, cls) if kept else None
