"""One sweep: frames in, and the pieces that they add up to out."""

from collections import Counter, deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from companion.errors import UnreadableError
from companion.vision.images import encode_jpeg
from companion.vision.reading import Image, Piece, Reading, Recogniser
from companion.vision.tracking.sweep.geometry import Pose, depth
from companion.vision.tracking.sweep.locating import agreeing, by_layout, by_one_card, by_shake
from companion.vision.tracking.sweep.mosaic import mosaic
from companion.vision.tracking.sweep.motion import BlurGauge, Features, Small
from companion.vision.tracking.sweep.settings import SweepSettings
from companion.vision.tracking.sweep.tracks import Track, Tracks, View

_KEPT_QUALITY = 90


@dataclass(frozen=True, slots=True)
class Progress:
    """A sweep after one more frame."""

    marks: Reading
    """The pieces in that frame, each as all its looks have read it. Empty if it was blurred."""
    pieces: tuple[Piece, ...]
    """Everything counted so far. Their boxes are in no one picture."""
    blurred: bool
    moving: bool
    """A die has not come to rest."""
    steady: float
    """Seconds for which the camera has been held, and the pieces have stayed the same."""
    margin: float
    """Keypoint sizes from the picture's edge to the nearest piece; negative if one is outside."""


@dataclass(frozen=True, slots=True)
class Total:
    image: Image
    reading: Reading
    joined: bool
    """The camera never lost its place for good, so the picture shows how the pieces lie."""
    twins: tuple[str, ...]
    """Cards counted once that may be two: seen before the place was lost, and again after."""


class Sweep:
    """`copies` says how many of each card the deck holds; one, where it does not say."""

    def __init__(
        self,
        recogniser: Recogniser,
        copies: Mapping[str, int] | None = None,
        settings: SweepSettings | None = None,
    ) -> None:
        self._recogniser, self._copies = recogniser, copies or {}
        self._settings = settings or SweepSettings()
        self._dice = recogniser.kind != "cards"
        self._blur, self._tracks = BlurGauge(self._settings), Tracks(self._dice, self._settings)
        self._backdrops: deque[View] = deque(maxlen=self._settings.most_backdrops)
        self._features: Features | None = None
        self._pose, self._map, self._maps, self._path = Pose(), 0, 1, 0.0
        self._last: View | None = None
        self._blurred = False
        self._steady_since, self._labels = 0.0, Counter[str]()

    @property
    def kept_bytes(self) -> int:
        return sum(len(view.jpeg) for view in self._views())

    def add(self, image: Image, time: float) -> Progress:
        """Take in the frame of this time, in seconds."""
        settings, size = self._settings, (image.shape[1], image.shape[0])
        if self.kept_bytes > settings.most_bytes:
            raise UnreadableError("That is as much as one sweep holds. Take it, or start again.")
        small = Small.of(image, settings.small_side)
        self._blurred = self._blur.is_blurred(small)
        pieces = () if self._blurred else self._recogniser.read(image).pieces
        features = Features.of(small, [piece.box for piece in pieces if self._dice])
        step = features.onto(self._features, settings) if self._features else None
        if self._blurred:
            if step:  # otherwise the next sharp frame may still overlap the last
                self._pose, self._features = self._pose @ step, features
            return self._progress((), size, 0)
        self._features = features
        self._locate(step, pieces, size)
        before, view = self._last, self._keep(image, time)
        seen = self._tracks.update(pieces, view)

        labels = Counter(track.label for track in self._counted()[0])
        if labels != self._labels or not self._is_held(before, view):
            self._labels, self._steady_since = labels, time
        landed = [track.first_time for track in self._tracks.all if self._dice]
        marks = [
            replace(piece, label=track.label, sure=track.sure)
            for piece, track in zip(pieces, seen, strict=True)
        ]
        return self._progress(marks, size, time - max([self._steady_since, *landed]))

    def total(self) -> Total:
        """Everything counted, as one picture and its reading."""
        if self._last is None:
            raise UnreadableError("No picture has been read yet. Point the camera at the table.")
        tracks, twins = self._counted()
        image, pieces = mosaic(
            [(piece, t.best_view) for piece, t in zip(self._pieces(tracks), tracks, strict=True)],
            [*self._backdrops, self._last],
            self._settings.mosaic_side,
        )
        pieces.sort(key=lambda piece: piece.centre)
        reading = Reading(self._recogniser.kind, tuple(pieces), (image.shape[1], image.shape[0]))
        return Total(image, reading, len({track.map for track in tracks}) <= 1, twins)

    def _locate(self, step: Pose | None, pieces: Sequence[Piece], size: tuple[int, int]) -> None:
        """Find this frame on a map: by the picture's own `step`, and by the pieces in it."""
        settings, known = self._settings, self._places(self._map)
        pose = self._pose @ step if step else None
        if not self._dice:
            laid = by_layout(pieces, known, settings)
            best = agreeing(pose, pieces, known, settings) if pose else 0
            if laid and agreeing(laid, pieces, known, settings) > best:
                pose = laid
        elif not step:  # dice have no names to be known by, so those out of sight are given up
            self._tracks.all = [track for track in self._tracks.all if self._is_current(track)]
            shake = settings.shake * max(size) * abs(self._pose.turn)
            pose = by_shake(self._pose, pieces, known, shake) or self._pose
        if pose is None:
            self._map, self._maps = self._maps, self._maps + 1
        self._pose = pose or self._pose
        if not self._dice:
            self._join_maps(pieces)

    def _join_maps(self, pieces: Sequence[Piece]) -> None:
        """Make one map of this and any other that holds cards now in view."""
        single = [piece for piece in pieces if piece.sure and self._is_single(piece.label)]
        for number in sorted({track.map for track in self._tracks.all} - {self._map}):
            sure = [replace(t.place, label=t.label) for t in self._tracks.on(number) if t.sure]
            there = by_layout(pieces, self._places(number), self._settings)
            there = there or by_one_card(self._pose, single, sure, self._settings)
            if there is None:
                continue
            across = there @ self._pose.inverse
            for view in self._views():
                if view.map == self._map:
                    view.pose, view.map = across @ view.pose, number
            for track in self._tracks.on(self._map):
                track.place, track.map = across.move(track.place), number
            self._pose, self._map = there, number

    def _keep(self, image: Image, time: float) -> View:
        size, jpeg = (image.shape[1], image.shape[0]), encode_jpeg(image, quality=_KEPT_QUALITY)
        view = View(jpeg, size, time, self._path, self._pose, self._map)
        if self._last and self._last.map == view.map:
            view.path = self._path = self._path + abs(view.centre - self._last.centre)
        step = self._settings.backdrop_step * max(size) * abs(view.pose.turn)
        if all(v.map != view.map or abs(v.centre - view.centre) > step for v in self._backdrops):
            self._backdrops.append(view)
        self._last = view
        return view

    def _is_held(self, before: View | None, view: View) -> bool:
        if before is None or before.map != view.map:
            return False
        moved = abs(view.centre - before.centre) / abs(view.pose.turn) / max(view.size)
        return moved <= self._settings.steady_speed * (view.time - before.time)

    def _counted(self) -> tuple[list[Track], tuple[str, ...]]:
        """The tracks that count, and the labels that may have been counted too seldom.

        Place cannot tell apart namesakes on two maps, so the map with most of them stands.
        """
        tracks = [track for track in self._tracks.all if track.credible or self._is_current(track)]
        counted: list[Track] = []
        twins = []
        for label in dict.fromkeys(track.label for track in tracks):
            maps: dict[int, list[Track]] = {}
            for track in tracks:
                if track.label == label:
                    maps.setdefault(track.map, []).append(track)
            most = max(maps.values(), key=lambda some: (len(some), some[0].sure))
            counted += most
            if len(maps) > 1 and not self._is_single(label):
                twins.append(label)
        return counted, tuple(twins)

    def _pieces(self, tracks: Sequence[Track]) -> list[Piece]:
        """A card that lies in more places than the deck has copies is misread in one of them."""
        rivals = Counter(track.label for track in tracks if track.sure)

        def doubted(track: Track) -> bool:
            if self._dice:  # a frame may be blurred because the dice are moving
                return self._blurred and self._is_current(track)
            return rivals[track.label] > 1 and self._is_single(track.label)

        return [track.piece(doubted=doubted(track)) for track in tracks]

    def _progress(self, marks: Sequence[Piece], size: tuple[int, int], steady: float) -> Progress:
        tracks, back = self._counted()[0], self._pose.inverse
        depths = [depth(back.move(t.place), size) if t.map == self._map else -1 for t in tracks]
        return Progress(
            Reading(self._recogniser.kind, tuple(marks), size),
            tuple(self._pieces(tracks)),
            self._blurred,
            not all(track.at_rest for track in tracks),
            0 if any(track.misses and not track.sure for track in tracks) else steady,
            min(depths, default=0),
        )

    def _places(self, number: int) -> list[Piece]:
        return [replace(track.place, label=track.label) for track in self._tracks.on(number)]

    def _views(self) -> set[View]:
        last = [self._last] if self._last else []
        return {*self._backdrops, *last, *(track.best_view for track in self._tracks.all)}

    def _is_current(self, track: Track) -> bool:
        return self._last is not None and track.time == self._last.time

    def _is_single(self, label: str) -> bool:
        return label != "JOKER" and self._copies.get(label, 1) <= 1
