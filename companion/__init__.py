"""Table Companion: a camera referee for games played with real cards and dice."""

from companion import _legacy

__version__ = "0.2.0"

_legacy.install()
