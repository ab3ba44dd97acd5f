"""Table Companion: a camera referee for games played with real cards and dice.

    reading = companion.read("table.jpg")
    verdict = companion.judge_claim("bluff", "pair of kings", reading, dealt=6)

The public interface is the names here and in `companion.game`, as docs/python.md lists them. All
else is internal. Each is imported on first use, so typed cards are judged without loading OpenCV.
"""

from pkgutil import resolve_name
from typing import TYPE_CHECKING

from companion import _legacy

__version__ = "0.2.0"

__all__ = [
    "CameraError",
    "ClaimVerdict",
    "CompanionError",
    "Doubt",
    "HandsVerdict",
    "IllegalMoveError",
    "PhotoReading",
    "Piece",
    "Reading",
    "RollVerdict",
    "Scene",
    "ShowdownVerdict",
    "UnreadableError",
    "judge_claim",
    "judge_hands",
    "judge_showdown",
    "judge_v5",
    "read",
    "watch",
]

_HOMES = {
    "companion.api.claims": ("ClaimVerdict", "judge_claim"),
    "companion.api.hands": ("HandsVerdict", "judge_hands"),
    "companion.api.photos": ("PhotoReading", "read"),
    "companion.api.rolls": ("RollVerdict", "judge_v5"),
    "companion.api.showdowns": ("ShowdownVerdict", "judge_showdown"),
    "companion.api.video": ("Scene", "watch"),
    "companion.errors": ("CompanionError", "IllegalMoveError", "UnreadableError"),
    "companion.rules.engine.doubt": ("Doubt",),
    "companion.vision.camera": ("CameraError",),
    "companion.vision.reading": ("Piece", "Reading"),
}

if TYPE_CHECKING:
    from companion.api.claims import ClaimVerdict, judge_claim
    from companion.api.hands import HandsVerdict, judge_hands
    from companion.api.photos import PhotoReading, read
    from companion.api.rolls import RollVerdict, judge_v5
    from companion.api.showdowns import ShowdownVerdict, judge_showdown
    from companion.api.video import Scene, watch
    from companion.errors import CompanionError, IllegalMoveError, UnreadableError
    from companion.rules.engine.doubt import Doubt
    from companion.vision.camera import CameraError
    from companion.vision.reading import Piece, Reading
else:  # hidden from type checkers, which would otherwise accept any misspelt name

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                return resolve_name(f"{module}:{name}")
        raise AttributeError(f"module 'companion' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


_legacy.install()
