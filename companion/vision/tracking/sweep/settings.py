"""The numbers that tune a sweep.

A *look* is a frame that was read. A *size* is a keypoint's: about half the height of a card's
index, or half the width of a die's top face.
"""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class SweepSettings:
    small_side: int = 640
    """Pixels. Blur and camera movement are judged on a copy this long, in a few milliseconds."""
    sharp_edge: float = 3.6
    """Pixels of that copy. A frame with edges narrower than this is never called blurred."""
    blur_ratio: float = 1.45
    """How much wider than those of the sharpest recent frame a blurred frame's edges are."""
    blur_memory: int = 6
    """Frames. After so many soft ones, that is how this camera sees, and they are read."""
    least_features: int = 10
    """Picture features that must agree on a movement. Fewer do so by chance."""
    most_zoom: float = 1.5
    """The most that a hand changes the scale from one frame to the next."""
    shake: float = 0.02
    """Picture lengths that a hand held still may move from one frame to the next."""
    steady_speed: float = 0.15
    """Picture lengths a second. A camera slower than this is being held, not swept."""

    same_place: float = 0.7
    """Sizes within which two keypoints are one. Indices in a tight fan are further apart."""
    same_way_up: float = 35.0
    """Degrees within which two indices lie the same way up."""
    card_reach: float = 13.0
    """Sizes from a card's corner to the opposite one, which may be the next to be seen."""
    die_reach: float = 1.5
    """Sizes within which a die is the one seen before. Two dice lie at least 2 apart."""
    drift: float = 0.08
    """How far the map may be out, as a share of the camera's path since a piece was seen."""
    edge: float = 1.0
    """Sizes from the picture's edge within which a keypoint may be cut, and so misread."""

    sure_looks: int = 2
    """Sure looks in a row that must agree, so that one misread frame adds nothing sure."""
    agreement: float = 0.7
    """The share of a piece's recent votes that its label needs to be sure."""
    vote_decay: float = 0.8
    """What a vote is worth after each later look, so that a swapped card takes its new name."""
    doubt_misses: int = 2
    """Looks in a row that miss a piece in plain view, after which it is unsure."""
    drop_misses: int = 5
    """Such looks after which a card is gone. A hand that passes over it takes fewer."""
    too_far: float = 0.7
    """A miss does not count when the piece shows at under this share of its former size."""

    rest_seconds: float = 0.25
    """How long a die must lie still. A tumbling one keeps a face up for less."""
    rest_shift: float = 0.4
    """Sizes that a die at rest may seem to move from one look to the next."""
    rest_turn: float = 15.0
    """Degrees that a die at rest may seem to turn from one look to the next."""

    most_pieces: int = 120
    """Two decks and their jokers."""
    most_bytes: int = 12_000_000
    """Of the JPEG frames kept for the mosaic: some fifty of them."""
    most_backdrops: int = 12
    """Frames kept only to show the table between the pieces."""
    backdrop_step: float = 0.3
    """Picture lengths from one of those to the next, so that they overlap."""
    mosaic_side: int = 3600
    """Pixels. A wider sweep is reduced to this."""
