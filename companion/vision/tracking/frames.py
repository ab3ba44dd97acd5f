"""One frame, with what the first stages found out about it."""

from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

from companion.vision.reading import Box, Image
from companion.vision.tracking.geometry import Movement, Size
from companion.vision.tracking.thumbnail import Thumbnail, window

_STILL = Movement()


@dataclass(frozen=True, slots=True)
class Frame:
    time: float
    image: Image
    thumbnail: Thumbnail
    movement: Movement = _STILL
    """Of the camera, since the frame before."""
    pose: Movement = _STILL
    """All its movements so far, taken together."""
    camera_moving: bool = False
    """It has just moved, so places are known less exactly."""
    slow: bool = False
    """The frame before is so long ago that a piece may come and go in one frame."""

    @property
    def size(self) -> Size:
        return self.image.shape[1], self.image.shape[0]

    @property
    def whole(self) -> Box:
        return 0, 0, *self.size

    def to(self, other: "Frame") -> Movement:
        """From places in this frame to the same places of the table in another."""
        return Movement() if self.pose == other.pose else self.pose.inverse().then(other.pose)

    def part(self, small: NDArray[Any], box: Box) -> NDArray[Any]:
        """A view of what `box` covers in a scaled-down picture, such as a mask or cells."""
        return small[window(small.shape, box, self.size)]
