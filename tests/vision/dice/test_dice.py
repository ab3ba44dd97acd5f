"""The committed dice weights on drawn tables."""

from collections import Counter

import numpy as np
import pytest

from companion.demo.drawing.dice import die_sprite
from companion.demo.drawing.table import Placed, draw, draw_table, paste, row
from companion.errors import UnreadableError
from companion.vision.dice.hunger import with_hunger
from companion.vision.dice.recogniser import DiceRecogniser
from companion.vision.load import load_recogniser
from scripts.data.synth.surroundings import add_chip, add_fingers

V5 = ["blank", "success", "critical"]
V5 += ["hunger-blank", "hunger-success", "hunger-critical", "hunger-skull"]
FACES = {"d6": list("123456"), "d10": [str(n) for n in range(1, 11)], "v5": V5}
SIZE = (960, 360)


def read(kind, image, region=None):
    return load_recogniser(kind).read(image, region).pieces


def labels(pieces):
    return [piece.label for piece in pieces]


def line_up(kind, faces, tilt=12, step=88, width=64):
    return [
        Placed(kind, face, 80 + step * n, 180, width, 20 + 47 * n, tilt)
        for n, face in enumerate(faces)
    ]


@pytest.mark.parametrize("kind", FACES)
def test_thirty_dice_in_a_frame_are_each_read_once(kind):
    rolled = (FACES[kind] * 5)[:30]
    pieces = read(kind, draw_table(kind, rolled, seed=3))
    assert Counter(labels(pieces)) == Counter(rolled)
    assert sum(piece.sure for piece in pieces) >= 27


@pytest.mark.parametrize(("kind", "tilt"), [("d6", 50), ("d10", 35), ("v5", 35)])
@pytest.mark.parametrize("quarters", range(4))
def test_only_the_top_face_counts_from_a_steep_camera_held_any_way_up(kind, tilt, quarters):
    image = np.ascontiguousarray(np.rot90(draw(line_up(kind, FACES[kind], tilt), SIZE), quarters))
    assert Counter(labels(read(kind, image))) == Counter(FACES[kind])


def test_six_and_nine_are_told_apart_at_every_turn():
    assert labels(read("d10", draw(line_up("d10", "6996699669"), SIZE))) == list("6996699669")


def test_touching_dice_are_separate():
    placed = [Placed("d6", face, 300 + 45 * n, 180, 64, 0, 8) for n, face in enumerate("626415")]
    assert labels(read("d6", draw(placed, SIZE))) == list("626415")


@pytest.mark.parametrize("width", [32, 300])
def test_far_and_near_dice(width):
    assert labels(read("d6", draw(row("d6", "53", 480, 180, width), SIZE))) == ["5", "3"]


@pytest.mark.parametrize("kind", FACES)
def test_cards_chips_fingers_and_wood_are_not_dice(kind):
    rng = np.random.default_rng(1)
    for top in range(5):
        image = draw(row("cards", ["AS", "5D", "BACK", "6C", "KH"], 480, 110, 120), SIZE, top)
        covered = np.zeros(image.shape[:2], np.uint8)
        add_chip(rng, image, 40, covered)
        add_fingers(rng, image, 34, covered)
        assert read(kind, image) == ()


def test_dice_of_another_shape_are_left_out():
    image = draw(line_up("d6", "35") + line_up("d10", "1278")[2:], SIZE)
    assert labels(read("d6", image)) == ["3", "5"]
    assert labels(read("d10", image)) == ["7", "8"]


def test_a_cocked_die_is_unsure():
    cocked = Placed("d6", "2", 560, 180, 64, 10, tilt=38, towards=110)
    pieces = read("d6", draw([*line_up("d6", "3561"), cocked], SIZE))
    assert [piece.sure for piece in pieces] == [True, True, True, True, False]


def test_a_half_hidden_die_is_unsure():
    card = Placed("cards", "BACK", 80 + 88 * 2 + 72, 180, 140)
    pieces = read("d6", draw([*line_up("d6", "356"), card], SIZE))
    assert [piece.sure for piece in pieces] == [True, True, False]


def test_a_die_cut_by_the_frame_is_not_sure():
    pieces = read("d6", draw([*line_up("d6", "35"), Placed("d6", "6", 958, 180, 64)], SIZE))
    assert [piece.label for piece in pieces if piece.sure] == ["3", "5"]


def test_a_region_gives_its_own_dice_in_the_frames_coordinates():
    (piece,) = read("d6", draw(line_up("d6", "123456"), SIZE), (300, 130, 390, 230))
    assert piece.label == "4"
    assert piece.centre == pytest.approx((344, 180), abs=5)


def test_red_numbered_dice_are_hunger_dice():
    pieces = read("d10", draw(line_up("d10", ["7", "hunger-1", "10", "hunger-10"]), SIZE))
    assert labels(pieces) == ["7", "1", "10", "10"]
    assert [piece.hunger for piece in pieces] == [False, True, False, True]


def test_a_shining_face_does_not_hide_a_hunger_dies_colour():
    image = draw(line_up("v5", ["hunger-success", "hunger-blank"], tilt=0), SIZE)
    rows, columns = np.ogrid[: SIZE[1], : SIZE[0]]
    shine = np.hypot(columns - 80, rows - 180) < 19
    image[shine] = image[shine] * 0.4 + 150
    assert labels(read("v5", image)) == ["hunger-success", "hunger-blank"]


def test_one_tapped_die_sets_another_hunger_colour():
    image, rolled = draw([], SIZE), ["hunger-success", *V5]
    for n, face in enumerate(rolled):
        colour = (40, 70, 190) if face.startswith("hunger") else (225, 225, 215)
        paste(image, die_sprite("v5", face, 70, spin=50 * n, colour=colour), 80 + 100 * n, 180)
    reading = load_recogniser("v5").read(image)
    assert not reading.pieces[0].sure
    assert labels(with_hunger(reading, reading.pieces[0].colour).pieces) == rolled


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (200, 200)])
def test_a_picture_of_nothing_has_no_dice(shape):
    assert read("v5", np.zeros((*shape, 3), np.uint8)) == ()


def test_an_unknown_kind_or_face_is_refused():
    with pytest.raises(UnreadableError, match="not a kind of die"):
        DiceRecogniser("cards")
    with pytest.raises(UnreadableError, match="not a face of a d6"):
        die_sprite("d6", "7", 40)
