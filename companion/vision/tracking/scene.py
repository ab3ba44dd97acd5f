"""What the watcher reports."""

from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from companion.vision.reading import Image, Kind, Piece, Reading

Trouble: TypeAlias = Literal["", "moving", "hidden", "unread", "missed"]


@dataclass(frozen=True, slots=True)
class Sighting:
    piece: Piece
    id: int
    """It keeps this until it is rolled again or leaves the table."""
    since: float
    """When it came to rest."""
    doubtful: bool
    """A die that may not have been rolled here, or whose roll may not be whole."""


@dataclass(frozen=True, slots=True)
class Scene:
    """The table at rest."""

    time: float
    """When it came to rest, on the clock of the frames."""
    image: Image
    kind: Kind
    sightings: tuple[Sighting, ...]
    event: bool
    """Dice were thrown, or the cards are others than before. If not, only details differ."""
    trouble: Trouble = ""
    """Why a roll may not be whole: a die was still `moving`, may be `hidden` by a hand, or lay
    there `unread`. Or the throw was `missed`: it was seen, and no die was seen to rest."""

    @property
    def pieces(self) -> tuple[Piece, ...]:
        """What lies there. No die of a roll that may not be whole is sure."""
        return tuple(
            replace(seen.piece, sure=False) if self.trouble and seen.doubtful else seen.piece
            for seen in self.sightings
        )

    @property
    def gist(self) -> frozenset[object]:
        """What matters of it: a box that trembles by a few pixels does not."""
        return frozenset((s.id, s.piece.label, s.piece.sure, s.doubtful) for s in self.sightings)

    @property
    def reading(self) -> Reading:
        return Reading(self.kind, self.pieces, (self.image.shape[1], self.image.shape[0]))
