import numpy as np
import pytest

from companion.demo.drawing.cards import card_face
from companion.errors import UnreadableError
from companion.vision.load import load_recogniser
from companion.vision.teaching.outlines import outline_at
from companion.vision.teaching.portraits import card_lesson
from companion.vision.teaching.recognisers import taught_recogniser
from companion.vision.tracking import Watcher
from tests.odd_cards import close_up, lay, picture_card, table_with

ODD = picture_card()


def taught(card, label="JOKER"):
    photo = close_up(card)
    return taught_recogniser("cards", [card_lesson(photo, outline_at(photo), label)])


def sure(reading):
    return sorted(piece.label for piece in reading.pieces if piece.sure)


def labels(reading):
    return [piece.label for piece in reading.pieces]


@pytest.fixture(scope="module")
def reader():
    return taught(ODD)


def test_the_outline_is_the_cards_and_not_the_frame_printed_on_it():
    image = table_with(("2S", 130, 150, 130, 0), top=1)
    corners = lay(image, card_face("KH", 420), 560, 330, 260, 25)
    for found in (outline_at(image), outline_at(image, (560, 330))):
        assert np.linalg.norm(found[:, None] - corners, axis=2).min(0).max() < 8
    assert outline_at(image, (130, 150)).mean(0) == pytest.approx((130, 150), abs=4)
    assert outline_at(image, (900, 30)) is None


@pytest.mark.parametrize(("right", "holds_card"), [(880, True), (640, True), (640, False)])
def test_a_table_top_is_neither_offered_nor_taken_as_a_card(right, holds_card):
    image = np.full((640, 960, 3), 40, np.uint8)
    image[40:600, 80:right] = (130, 170, 205)
    top = np.array([(80, 40), (right, 40), (right, 600), (80, 600)], np.float32)
    if holds_card:
        lay(image, ODD, 450, 320, 120, 15)
        assert outline_at(image, (450, 320)).mean(0) == pytest.approx((450, 320), abs=4)
    assert outline_at(image, (150, 100)) is None
    with pytest.raises(UnreadableError, match="a table or a mat"):
        card_lesson(image, top, "JOKER")


@pytest.mark.parametrize(
    ("width", "angle"), [(150, 0), (150, 37), (110, 180), (220, 260), (70, 95)]
)
def test_a_joker_with_no_index_is_found_at_any_turn_and_size(reader, width, angle):
    image = table_with(("9D", 200, 300, width, 5), (ODD, 620, 330, width, angle))
    assert "JOKER" not in sure(load_recogniser("cards").read(image))
    (joker,) = [piece for piece in reader.read(image).pieces if piece.centre[0] > 420]
    assert (joker.label, joker.sure) == ("JOKER", True)
    assert joker.centre == pytest.approx((620, 330), abs=6)


def test_two_alike_are_two(reader):
    image = table_with(
        (ODD, 330, 300, 160, 20), (ODD, 490, 330, 160, 200), ("5C", 780, 300, 160, 0)
    )
    assert labels(reader.read(image)) == ["JOKER", "JOKER", "5C"]


def test_one_that_is_half_under_another_card(reader):
    image = table_with((ODD, 400, 300, 170, -10), ("7H", 490, 330, 170, 10))
    assert sure(reader.read(image)) == ["7H", "JOKER"]


def test_one_that_is_half_under_something_unknown_is_unsure(reader):
    image = table_with((ODD, 400, 300, 170, -10), ("BACK", 490, 330, 170, 10))
    assert [(p.label, p.sure) for p in reader.read(image).pieces] == [("JOKER", False)]


@pytest.mark.parametrize("card", [ODD, card_face("JOKER", 420)], ids=["odd", "like the courts"])
def test_courts_backs_and_other_pictures_are_left_alone(card):
    others = ["KS", "QH", "JD", "BACK", "AS", picture_card(1), "KH", "JC"]
    image = table_with(
        *[
            (each, 130 + n % 4 * 230, 170 + n // 4 * 300, 150, 9 * n)
            for n, each in enumerate(others)
        ]
    )
    before, after = load_recogniser("cards").read(image), taught(card).read(image)
    assert (labels(after), sure(after)) == (labels(before), sure(before))


def test_a_region_gives_the_card_in_it_and_no_other(reader):
    image = table_with((ODD, 250, 300, 150, 30), (ODD, 700, 330, 150, 80))
    (joker,) = reader.read(image, (580, 220, 820, 440)).pieces
    assert joker.sure and joker.centre == pytest.approx((700, 330), abs=6)
    assert reader.read(image, (430, 20, 520, 100)).pieces == ()
    assert reader.read(image, (2000, 2000, 2100, 2100)).pieces == ()


def test_the_watcher_sees_one_arrive_and_go(reader):
    first = ("9D", 200, 300, 150, 5)
    scenes = [table_with(first), table_with(first, (ODD, 620, 330, 150, 40)), table_with(first)]
    watcher, seen = Watcher(reader), []
    for number, image in enumerate(scenes):
        for frame in range(20):
            watcher.feed(image, 2 * number + frame / 10)
        seen.append(sure(watcher.scene.reading))
    assert seen == [["9D"], ["9D", "JOKER"], ["9D"]]


def test_an_ordinary_card_taught_as_a_joker_is_asked_about():
    image = table_with(("QH", 250, 300, 170, 10), ("QD", 650, 300, 170, -5))
    reading = taught(card_face("QH", 420)).read(image)
    assert reading.pieces[0].label == "JOKER" and reading.pieces[0].alternatives[0][0] == "QH"
    assert sure(reading) == ["QD"]


def test_a_missed_card_is_found_by_its_picture_but_never_sure():
    (piece,) = taught(ODD, "QS").read(table_with((ODD, 400, 300, 150, 70))).pieces
    assert (piece.label, piece.sure) == ("QS", False)


def test_a_picture_never_overrules_an_index():
    image = table_with(("KC", 250, 300, 170, 10), ("KD", 650, 300, 170, -5))
    assert sure(taught(card_face("KS", 420), "KS").read(image)) == ["KC", "KD"]


@pytest.mark.parametrize(
    ("corners", "cause"),
    [
        ([(20, 20), (200, 20), (200, 280), (20, 280)], "too little print"),
        ([(480, 280), (510, 280), (510, 320), (480, 320)], "too small"),
        ([(350, 100), (650, 520), (650, 100), (350, 520)], "not the corners"),
        ([(5, 5)] * 4, "not the corners"),
        ([(0, 0), (1e6, 0), (1e6, 1e6), (0, 1e6)], "not the corners"),
    ],
)
def test_what_cannot_be_taught_is_refused_with_its_cause(corners, cause):
    photo = table_with((ODD, 500, 310, 300, 8))
    with pytest.raises(UnreadableError, match=cause):
        card_lesson(photo, np.array(corners, np.float32), "JOKER")
