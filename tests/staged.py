"""Readings made to order, for tests of what the table does with one whatever the model says."""

from dataclasses import dataclass, field

import numpy as np

from companion.vision.images import encode_jpeg
from companion.vision.reading import Piece, Reading

SIZE = (1280, 720)
BLANK = np.full((SIZE[1], SIZE[0], 3), 90, np.uint8)
PHOTO = encode_jpeg(BLANK)


def piece(text, x, y=100, **more):
    """`KS` is sure; `KS?QS` is unsure, with the queen as its runner-up."""
    label, unsure, other = text.partition("?")
    others = ((other, 0.3),) if other else ()
    return Piece(label, 0.6 if unsure else 0.99, not unsure, (x, y, x + 60, y + 84), others, **more)


def reading(text, kind="cards"):
    """Pieces in a row, with a wide gap at each `|`."""
    pieces, x = [], 20
    for word in text.split():
        if word != "|":
            pieces.append(piece(word, x))
        x += 300 if word == "|" else 66
    return Reading(kind, tuple(pieces), SIZE)


@dataclass
class StagedRecogniser:
    """Gives each of `readings` in turn, whatever the picture."""

    readings: list = field(default_factory=list)
    kind: str = "cards"

    def read(self, image, region=None):
        return self.readings.pop(0)


def stage(table, *readings):
    """Make the table read these next: Readings, or the text for `reading`."""
    staged = StagedRecogniser([reading(r) if isinstance(r, str) else r for r in readings])
    table.recognisers.load = lambda kind: staged
