"""Following each piece from frame to frame, and seeing it come to rest."""

import math
from collections import deque
from collections.abc import Sequence

from companion.vision.reading import Box, Image, Piece
from companion.vision.tracking.frames import Frame
from companion.vision.tracking.geometry import Movement, distance, holds, spots, square, union
from companion.vision.tracking.patches import Patch
from companion.vision.tracking.settings import TrackerSettings
from companion.vision.tracking.thumbnail import Cells
from companion.vision.tracking.tracks import Track

_ROOM = 2.6
"""Sizes round a keypoint that a finder needs to see it."""
_CARD_DIAGONAL = 14
"""In sizes, at its longest."""
_DIE_GAP = 1.6
"""Sizes within which two dice cannot both lie."""
_LANDMARKS = 5
_UNLIKE = 0.6
"""The likeness under which a piece has surely been turned or changed."""


class Tracker:
    """A piece that moves leaves its track hidden, and starts another where it stops."""

    def __init__(self, settings: TrackerSettings) -> None:
        self.settings = settings
        self.tracks: list[Track] = []
        self.history: deque[Frame] = deque()
        self.slipped_at = -math.inf
        """When a piece that seemed to be settling last moved on."""

    def settling(self) -> list[Track]:
        return [track for track in self.tracks if not track.at_rest]

    def drop(self, *tracks: Track) -> None:
        self.tracks = [track for track in self.tracks if track not in tracks]

    def follow(self, frame: Frame, changed: Cells, moving: Cells) -> None:
        """Look for each piece where it was, by its own picture."""
        self.history.append(frame)
        while len(self.history) > 2 and frame.time - self.history[0].time > self.settings.history:
            self.history.popleft()
        for track in self.tracks:
            if frame.movement:
                track.carry(frame.movement)
            places = [square(at, 1.5 * size) for at, size in spots(track.piece)]
            stirred = any(frame.part(moving, place).any() for place in places)
            taken = not track.visible and any(
                other.visible and self.overlap(other, track) for other in self.tracks
            )
            if taken:  # a piece that has come to lie in its place may look much like it
                continue
            if frame.camera_moving or stirred or any(frame.part(changed, p).any() for p in places):
                self._find(track, frame, stirred)
            if track.visible:
                track.seen, track.last_place = frame.time, track.piece

    def drift(self, image: Image, time: float) -> Movement:
        """How the pieces have all shifted, unturned. On a plain cloth nothing else shows it."""
        settings = self.settings
        lately = [track for track in self.tracks if time - track.seen <= settings.history]
        marks = [track for track in lately if track.at_rest and track.visible]
        marks = (marks or lately * (len(lately) > 1))[-_LANDMARKS:]
        found = [track.find(image, settings.drift) for track in marks]
        shifts = [offset for likeness, offset in found if likeness >= settings.still_there]
        if not shifts or 2 * len(shifts) <= len(marks):
            return Movement()
        shift, size = sum(shifts) / len(shifts), marks[0].patches[0].size
        together = all(abs(each - shift) < settings.steady[1] * size for each in shifts)
        return Movement(1, shift if together and all(shifts) else 0)

    def has_lately_seen(self, time: float) -> bool:
        return any(t.at_rest and time - t.seen <= self.settings.history for t in self.tracks)

    def have_all_gone(self, image: Image) -> bool:
        lying = [track for track in self.tracks if track.at_rest and track.visible]
        return bool(lying) and all(track.find(image, 0.4)[0] < _UNLIKE for track in lying)

    def denies(self, movement: Movement, image: Image) -> bool:
        """Whether pieces at rest lie as they did, though this movement would have shifted them."""
        shifted = [
            track
            for track in self.tracks
            if track.at_rest
            and track.visible
            and all(
                abs(movement(p.at) - p.at) > self.settings.same_place * p.size
                for p in track.patches
            )
        ]
        return any(track.find(image, 0.1)[0] >= self.settings.unchanged for track in shifted)

    def wanted(self) -> list[Track]:
        """The tracks that another reading would help."""
        return [
            track
            for track in self.tracks
            if track.visible
            and (track.stale if track.at_rest else not track.is_decided(self.settings.looks))
        ]

    def region(self, track: Track) -> Box:
        """Where to read it. Only the recogniser can say whether two like corners are one card."""
        alike = [track, *self.twins(track)]
        boxes = [square(at, _ROOM * size) for each in alike for at, size in spots(each.piece)]
        return union(*boxes) if track.piece.keypoints else track.piece.box

    def overlap(self, one: Track, other: Track) -> bool:
        """Whether they are too close for both to be there. Indices lie closer than dice."""
        cards = one.piece.colour is None
        return distance(one.piece, other.piece) < (self.settings.same_place if cards else _DIE_GAP)

    def twins(self, card: Track) -> list[Track]:
        return [
            other
            for other in self.tracks
            if card.piece.colour is None
            and other is not card
            and other.visible
            and other.piece.label == card.piece.label
            and distance(other.piece, card.piece) < _CARD_DIAGONAL
        ]

    def update(self, frame: Frame, pieces: Sequence[Piece], regions: Sequence[Box]) -> bool:
        """Take in what was read in some regions of the newest frame. Says if any of it is new."""
        free, found = list(self.tracks), list[Track]()
        for piece in sorted(pieces, key=lambda piece: (-len(piece.keypoints), -piece.confidence)):
            if any(self._is_at(track.piece, piece) for track in found):
                continue  # regions may overlap
            here = [track for track in free if self._may_be(track, piece, frame)]
            here.sort(key=lambda t: (t.piece.label != piece.label, not t.at_rest, not t.visible))
            if here and self._take(here[0], piece, frame):
                free.remove(here[0])
                found.append(here[0])
                halves = [t for t in here[1:] if t.visible and t.piece.label == piece.label]
                self.drop(*halves)  # two corners that have turned out to be one card
                free = [track for track in free if track not in halves]
            else:
                for track in here:
                    track.visible = False
                found.append(self._start(piece, frame))
        for track in free:
            if any(holds(box, at) for box in regions for at, _ in spots(track.piece)):
                track.stale = False
                if track.at_rest and any(self.overlap(track, other) for other in found):
                    track.visible = False
                if not track.at_rest and track.visible:
                    track.vote(frame.time, None)
        return any(not track.at_rest for track in found)

    def confirm(self, frame: Frame, tracks: Sequence[Track]) -> None:
        """These were read again in place, surely and with the same labels."""
        for track in tracks:
            track.stale = track.interrupted = False
            if not track.at_rest:
                track.vote(frame.time, track.piece)

    def to_look_back_at(self) -> tuple[Frame, list[Track]] | None:
        """A frame that shows pieces which lay still and were taken before they were read enough."""
        owed = [
            track
            for track in self.settling()
            if not track.visible and self._has_lain(track) and not self._is_decided(track)
        ]
        for frame in reversed(self.history):
            shown = [track for track in owed if track.since <= frame.time <= track.seen]
            if unread := [track for track in shown if frame.time not in track.votes]:
                return frame, unread
        return None

    def vote_back(self, frame: Frame, tracks: Sequence[Track], pieces: Sequence[Piece]) -> None:
        moved = [frame.to(self.history[-1]).piece(piece) for piece in pieces]
        for track in tracks:
            track.vote(frame.time, next((p for p in moved if self._is_at(track.piece, p)), None))

    def settle(self) -> None:
        """Mark the pieces that have come to rest, and drop those that moved on before they did."""
        for track in self.settling():
            if self._has_lain(track) and self._is_decided(track):
                readings = [each for each in track.votes.values() if each]
                track.at_rest = len(readings) > 1 or readings[0].sure
                if not track.at_rest:  # one frame alone saw it, and doubted: that was noise
                    self.drop(track)
            elif not track.visible:
                self.drop(track)
                self.slipped_at = self.history[-1].time

    def was_in(self, track: Track, earlier: Frame) -> bool:
        """Whether it lay there already in an earlier frame."""
        movement = self.history[-1].to(earlier)
        likeness, _ = track.moved(movement).find(earlier.image, 1.0 if movement else 0.2)
        return likeness >= (self.settings.still_there if movement else self.settings.unchanged)

    def _has_lain(self, track: Track) -> bool:
        return track.seen - track.since >= self.settings.rest

    def _is_decided(self, track: Track) -> bool:
        """A slow camera cannot wait for every vote: the table would have moved on."""
        fewest, most = self.settings.looks
        return track.is_decided((fewest, fewest if self.history[-1].slow else most))

    def _find(self, track: Track, frame: Frame, stirred: bool) -> None:
        settings = self.settings
        steady = settings.steady[frame.camera_moving]
        likeness, offset = track.find(frame.image, 2 * steady)
        there = likeness >= settings.still_there
        if not track.at_rest:
            there &= abs(offset) <= steady * track.patches[0].size
            there |= track.visible and not (stirred or frame.camera_moving)
        elif not there and likeness > 0.3 and track.visible:
            there = track.find(frame.image, steady, blurred=True)[0] >= settings.still_there
        if there and frame.camera_moving and likeness >= settings.still_there:
            track.carry(Movement(1, offset))
        if there and track.at_rest and not (track.visible and frame.camera_moving):
            track.stale |= not track.visible or (stirred and likeness < settings.unchanged)
        track.interrupted |= not track.visible
        track.visible = there

    def _is_at(self, one: Piece, other: Piece) -> bool:
        return distance(one, other) < self.settings.same_place

    def _may_be(self, track: Track, piece: Piece, frame: Frame) -> bool:
        if not track.at_rest and not track.visible:
            return False
        reach = self.settings.same_place * (2 if frame.camera_moving and not track.visible else 1)
        was = track.last_place
        return distance(track.piece, piece) < reach or bool(
            was and was.label == piece.label and self._is_at(was, piece)
        )

    def _take(self, track: Track, piece: Piece, frame: Frame) -> bool:
        """Give a reading to the track at its place, unless it must be of another piece."""
        if not track.at_rest:
            fuller = len(piece.keypoints) > len(track.piece.keypoints)
            if fuller or (piece.label == track.piece.label and frame.camera_moving):
                track.place_at(piece, frame.image)
            track.vote(frame.time, piece)
            return True
        reach, watched = self.settings.same_place, track.visible and not track.interrupted
        likeness, _ = track.find(frame.image, reach)
        if piece.label == track.piece.label:
            track.turned |= likeness < _UNLIKE and not (track.visible or frame.camera_moving)
            if piece.sure or not track.piece.sure or not track.visible:
                track.place_at(piece, frame.image)  # a blurred look would be a poor one to keep
        elif watched and track.find(frame.image, reach, blurred=True)[0] > likeness:
            track.stale = False
            return True  # it is out of focus, and a blurred club reads as a diamond
        elif piece.sure and track.piece.sure:
            if likeness < self.settings.identical:
                return False
        elif not watched:
            if piece.sure or not frame.camera_moving:
                return False
            track.place_at(piece, frame.image)
        track.visible, track.stale, track.interrupted, track.seen = True, False, False, frame.time
        track.reread(piece)
        return True

    def _start(self, piece: Piece, frame: Frame) -> Track:
        track = Track(piece, Patch.all_of(piece, frame.image), frame.time, frame.time)
        track.vote(frame.time, piece)
        for earlier in list(self.history)[-2::-1]:  # it may have lain there for some frames
            steady = self.settings.steady[frame.camera_moving]
            then = track.moved(frame.to(earlier))
            likeness, offset = then.find(earlier.image, 2 * steady)
            if likeness < self.settings.still_there or abs(offset) > steady * then.patches[0].size:
                break
            track.since = earlier.time
        self.tracks.append(track)
        return track
