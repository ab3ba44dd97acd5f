"""Where to read, and when: where a change has stopped, and all of it now and then."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from companion.vision.reading import Box
from companion.vision.tracking.frames import Frame
from companion.vision.tracking.geometry import area, union, widened
from companion.vision.tracking.motion import MotionDetector
from companion.vision.tracking.settings import SchedulerSettings
from companion.vision.tracking.thumbnail import Cells, Thumbnail, around, boxes_round, to_cells

_MARGIN = 40
"""Pixels beyond a region at which a recogniser looks too."""
_CALL = 30_000
"""Pixels that cost as much to read as one more call does."""


class Scheduler:
    def __init__(self, first: Frame, settings: SchedulerSettings) -> None:
        self._settings = settings
        self._read = first.thumbnail
        """Each cell as it was when last read."""
        self._clear = first.thumbnail
        """The same with no arm over it. What an arm uncovers is then not read again."""
        self._arms: Cells = first.thumbnail.no_cells()
        self.put_off: Cells = first.thumbnail.no_cells()
        self.unread: Cells = first.thumbnail.no_cells()
        """The cells that look different now."""
        self._unread_since = np.full(self.unread.shape, math.inf)
        self._stopped_since = math.inf
        self._overdue, self._refresh = settings.overdue[0], settings.refresh[0]
        self._free_at = self._refresh_at = -math.inf
        self._second_look: Cells = first.thumbnail.no_cells()
        self.waiting = True
        """Something has stopped changing, and has not been read."""

    def read_everything(self) -> None:
        self._refresh_at, self.waiting = -math.inf, True

    def update(self, frame: Frame, motion: MotionDetector, arms: Cells, *, patient: bool) -> None:
        """If it is `patient`, what is under or beside the `arms` waits for them to leave."""
        now, self._arms = frame.thumbnail, arms
        self.put_off = around(around(arms)) & (patient and not frame.slow)
        self._read, self._clear = (t.moved(frame.movement, now) for t in (self._read, self._clear))
        self.unread = to_cells(now.differs(self._read, motion.threshold, loosely=True))
        if self.unread.any():
            changed = to_cells(now.differs(self._clear, motion.threshold, loosely=True))
            self._read = self._read.patched(now, self.unread & ~changed)
            self.unread &= changed
        self._unread_since = np.where(
            self.unread, np.minimum(self._unread_since, frame.time), math.inf
        )

    def regions(
        self,
        frame: Frame,
        motion: MotionDetector,
        watched: Cells,
        wanted: Sequence[Box],
        busy: bool,
    ) -> list[Box]:
        """What to read in this frame. Tracks ask for the `wanted` boxes. `busy`: dice tumble."""
        settings, time = self._settings, frame.time
        due, overdue = self._due(frame, motion, watched)
        self._stopped_since = min(self._stopped_since, time) if due.any() else math.inf
        self.waiting = bool(due.any()) or self._refresh_at == -math.inf
        self._second_look &= ~motion.moving
        if busy and not frame.slow and time - self._stopped_since < settings.gather:
            return []
        if time < self._free_at and not frame.slow:
            return []
        calm = (
            not (busy or self._arms.any() or due.any()) or time > self._refresh_at + self._refresh
        )
        if time >= self._refresh_at and calm:
            self._refresh_at, boxes = time + self._refresh, boxes_round(watched, frame.size)
            self._refresh = min(2 * self._refresh, settings.refresh[1])
            return self._spend(frame, [union(*boxes)] if boxes else [], due)
        if overdue.any():
            self._overdue = min(2 * self._overdue, settings.overdue[1])
        boxes = boxes_round(around(due | overdue | self._second_look), frame.size)
        regions = _joined([*boxes, *wanted])
        if frame.camera_moving and len(regions) > 2:  # all of it seems to change, a little
            regions = [union(*regions, *boxes_round(watched, frame.size))]
        return self._spend(frame, regions, due)

    def note(self, frame: Frame, known: Sequence[Box], news: bool) -> None:
        """After a reading: the `known` pieces need no second search, and there may be `news`."""
        for box in known:
            frame.part(self._second_look, widened(box, 0.3 * (box[2] - box[0])))[:] = False
        if news:
            self._overdue = self._settings.overdue[0]

    def _due(self, frame: Frame, motion: MotionDetector, watched: Cells) -> tuple[Cells, Cells]:
        """The unread cells where the change has stopped, and those where it never does."""
        unread, now = self.unread & watched, frame.thumbnail
        if not unread.any():
            return unread, unread
        detailed = to_cells(now.has_detail(0.7 * motion.threshold))  # one frame's noise, not two
        if (bare := unread & ~around(detailed)).any():  # nothing to read there
            self._note_read(now, bare)
        unread &= detailed
        step, change = (cv2.blur(each, (3, 3)) for each in (motion.step, now.change(self._read)))
        stopped = frame.slow | (step < self._settings.stopped * change) | ~around(motion.moving)
        return unread & stopped & ~self.put_off, unread & (
            self._unread_since < frame.time - self._overdue
        )

    def _note_read(self, now: Thumbnail, cells: Cells) -> None:
        self._read = self._read.patched(now, cells)
        self._clear = self._clear.patched(now, cells & ~self._arms)

    def _spend(self, frame: Frame, regions: list[Box], due: Cells) -> list[Box]:
        self.waiting = False
        if regions:
            cells = frame.thumbnail.no_cells()
            for region in regions:  # the cells that lie mostly inside it
                frame.part(cells, widened(region, -0.5 * frame.size[0] / cells.shape[1]))[:] = True
            self._note_read(frame.thumbnail, cells)
            self._unread_since[cells], self._stopped_since = math.inf, math.inf
            self._second_look = due & ~self._arms  # a piece that one frame hides, the next may show
            self._free_at = frame.time + self._settings.whole_read * float(cells.mean()) ** 2
        return regions


def _joined(boxes: list[Box]) -> list[Box]:
    """The boxes, with any joined that are cheaper to read together."""

    def cost(box: Box) -> float:
        return _CALL + area(widened(box, _MARGIN))

    done: list[Box] = []
    while boxes:
        box = boxes.pop()
        near = [other for other in done if cost(union(box, other)) <= cost(box) + cost(other)]
        if near:
            done.remove(near[0])
            boxes.append(union(box, near[0]))
        else:
            done.append(box)
    return [union(*done)] if done and cost(union(*done)) <= sum(map(cost, done)) else done
