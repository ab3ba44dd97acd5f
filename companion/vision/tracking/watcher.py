"""The watcher: it passes each frame through the stages, and says when the table has changed."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from companion.vision.camera.video import video_frames
from companion.vision.reading import Box, Image, Piece, Recogniser, confirms
from companion.vision.tracking.deals import Deals
from companion.vision.tracking.foreground import Foreground
from companion.vision.tracking.frames import Frame
from companion.vision.tracking.geometry import Movement, spots, union
from companion.vision.tracking.motion import MotionDetector
from companion.vision.tracking.registration import register
from companion.vision.tracking.rolls import Report, Rolls
from companion.vision.tracking.scene import Scene
from companion.vision.tracking.scheduler import Scheduler
from companion.vision.tracking.settings import TrackingSettings
from companion.vision.tracking.stabiliser import camera_movement
from companion.vision.tracking.thumbnail import Cells, Thumbnail, around, to_cells, window
from companion.vision.tracking.tracker import Tracker


class Watcher:
    """Feed it every frame in order, from one thread."""

    def __init__(self, recogniser: Recogniser, settings: TrackingSettings | None = None) -> None:
        self.recogniser, self._settings = recogniser, settings or TrackingSettings()
        self.scene: Scene | None = None
        """The last scene that `feed` gave."""
        self.latest: Scene | None = None
        """The same, in the newest frame that shows it."""
        self.at_rest = False
        """Whether that scene still holds: no piece is on its way to rest."""
        self._tracker = Tracker(self._settings.tracker)
        self._cards = recogniser.kind == "cards"
        self._events = (
            Deals(self._tracker, self._settings.deals)
            if self._cards
            else Rolls(self._tracker, self._settings.rolls)
        )
        self._only: Sequence[Box] = ()
        self._never: Sequence[Box] = ()
        self._frame: Frame | None = None
        self._camera_moved_at = self._fed_at = -math.inf

    def confine(self, only: Sequence[Box] = (), never: Sequence[Box] = ()) -> None:
        """Heed motion `only` in some boxes and `never` in others, given as shares of the frame."""
        if (only, never) != (self._only, self._never):
            self._only, self._never = only, never
            if self._frame is not None:
                self._mark_watched(self._frame)
                if not self._frame.camera_moving:  # or it is only the boxes following the camera
                    self.look_again()

    def look_again(self, *, at_everything: bool = True) -> None:
        """Distrust what is known, as after a gap in the frames. Dice that are new are doubtful."""
        self._events.distrust()
        self.at_rest = False
        if at_everything and self._frame is not None:
            self._scheduler.read_everything()

    def feed(self, image: Image, time: float) -> Scene | None:
        """Take a frame. Gives a scene if the pieces at rest are not as they were."""
        slow, self._fed_at = time - self._fed_at > self._settings.scheduler.slow_camera, time
        if self._can_skip(image, time) or (thumbnail := Thumbnail.of(image)).is_black():
            return None
        self._frame = frame = self._place(image, thumbnail, time, slow=slow)
        motion, scheduler, tracker = self._motion, self._scheduler, self._tracker
        motion.update(frame, learn=not self._events.busy)
        arms = self._foreground.arm_cells | around(motion.reaching())
        # Cards stay where they are put. Dice do not, but an arm over old ones is gathering them.
        patient = self._cards or (not self._events.busy and tracker.has_lately_seen(time))
        scheduler.update(frame, motion, arms, patient=patient)
        tracker.follow(frame, scheduler.unread, motion.moving)
        self._read(frame, busy=not self._cards and any(b.moving for b in self._foreground.blobs))
        self._look_back()
        tracker.settle()
        fast = self._settings.stabiliser.fast * thumbnail.scale[0]
        if frame.movement.travel(frame.size) > fast and not frame.slow:
            self._foreground.reset(frame)
        else:
            known = [track.piece.box for track in tracker.tracks if track.visible]
            self._foreground.update(frame, motion, self._watched, known)
        return self._report(self._events.update(frame, self._foreground, unread=scheduler.waiting))

    def finish(self) -> Scene | None:
        """Say that no frame will follow. Gives the scene that was waiting for one, if any."""
        if self._frame is None:
            return None
        return self._report(
            self._events.update(self._frame, self._foreground, unread=False, last=True)
        )

    def _can_skip(self, image: Image, time: float) -> bool:
        last, pace = self._frame, self._settings.pace
        if last is None or image.shape != last.image.shape:
            return False
        heeded = self._motion.moved_at[self._watched & ~self._motion.restless]
        idle = (
            self.at_rest
            and last.time - heeded.max(initial=self._camera_moved_at) > pace.idle_after
            and not (self._tracker.settling() or self._scheduler.waiting)
        )
        return 0 <= time - last.time < (pace.idle if idle else pace.busy)

    def _place(self, image: Image, thumbnail: Thumbnail, time: float, *, slow: bool) -> Frame:
        """The frame, with how the camera has moved since the last."""
        last, settings = self._frame, self._settings
        if last is None:
            return self._begin(Frame(time, image, thumbnail))
        resized = thumbnail.frame_size != last.size
        movement = Movement() if resized else self._follow_camera(last, thumbnail)
        jumped = resized
        if not (movement or resized or self._motion.reaching().any()):
            changed = to_cells(thumbnail.differs(last.thumbnail, self._motion.threshold))
            if changed.any() or last.camera_moving:
                movement = self._tracker.drift(image, time)
                jumped = not movement and self._has_jumped(last.thumbnail, changed, image)
        if jumped:
            movement, agreement = register(last.thumbnail, thumbnail)
            jumped = resized or (agreement > 0 and bool(movement))
            if not agreement:
                movement = movement if resized else Movement()
                if resized:
                    self._events.distrust()
        if movement and not resized and self._tracker.denies(movement, image):
            movement, jumped = Movement(), False
        if movement:
            self._camera_moved_at = time
        gap = time - last.time
        moving = time - self._camera_moved_at <= max(gap, settings.stabiliser.moving_for)
        frame = Frame(time, image, thumbnail, movement, last.pose.then(movement), moving, slow)
        return self._begin(frame) if jumped else frame

    def _follow_camera(self, last: Frame, now: Thumbnail) -> Movement:
        motion, settings = self._motion, self._settings.stabiliser
        busy = around(motion.moved_at > last.time - settings.moving_for)
        if last.camera_moving or busy.mean() > self._settings.motion.new_view:
            busy = now.no_cells()
        if (arms := self._foreground.arm_cells).mean() < self._settings.motion.new_view:
            busy |= arms  # on a plain cloth, an arm that pauses has the only corners
        return camera_movement(last.thumbnail, now, motion.threshold, busy, settings)

    def _has_jumped(self, before: Thumbnail, changed: Cells, image: Image) -> bool:
        """Whether all the pieces, or nearly all the detail, have left their places at once."""
        threshold = self._motion.threshold
        if not changed.any() or self._foreground.arm_cells.any():
            return False
        if self._tracker.have_all_gone(image):
            return True
        detailed = to_cells(before.has_detail(threshold)) & ~around(self._motion.moving)
        return bool((changed & detailed).sum() > max(3, 0.6 * detailed.sum()))

    def _begin(self, frame: Frame) -> Frame:
        """Start the stages that compare pictures afresh. The tracks go on."""
        first, settings = replace(frame, movement=Movement()), self._settings
        self._motion = MotionDetector(first, settings.motion)
        self._scheduler = Scheduler(first, settings.scheduler)
        self._foreground = Foreground(first, settings.foreground, settings.motion.new_view)
        self._mark_watched(frame)
        for track in self._tracker.tracks:
            track.carry(frame.movement)
        return first

    def _mark_watched(self, frame: Frame) -> None:
        self._watched = cells = frame.thumbnail.no_cells() | (not self._only)
        for boxes, heeded in ((self._only, True), (self._never, False)):
            for box in boxes:
                cells[window(cells.shape, box, (1, 1))] = heeded

    def _read(self, frame: Frame, busy: bool) -> None:
        tracker, put_off = self._tracker, self._scheduler.put_off
        wanted = [
            track
            for track in tracker.wanted()
            if not (track.at_rest and frame.part(put_off, track.piece.box).any())
        ]
        plain = [t for t in wanted if t.piece.sure and t.piece.keypoints and not tracker.twins(t)]
        if plain and confirms(self.recogniser, frame.image, [track.piece for track in plain]):
            tracker.confirm(frame, plain)
            wanted = [track for track in wanted if track not in plain]
        boxes = [tracker.region(track) for track in wanted]
        if self._events.busy and not self._cards:
            boxes += [blob.box for blob in self._foreground.blobs if blob.apart and not blob.moving]
        regions = self._scheduler.regions(frame, self._motion, self._watched, boxes, busy)
        if regions and not self._cards:  # dice are read best together: they show how the table lies
            regions = [union(*regions, *map(tracker.region, tracker.settling()))]
        if regions:
            news = tracker.update(frame, self._pieces(frame, regions), regions)
            sure = [
                track.piece.box for track in tracker.tracks if track.visible and track.piece.sure
            ]
            self._scheduler.note(frame, sure, news)

    def _look_back(self) -> None:
        while owed := self._tracker.to_look_back_at():
            earlier, tracks = owed
            back = self._tracker.history[-1].to(earlier)
            region = back.box(union(*map(self._tracker.region, tracks)))
            self._tracker.vote_back(earlier, tracks, self._pieces(earlier, [region]))

    def _pieces(self, frame: Frame, regions: Iterable[Box]) -> list[Piece]:
        return [
            piece
            for region in regions
            for piece in self.recogniser.read(frame.image, region).pieces
            if any(frame.part(self._watched, (*_xy(at), *_xy(at))).any() for at, _ in spots(piece))
        ]

    def _report(self, report: Report | None) -> Scene | None:
        self.at_rest = report is not None
        if report is None:
            return None
        kind, image = self.recogniser.kind, report.frame.image
        self.latest = Scene(
            report.time, image, kind, report.sightings, report.event, report.trouble
        )
        if self.scene and not report.event and self.scene.gist == self.latest.gist:
            return None
        self.scene = self.latest
        return self.scene


def _xy(at: complex) -> tuple[float, float]:
    return at.real, at.imag


def watch_video(path: Path, recogniser: Recogniser) -> Iterator[Scene]:
    """The scene after each event in a video file, timed by the video's own clock."""
    watcher = Watcher(recogniser)
    scenes = (watcher.feed(image, time) for time, image in video_frames(path))
    yield from (scene for scene in scenes if scene and scene.event)
    if (scene := watcher.finish()) and scene.event:
        yield scene
