"""The shapes of the requests that change a game."""

from typing import Annotated

import msgspec

from companion.rules.engine.game import Seen
from companion.rules.engine.inputs import Value

Key = Annotated[str, msgspec.Meta(min_length=1, max_length=64)] | None


class Change(msgspec.Struct, kw_only=True):
    revision: int
    key: Key = None


class Correction(Change, kw_only=True):
    pieces: dict[str, tuple[Seen, ...]] = {}
    confirmed: bool = False


class Answer(Correction, kw_only=True):
    action: Annotated[str, msgspec.Meta(max_length=64)]
    values: dict[str, Value] = {}
    stand_in: bool = False
    """Made for a player who has no phone, as a phone with no seat would."""
