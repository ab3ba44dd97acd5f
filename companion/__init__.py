"""Table Companion: a camera referee for games played with real cards and dice."""

from companion import _legacy

_legacy.install()
