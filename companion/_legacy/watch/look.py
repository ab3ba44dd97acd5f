"""One settled frame, and how it compares with earlier ones."""

from dataclasses import dataclass, field

from companion._legacy.watch.absence import Change
from companion._legacy.watch.glance import Glance, Mask, within
from companion._legacy.watch.tracks import Track, spot_boxes
from companion.vision.reading import Box, Image, Piece


@dataclass(slots=True)
class Look:
    image: Image
    glance: Glance
    before: Glance | None
    """The look before, moved with the camera. None for the first."""
    time: float
    noise: float
    changed: Mask
    """Where the detail differs from `before`."""
    examined: list[Track]
    """The tracks near which something has moved."""
    unwatched: bool = False
    """The camera was off or looking elsewhere for some of the time since the look before."""
    quiet: bool = False
    """Nothing was seen that could have thrown a die."""
    unseen_rim: float = 0.0
    """How many pixels along the edges a nudge of the camera may have brought into view."""
    _changes: dict[int, Change] = field(default_factory=dict)

    @property
    def size(self) -> tuple[int, int]:
        return self.image.shape[1], self.image.shape[0]

    def since(self, earlier: Glance) -> Change:
        if id(earlier) not in self._changes:
            self._changes[id(earlier)] = Change(earlier, self.glance, self.size, self.noise)
        return self._changes[id(earlier)]

    def came_into_view(self, box: Box) -> bool:
        return min(*box[:2], self.size[0] - box[2], self.size[1] - box[3]) < self.unseen_rim

    def looked_the_same(self, die: Piece) -> bool:
        """Whether its top face was there already in the look before."""
        if self.before is None:
            return False
        return bool(within(self.since(self.before).mask, spot_boxes(die)[0], self.size).mean() < 50)

    def changed_share(self, box: Box) -> float:
        return float(within(self.changed, box, self.size).mean()) / 255
