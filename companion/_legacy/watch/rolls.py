"""Whether dice that lie in new places were rolled there, or only pushed."""

from collections.abc import Sequence
from typing import Literal

from companion._legacy.watch.tracks import Track, distance, spots
from companion.vision.reading import Image, Piece

_NEAR = 4.0
"""In mark sizes: a little more than one die away."""
_UNTURNED = 0.8


def judge_roll(
    new: Sequence[Piece], left: Sequence[Track], stayed: int, image: Image, *, quiet: bool
) -> tuple[Literal["rolled", "perhaps", "pushed"], list[tuple[Track, Piece]]]:
    """Compare the dice that appeared with those that `left` their places since the last scene.

    `quiet` says that nothing was seen that could have thrown a die. Pushed dice come with the track
    that each continues.
    """
    if (slid := _slid_together(new, left, image)) and (len(slid) > 1 or quiet):
        return "pushed", slid
    pairs = _nearest_alike(new, left)
    same_faces = len(pairs) == len(new)
    close = all(any(distance(die, old.piece) < _NEAR for old in left) for die in new)
    if stayed and same_faces and all(distance(old.piece, die) < _NEAR for old, die in pairs):
        return "pushed", pairs
    # Some dice of a roll were sorted or knocked over, or one was turned where it lay.
    if slid or (stayed and (same_faces or close)) or (same_faces and close and len(new) == 1):
        return "perhaps", []
    turned = all(any(distance(die, old.piece) < 1 for old in left) for die in new)
    return "perhaps" if turned else "rolled", []


def _nearest_alike(new: Sequence[Piece], left: Sequence[Track]) -> list[tuple[Track, Piece]]:
    free, pairs = list(left), []
    for die in new:
        if alike := [old for old in free if old.piece.label == die.label]:
            old = min(alike, key=lambda old: distance(old.piece, die))
            free.remove(old)
            pairs.append((old, die))
    return pairs


def _slid_together(
    new: Sequence[Piece], left: Sequence[Track], image: Image
) -> list[tuple[Track, Piece]]:
    """The pairs, if every new die is an old one, unturned, and all have moved the same way."""
    partners = [
        [
            old
            for old in left
            if old.piece.label == die.label
            and old.likeness(image, spots(die)[0][0] - spots(old.piece)[0][0]) > _UNTURNED
        ]
        for die in new
    ]
    origin, size = spots(new[0])[0]
    for first in partners[0]:
        shift, pairs = origin - spots(first.piece)[0][0], []
        for die, olds in zip(new, partners, strict=True):
            at = spots(die)[0][0]
            slack = size + 0.15 * abs(at - origin)  # a nudge turns the view a little too
            fitting = [old for old in olds if abs(at - spots(old.piece)[0][0] - shift) < slack]
            pairs += [(old, die) for old in fitting[:1]]
        if len({old for old, _ in pairs}) == len(new):
            return pairs
    return []
