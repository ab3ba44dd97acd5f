"""A game's state as it is stored: JSON, with the version of its shape from the second on.

A state class that changes other than by a new field with a default raises its `VERSION`, and
gives a static method `upgraded(stored, version)` that turns an older one's dict into today's.
"""

from typing import Any, TypeVar

import msgspec

_T = TypeVar("_T")
_KEY = "_version"


def encode_state(state: object) -> str:
    if (version := getattr(state, "VERSION", 1)) > 1:
        state = {_KEY: version, **msgspec.to_builtins(state)}
    return msgspec.json.encode(state).decode()


def decode_state(text: str, state_type: type[_T]) -> _T:
    """Raises msgspec.DecodeError for a state that is damaged, or newer than this program."""
    stored: dict[str, Any] = msgspec.json.decode(text, type=dict)
    version, today = stored.pop(_KEY, 1), getattr(state_type, "VERSION", 1)
    if version not in range(1, today + 1):
        raise msgspec.DecodeError(f"This state has version {version}, and the newest is {today}.")
    if version < today:
        stored = state_type.upgraded(stored, version)  # type: ignore[attr-defined]
    return msgspec.convert(stored, state_type, str_keys=True)
