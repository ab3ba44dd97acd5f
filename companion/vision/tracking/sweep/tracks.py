"""Each physical piece of a sweep: where it lies, what it has been read as, and how surely."""

import cmath
import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.vision.reading import Piece
from companion.vision.tracking.sweep.geometry import Pose, depth, gap, is_whole, size_of
from companion.vision.tracking.sweep.settings import SweepSettings

_UNSURE = 0.6
"""The most confidence that a piece gets while its looks do not make it sure."""
_RUNNERS_UP = 3


@dataclass(eq=False, slots=True)
class View:
    """One frame that was read, and where it lies."""

    jpeg: bytes
    size: tuple[int, int]
    time: float
    path: float
    """How far the camera had travelled by then, in the map's units."""
    pose: Pose
    """From its pixels to the map."""
    map: int
    """Each time that the camera loses its place, a new map begins."""

    @property
    def centre(self) -> complex:
        return self.pose(complex(*self.size) / 2)


class Track:
    def __init__(self, piece: Piece, view: View, die: bool, settings: SweepSettings) -> None:
        self._die, self._settings = die, settings
        self._votes: dict[str, float] = {}
        self._sure_reads: deque[str] = deque(maxlen=settings.sure_looks)
        self.best, self.best_view = piece, view
        """Its clearest reading, in that frame's pixels."""
        self.place, self.map = view.pose.move(piece), view.map
        """Its latest reading, on the map."""
        self.looks = self.misses = 0
        self.first_time = self.time = view.time
        """When it came to lie where it does, and when it was last seen."""
        self.path = view.path
        self._zoom = abs(view.pose.turn)
        self.see(piece, view)

    @property
    def label(self) -> str:
        return max(self._votes, key=self._votes.__getitem__)

    @property
    def at_rest(self) -> bool:
        return not self._die or self.time - self.first_time >= self._settings.rest_seconds

    @property
    def sure(self) -> bool:
        settings, label = self._settings, self.label
        return (
            self._sure_reads.count(label) == settings.sure_looks
            and self._votes[label] >= settings.agreement * sum(self._votes.values())
            and self.misses < (1 if self._die else settings.doubt_misses)
            and self.at_rest
        )

    @property
    def credible(self) -> bool:
        """More than a glimpse of something unclear."""
        return self.looks > 1 or bool(self._sure_reads)

    def see(self, piece: Piece, view: View) -> None:
        place = view.pose.move(piece)
        if self._die and self.looks and self._has_moved(place):
            self._votes.clear()
            self._sure_reads.clear()
            self.looks, self.first_time, self.best, self.best_view = 0, view.time, piece, view
        self.place, self.time, self.path, self.misses = place, view.time, view.path, 0
        self._zoom = abs(view.pose.turn)
        cut = depth(piece, view.size) < self._settings.edge
        if cut and self.looks:
            return
        self.looks += 1
        self._votes = {name: self._settings.vote_decay * v for name, v in self._votes.items()}
        self._votes[piece.label] = self._votes.get(piece.label, 0) + piece.confidence**2
        if piece.sure and not cut:
            self._sure_reads.append(piece.label)
        if self._clearness(piece, view) >= self._clearness(self.best, self.best_view):
            self.best, self.best_view = piece, view

    def is_in(self, view: View) -> bool:
        """Whether this frame should have shown it."""
        near_enough = self._zoom / abs(view.pose.turn) > self._settings.too_far
        inside = depth(view.pose.inverse.move(self.place), view.size) > 2 * self._settings.edge
        return self.map == view.map and inside and (near_enough or self._die)

    def piece(self, *, doubted: bool = False) -> Piece:
        """What all its looks come to, in the pixels of `best_view`."""
        label, total = self.label, sum(self._votes.values()) or 1
        if self.sure and not doubted:
            return replace(self.best, label=label, sure=True)
        others = dict(self.best.alternatives) | {n: v / total for n, v in self._votes.items()}
        ranked = sorted((each for each in others.items() if each[0] != label), key=lambda e: -e[1])
        return replace(
            self.best,
            label=label,
            sure=False,
            confidence=min(self.best.confidence, _UNSURE),
            alternatives=tuple(ranked[:_RUNNERS_UP]) if self.at_rest else (),  # it may land on any
        )

    def _clearness(self, piece: Piece, view: View) -> tuple[bool, bool, bool]:
        return piece.label == self.label, piece.sure, is_whole(piece, view.size)

    def _has_moved(self, now: Piece) -> bool:
        before = self.place
        if gap(before, now) > self._settings.rest_shift:
            return True
        if before.label != now.label:
            return before.sure or now.sure
        if not (before.face_axes and now.face_axes):
            return False
        was, turned = (complex(*each.face_axes[::2]) for each in (before, now))
        # A square face looks the same after a quarter turn.
        return abs(cmath.phase((turned / was) ** 4)) / 4 > math.radians(self._settings.rest_turn)


class Tracks:
    def __init__(self, dice: bool, settings: SweepSettings) -> None:
        self._dice, self._settings = dice, settings
        self.all: list[Track] = []

    def on(self, number: int) -> list[Track]:
        return [track for track in self.all if track.map == number]

    def update(self, pieces: Sequence[Piece], view: View) -> list[Track]:
        """Take in one look. Gives the track of each of its pieces."""
        settings, here = self._settings, self.on(view.map)
        places = [view.pose.move(piece) for piece in pieces]
        found = self._match(places, here, view)
        for index, track in found.items():
            track.see(pieces[index], view)
        seen = [
            found.get(index) or Track(piece, view, self._dice, settings)
            for index, piece in enumerate(pieces)
        ]
        new = [track for track in seen if track not in here]
        gone = []
        for track in here:
            if track in seen:
                continue
            track.misses += track.is_in(view)
            patient = not self._dice and track.looks > 1
            covered = any(gap(track.place, place) < settings.same_place for place in places)
            rolled_on = self._dice and track.misses and (new or not track.at_rest)
            limit = settings.drop_misses if patient else settings.doubt_misses
            if covered or rolled_on or track.misses >= limit:
                gone.append(track)
        if self._dice and any(track.at_rest and track.misses for track in gone):
            gone = [track for track in self.all if track not in seen]  # the roll is being picked up
        kept = [track for track in (*self.all, *new) if track not in gone]
        self.all = sorted(kept, key=lambda track: -track.looks)[: settings.most_pieces]
        return seen

    def _match(self, places: list[Piece], here: list[Track], view: View) -> dict[int, Track]:
        """Pair by name and place, then by place alone, then by name within reach."""
        settings, pairs = self._settings, []
        reach = settings.die_reach if self._dice else settings.card_reach
        for track in here:
            drift = settings.drift * (view.path - track.path) / size_of(track.place)
            for index, place in enumerate(places):
                apart, named = gap(track.place, place), place.label == track.label
                if apart < (reach if self._dice else settings.same_place):
                    pairs.append((0 if named else 1, apart, index, track))
                elif named and apart < reach + drift:
                    pairs.append((2, apart, index, track))
        found: dict[int, Track] = {}
        for *_, index, track in sorted(pairs, key=lambda pair: pair[:2]):
            if index not in found and track not in found.values():
                found[index] = track
        return found
