"""Whether dice that lie in new places were rolled there, or only pushed."""

from collections.abc import Sequence
from typing import Literal

from companion.vision.reading import Image
from companion.vision.tracking.geometry import Movement, distance, spots
from companion.vision.tracking.tracks import Track

_UNTURNED = 0.8
"""The likeness from which a die has slid without turning."""

Pairs = list[tuple[Track, Track]]


def judge_roll(
    new: Sequence[Track],
    left: Sequence[Track],
    image: Image,
    *,
    stayed: int,
    thrown: bool,
    bumped: float,
) -> tuple[Literal["rolled", "perhaps", "pushed"], Pairs]:
    """Compare the dice that appeared with those that `left` their places since the last roll.

    `thrown` says that dice were seen tumbling. Pushed dice come with the track that each continues.
    """
    slid = _slid_together(new, left, image)
    pairs = _nearest_alike(new, left)
    same_faces = len(pairs) == len(new)
    near = same_faces and all(distance(old.piece, die.piece) < bumped for old, die in pairs)
    if len(slid) > 1 or (near and (stayed or not thrown)):
        return "pushed", slid or pairs
    close = all(any(distance(die.piece, old.piece) < bumped for old in left) for die in new)
    # Some dice of a roll were sorted or knocked over, or one was turned where it lay.
    if near or (stayed and (same_faces or close) and (close or not thrown)):
        return "perhaps", []
    turned = all(any(distance(die.piece, old.piece) < 1 for old in left) for die in new)
    return "perhaps" if turned and not thrown else "rolled", []


def _nearest_alike(new: Sequence[Track], left: Sequence[Track]) -> Pairs:
    free, pairs = list(left), []
    for die in new:
        if alike := [old for old in free if old.piece.label == die.piece.label]:
            old = min(alike, key=lambda old: distance(old.piece, die.piece))
            free.remove(old)
            pairs.append((old, die))
    return pairs


def _place(die: Track) -> complex:
    return spots(die.piece)[0][0]


def _slid_together(new: Sequence[Track], left: Sequence[Track], image: Image) -> Pairs:
    """The pairs, if every new die is an old one, unturned, and all have moved the same way."""
    partners = [
        [
            old
            for old in left
            if old.piece.label == die.piece.label
            and old.moved(Movement(1, _place(die) - _place(old))).find(image, 0.4)[0] > _UNTURNED
        ]
        for die in new
    ]
    origin, size = spots(new[0].piece)[0]
    for first in partners[0]:
        shift, pairs = origin - _place(first), []
        for die, olds in zip(new, partners, strict=True):
            slack = size + 0.15 * abs(_place(die) - origin)  # a nudge turns the view a little too
            fitting = [old for old in olds if abs(_place(die) - _place(old) - shift) < slack]
            pairs += [(old, die) for old in fitting[:1]]
        if len({old for old, _ in pairs}) == len(new):
            return pairs
    return []
