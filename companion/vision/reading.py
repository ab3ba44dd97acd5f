"""What a recogniser saw: the one type between any model and everything after it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias

from companion.pieces import KINDS as KINDS
from companion.pieces import Kind as Kind

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Image: TypeAlias = "NDArray[np.uint8]"
"""Height × width × 3, in OpenCV's BGR order."""

Point: TypeAlias = tuple[float, float]
Box: TypeAlias = tuple[float, float, float, float]
"""x1, y1, x2, y2 in the pixels of the frame."""

TOO_BLURRED = "This picture is too blurred to trust. Hold the camera still, and take another."


@dataclass(frozen=True, slots=True)
class Keypoint:
    """The part of a piece that was read: a card's corner index, or a die's top face.

    On a card `head` is the centre of the rank and `foot` the centre of the suit. On a die `foot`
    is the centre of the top face and `head` lies on its rim, towards the top of the numeral.
    """

    head: Point
    foot: Point

    @property
    def size(self) -> float:
        """Pixels from head to foot: about half an index's height, or half a face's width."""
        return abs(complex(*self.head) - complex(*self.foot))


@dataclass(frozen=True, slots=True)
class Piece:
    """One physical face-up card or die."""

    label: str
    confidence: float
    sure: bool
    box: Box
    alternatives: tuple[tuple[str, float], ...] = ()
    """Runner-up labels with their probabilities, likeliest first."""
    keypoints: tuple[Keypoint, ...] = ()
    """Where it was read, best first. A user's own detector gives none."""
    colour: tuple[int, int, int] | None = None
    """A die's body colour, as RGB."""
    hunger: bool = False
    """Whether a d10 or a V5 die has the table's Hunger colour."""
    face_axes: tuple[float, ...] = ()
    """How a die's top face lies in the frame, as a 2 × 2 matrix, so that it can be read again."""
    new_colour: bool = False
    """Its colour is not known to be Hunger's or a regular die's, so `hunger` is a guess."""

    @property
    def centre(self) -> Point:
        x1, y1, x2, y2 = self.box
        return (x1 + x2) / 2, (y1 + y2) / 2

    def to_json(self) -> dict[str, Any]:
        """The entry that `companion read --json` prints."""
        entry: dict[str, Any] = {
            "label": self.label,
            "confidence": round(self.confidence, 4),
            "sure": self.sure,
            "box": [round(edge) for edge in self.box],
            "alternatives": [
                {"label": label, "confidence": round(share, 4)}
                for label, share in self.alternatives
            ],
        }
        if self.hunger:
            entry["hunger"] = True
        return entry


@dataclass(frozen=True, slots=True)
class Reading:
    """Every piece of one kind in one frame."""

    kind: Kind
    pieces: tuple[Piece, ...]
    size: tuple[int, int]
    """The frame's width and height."""
    blurred: bool = field(default=False, kw_only=True)
    """The picture is too blurred to trust, and another is needed."""


class Recogniser(Protocol):
    """Reads one kind of piece. Safe to call from several threads."""

    @property
    def kind(self) -> Kind: ...

    def read(self, image: Image, region: Box | None = None) -> Reading:
        """Read the frame, or only the pieces with a keypoint in `region`, in frame coordinates."""
        ...


def confirms(recogniser: Recogniser, image: Image, pieces: Sequence[Piece]) -> bool:
    """Whether another frame surely shows these pieces again, read in place with no search.

    A recogniser offers this short cut with a `confirms` method. False means only "read it all".
    """
    short_cut = getattr(recogniser, "confirms", None)
    return short_cut is not None and bool(short_cut(image, pieces))
