"""One piece at one place, and the readings that vote on what it is."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import count

from companion.vision.reading import Image, Piece
from companion.vision.tracking.geometry import Movement, distance
from companion.vision.tracking.patches import Patch
from companion.vision.tracking.scene import Sighting

_ids = count(1)


@dataclass(eq=False, slots=True)
class Track:
    piece: Piece
    patches: list[Patch]
    since: float
    """When it began to keep its place."""
    seen: float
    """When it was last seen there."""
    votes: dict[float, Piece | None] = field(default_factory=dict)
    """By the time of each frame in which its place was read before it came to rest."""
    id: int = field(default_factory=lambda: next(_ids))
    at_rest: bool = False
    """It has kept its label and its place for long enough. This stays, even if it is hidden."""
    visible: bool = True
    stale: bool = False
    """It looks a little different, or has been out of sight, so it should be read again."""
    interrupted: bool = False
    """It has been out of sight since it was last read, so it may be another that looks like it."""
    turned: bool = False
    """It was read again with the same label and place, but another look."""
    doubtful: bool = False
    last_place: Piece | None = None
    """Where in the picture it was last seen, in case the camera only seemed to move since."""

    @property
    def sighting(self) -> Sighting:
        return Sighting(self.piece, self.id, self.since, self.doubtful)

    @property
    def wavers(self) -> bool:
        """Some look did not find it, or none could say what it is."""
        return not self.piece.sure and (None in self.votes.values() or self.piece.confidence < 0.3)

    def find(self, image: Image, reach: float, *, blurred: bool = False) -> tuple[float, complex]:
        """The likeness of its best patch, and how many pixels off that lies."""
        found = (patch.find(image, reach, blurred=blurred) for patch in self.patches)
        return max(found, key=lambda each: each[0])

    def moved(self, movement: Movement) -> Track:
        if not movement:
            return self
        patches = [patch.moved(movement) for patch in self.patches]
        return replace(self, piece=movement.piece(self.piece), patches=patches)

    def carry(self, movement: Movement) -> None:
        moved = self.moved(movement)
        self.piece, self.patches = moved.piece, moved.patches

    def vote(self, time: float, piece: Piece | None) -> None:
        self.votes[time] = piece
        place = self.piece
        elected = _elect([each for each in self.votes.values() if each], len(self.votes))
        self.piece = replace(
            elected, box=place.box, keypoints=place.keypoints, face_axes=place.face_axes
        )

    def is_decided(self, looks: tuple[int, int]) -> bool:
        agreed = all(
            each and each.sure and each.label == self.piece.label for each in self.votes.values()
        )
        return len(self.votes) >= looks[0 if agreed else 1]

    def place_at(self, piece: Piece, image: Image) -> None:
        """Take a reading's place and look. A card keeps the corners that were not in it."""
        patches, old = Patch.all_of(piece, image), self.piece
        box, keypoints = piece.box, piece.keypoints
        if old.colour is None and distance(old, piece) < 0.3:
            for keypoint, patch in zip(old.keypoints, self.patches, strict=False):
                if distance(replace(old, keypoints=(keypoint,)), piece) > 1:
                    box, keypoints = old.box, (*keypoints, keypoint)
                    patches.append(patch)
        self.piece = replace(old, box=box, keypoints=keypoints, face_axes=piece.face_axes)
        self.patches = patches

    def reread(self, new: Piece) -> None:
        """Take a later reading of a piece at rest. Sure readings that differ leave it unsure."""
        old = self.piece
        if old.sure and new.sure and old.label != new.label:
            doubts = (
                (new.label, 0.5),
                *(each for each in old.alternatives if each[0] != new.label),
            )
            self.piece = replace(old, sure=False, confidence=0.5, alternatives=doubts)
        elif new.sure and not old.sure:  # from many tries one will be sure, so it takes two
            backers = [each for each in self.votes.values() if each and each.sure]
            if [each.label for each in backers[-1:]] == [new.label]:
                self.piece = replace(new, box=old.box, keypoints=old.keypoints)
            self.stale = not self.piece.sure
        self.votes = {self.seen: new}


def _elect(readings: list[Piece], looks: int) -> Piece:
    weight: Counter[str] = Counter()
    for piece in readings:
        weight.update({piece.label: piece.confidence})
    label = max(weight, key=weight.__getitem__)
    backers = [piece for piece in readings if piece.label == label]
    rivals = [piece for piece in readings if piece.label != label]
    best = max(backers, key=lambda piece: piece.confidence)
    sure = 2 * sum(p.sure for p in backers) > looks and not any(p.sure for p in rivals)
    only_colour = best.new_colour and 2 * len(backers) > looks and not rivals
    others = {piece.label: weight[piece.label] / looks for piece in rivals}
    others |= {other: share for other, share in best.alternatives if other not in others}
    return replace(
        best,
        sure=sure,
        confidence=weight[label] / (len(backers) if sure or only_colour else looks),
        alternatives=tuple(sorted(others.items(), key=lambda other: -other[1])),
    )
