"""The signs that dice were thrown, so that a throw that is never read is not passed over."""

import math
from collections.abc import Sequence
from dataclasses import replace

from companion.vision.reading import Box
from companion.vision.tracking.foreground import Foreground
from companion.vision.tracking.frames import Frame
from companion.vision.tracking.geometry import holds, widened
from companion.vision.tracking.scene import Sighting
from companion.vision.tracking.tracks import Track


class Throw:
    """What has been seen since the last roll."""

    def __init__(self) -> None:
        self.began, self.last_sign, self._signs = math.inf, -math.inf, 0
        self.frame: Frame | None = None
        """The last frame that showed it."""
        self.glimpse: tuple[Sighting, ...] = ()
        """What a slow camera read of it in its one frame, when the dice may have been at rest."""

    @property
    def is_seen(self) -> bool:
        """One frame of a quick camera may be a glint or a fingertip."""
        return self._signs > 1

    def watch(
        self,
        frame: Frame,
        foreground: Foreground,
        settling: Sequence[Track],
        counted: Sequence[Track],
    ) -> None:
        """What shows where a `counted` die lies is that die, half hidden or shaken."""
        reach = 0.3 * foreground.die_width

        def is_elsewhere(box: Box) -> bool:
            middle = complex(box[0] + box[2], box[1] + box[3]) / 2
            return not any(holds(die.piece.box, middle) for die in counted)

        loose = [
            die
            for die in settling
            if die.since == frame.time
            and foreground.arm_share(widened(die.piece.box, reach)) < 0.3
            and is_elsewhere(die.piece.box)
        ]
        tumbling = any(blob.tumbling and is_elsewhere(blob.box) for blob in foreground.blobs)
        if not tumbling and not (loose and (frame.slow or any(die.piece.sure for die in loose))):
            return
        self._signs += 2 if frame.slow else 1
        self.began, self.last_sign, self.frame = min(self.began, frame.time), frame.time, frame
        if frame.slow:
            self.glimpse = tuple(
                Sighting(replace(die.piece, sure=False), die.id, frame.time, True)
                for die in settling
            )
