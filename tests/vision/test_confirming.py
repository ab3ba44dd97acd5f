from dataclasses import replace

import pytest

from companion.demo.drawing.table import draw, row
from companion.vision.load import load_recogniser
from companion.vision.reading import confirms

SIZE = (640, 360)


@pytest.mark.parametrize(
    ("kind", "labels", "other", "width"),
    [("cards", ["AS", "9H"], "8H", 140), ("d6", ["2", "5"], "4", 70), ("d10", ["2", "7"], "4", 70)],
)
def test_a_second_frame_confirms_the_same_pieces_and_no_others(kind, labels, other, width):
    recogniser, placed = load_recogniser(kind), row(kind, labels, 320, 180, width)
    pieces = recogniser.read(draw(placed, SIZE)).pieces
    assert [piece.label for piece in pieces] == labels
    assert confirms(recogniser, draw(placed, SIZE) + 2, pieces)
    assert not confirms(
        recogniser, draw([placed[0], replace(placed[1], label=other)], SIZE), pieces
    )
    assert not confirms(recogniser, draw(placed[:1], SIZE), pieces)
