"""What the watcher reports."""

from dataclasses import dataclass

from companion.vision.reading import Image, Kind, Piece, Reading


@dataclass(frozen=True, slots=True)
class Sighting:
    piece: Piece
    id: int
    """It keeps this until it is rolled again or leaves the table."""
    since: float
    """When it came to rest."""
    doubtful: bool
    """A die that may have been pushed here, or have lain here unwatched, rather than rolled."""


@dataclass(frozen=True, slots=True)
class Scene:
    """The table at rest."""

    time: float
    """When it came to rest, on the clock of the frames."""
    image: Image
    kind: Kind
    sightings: tuple[Sighting, ...]
    event: bool
    """Dice were rolled, or the cards are others than before. If not, only details differ."""

    @property
    def pieces(self) -> tuple[Piece, ...]:
        return tuple(sighting.piece for sighting in self.sightings)

    @property
    def reading(self) -> Reading:
        return Reading(self.kind, self.pieces, (self.image.shape[1], self.image.shape[0]))
