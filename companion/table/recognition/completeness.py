"""When a sweep may be taken with no tap, and what to tell its holder until then."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal, TypeAlias

from companion.rules.engine.inputs import Pieces
from companion.vision.tracking.sweep import Progress

Status: TypeAlias = Literal[
    "blurred", "empty", "moving", "short", "over", "open", "unsure", "holding", "complete"
]


@dataclass(frozen=True, slots=True)
class Patience:
    counted: float = 0.3
    """Seconds held steady with the count met: long enough that the camera is not passing by."""
    unsure: float = 2.5
    """Seconds, when a piece is unsure: time to move closer before it becomes a question."""
    uncounted: float = 1.5
    """Seconds, for a roll with no count: as long as it takes to frame a photo."""
    margin: float = 4.0
    """Keypoint sizes of clear table around such a roll: two dice, so it does not run on unseen."""


def wanted_count(field: Pieces) -> int | None:
    """How many new pieces fill every zone, if each has a count."""
    counts = [zone.expected for zone in field.zones]
    return None if None in counts or field.spread else sum(count or 0 for count in counts)


def new_count(progress: Progress, field: Pieces) -> int:
    """The pieces seen, less those that the game knows to be lying there."""
    known = Counter(label for zone in field.zones for label in zone.known)
    seen = Counter(
        f"hunger-{piece.label}" if piece.hunger and piece.label.isdigit() else piece.label
        for piece in progress.pieces
    )
    return (seen - known).total()


def status_of(
    progress: Progress, field: Pieces, wanted: int | None, patience: Patience | None = None
) -> Status:
    """Cards with no count are never complete: more may lie outside the picture."""
    patience, count = patience or Patience(), new_count(progress, field)
    sure = all(piece.sure for piece in progress.pieces)
    if progress.blurred:
        return "blurred"
    if not count:
        return "empty"
    if progress.moving:
        return "moving"
    if wanted is None:
        if field.kind == "cards" or len(field.zones) > 1 or progress.margin < patience.margin:
            return "open"
    elif count != wanted:
        return "short" if count < wanted else "over"
    wait = patience.counted if wanted is not None else patience.uncounted
    if progress.steady >= (wait if sure else patience.unsure):
        return "complete"
    return "holding" if sure else "unsure"
