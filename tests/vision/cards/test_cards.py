import cv2
import numpy as np
import pytest

from companion.demo.drawing.table import Placed, draw, draw_table, row
from companion.vision.cards.labels import LABELS
from companion.vision.load import load_recogniser

HAND = ["AS", "10H", "6D", "9C", "QH", "JOKER"]


def read(image, region=None):
    return load_recogniser("cards").read(image, region).pieces


def labels(image, region=None):
    return sorted(piece.label for piece in read(image, region))


def card(label, x, y, angle=0.0, width=170):
    return Placed("cards", label, x, y, width, angle)


def test_a_whole_deck_is_read_once_each():
    deck = [*LABELS, "JOKER"]
    assert labels(draw_table("cards", deck)) == sorted(deck)


@pytest.mark.parametrize("angle", [0, 37, 90, 180, 251])
def test_any_rotation(angle):
    placed = [card(label, 200 + 300 * n, 500, angle) for n, label in enumerate(HAND)]
    pieces = read(draw(placed))
    assert [piece.label for piece in pieces] == HAND
    assert all(piece.sure and len(piece.alternatives) == 3 for piece in pieces)


def test_a_box_is_the_whole_card():
    (piece,) = read(draw([card("7D", 600, 400, width=200)]))
    assert piece.box == pytest.approx((500, 260, 700, 540), abs=15)


def test_a_tight_fan():
    hand = ["2C", "8D", "KS", "10S", "4H", "JC", "5D"]
    placed = [card(label, 600 + 33 * n, 500 + n * n, 2.5 * n) for n, label in enumerate(hand)]
    assert labels(draw(placed)) == sorted(hand)


@pytest.mark.parametrize("label", ["AS", "JOKER"])
@pytest.mark.parametrize("shift", [(180, 0), (0, 250), (40, 5), (70, 90), (600, 300)])
def test_two_cards_with_one_label_are_two(label, shift):
    placed = [card(label, 500, 350), card(label, 500 + shift[0], 350 + shift[1])]
    assert labels(draw(placed)) == [label, label]


def test_backs_dice_and_a_bare_table_are_no_cards():
    things = row("cards", ["BACK"] * 5, 900, 300, 170) + row("d6", list("123456"), 900, 650, 70)
    things += row("d10", ["6", "9", "10", "2"], 900, 850, 70)
    assert labels(draw(things, top=1)) == []


def test_a_close_up_and_a_wide_twelve_megapixel_table():
    assert labels(draw([card("KD", 1500, 2000, 8, width=2200)], (3000, 4000))) == ["KD"]
    wide = [card(label, 300 + 650 * n, 300 + 480 * n, 50 * n, 150) for n, label in enumerate(HAND)]
    assert labels(draw(wide, (4000, 3000))) == sorted(HAND)


@pytest.mark.parametrize(("last", "searches"), [("JOKER", 1), ("KD", 2)])
def test_only_a_large_index_and_no_jokers_word_brings_a_search_for_larger(
    last, searches, monkeypatch
):
    finder, calls = load_recogniser("cards").corner_reader.finder, []
    find = finder.find
    monkeypatch.setattr(finder, "find", lambda *a, **k: calls.append(a) or find(*a, **k))
    placed = [card(label, 200 + 250 * n, 300, width=120) for n, label in enumerate(HAND[:-1])]
    placed.append(card(last, 900, 750, width=120 if last == "JOKER" else 165))
    assert labels(draw(placed)) == sorted([*HAND[:-1], last])
    assert len(calls) == searches


def test_a_region_gives_its_own_cards_in_frame_coordinates():
    image = draw([card("3S", 300, 300), card("JD", 1400, 700)])
    (piece,) = read(image, (1300, 560, 1500, 840))
    assert piece.label == "JD"
    assert piece.centre == pytest.approx((1400, 700), abs=10)
    assert read(image, (5000, 5000, 6000, 6000)) == ()


def test_cards_too_blurred_to_read_are_never_sure_and_wrong():
    hand = ["8S", "6C", "5H", "3D", "9S", "QC"]
    image = draw(row("cards", hand, 500, 200, 110), (1000, 400))
    for sigma in (1.5, 2, 2.5, 3, 4):
        pieces = read(cv2.GaussianBlur(image, (0, 0), sigma))
        assert {piece.label for piece in pieces if piece.sure} <= set(hand)


@pytest.mark.parametrize("size", [(1, 1), (3, 4000), (4000, 3)])
def test_absurd_sizes_hold_nothing(size):
    assert read(np.zeros((*size, 3), np.uint8)) == ()
