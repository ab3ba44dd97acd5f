import cv2
import numpy as np
import pytest

from companion.demo.drawing.table import draw, scatter
from companion.vision.camera.advice import check_picture
from companion.vision.load import load_recogniser

CARDS = ["2S", "4D", "5H", "7C", "JS", "KD"]
SIZE = (1280, 720)


def table(width=140, cards=CARDS):
    return draw(scatter("cards", cards, (0, 0, *SIZE), width=width), SIZE)


def with_glare(image):
    return cv2.add(
        image, cv2.blur(cv2.circle(0 * image, (200, 300), 130, (255,) * 3, -1), (41, 41))
    )


def faults(image):
    return {advice.fault for advice in check_picture(image, load_recogniser("cards")).advice}


def test_a_good_picture_needs_no_advice_even_if_the_paper_is_burnt_out():
    assert faults(table()) == set()
    assert faults(cv2.convertScaleAbs(table(), alpha=1.2)) == set()


@pytest.mark.parametrize(
    ("fault", "spoil"),
    [
        ("dark", lambda image: (image * 0.25).astype(np.uint8)),
        ("blurred", lambda image: cv2.GaussianBlur(image, (0, 0), 2.6)),
        ("glare", with_glare),
        ("mirrored", lambda image: cv2.flip(image, 1)),
        ("empty", lambda image: table(cards=[])),
    ],
)
def test_each_fault_is_named(fault, spoil):
    assert faults(spoil(table())) in ({fault}, {fault, "empty"})


@pytest.mark.parametrize("sigma", [8, 16, 30])
def test_a_heavy_blur_is_named_even_in_dim_light(sigma):
    assert "blurred" in faults(cv2.GaussianBlur((table() * 0.45).astype(np.uint8), (0, 0), sigma))


def test_too_far_away_gives_the_height_of_an_index():
    checkup = check_picture(table(width=56), load_recogniser("cards"))
    assert 15 <= checkup.mark_pixels <= 21
    assert f"index is {checkup.mark_pixels} pixels tall" in checkup.advice[0].text
