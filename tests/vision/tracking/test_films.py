"""A sample of the scored films: H.264 with key frames and noise, read by the real models."""

import pytest

from companion.demo.drawing.table import draw_table
from companion.vision.images import encode_jpeg
from companion.vision.load import load_recogniser
from companion.vision.tracking import watch_video
from scripts.data.films.evenings import SETTINGS, evening, over_photo
from scripts.evaluate.films import Score

KINDS = ("cards", "d6", "d10", "v5", "cards", "d6", "d6")


@pytest.mark.parametrize("seed", range(len(SETTINGS)), ids=[each.name for each in SETTINGS])
def test_every_event_is_right_under_each_kind_of_camera(seed, tmp_path):
    film, score = evening(KINDS[seed], seed, 5, SETTINGS[seed]), Score()
    path = film.write(tmp_path / "film.mp4")
    score.add(film.events, watch_video(path, load_recogniser(film.kind)))
    assert (score.counts["right"], score.faults) == (5, [])


def test_a_die_that_a_hand_of_the_tables_colour_uncovers_is_no_sure_roll(tmp_path):
    five_a_second = next(each for each in SETTINGS if each.name == "5-fps")
    film, score = evening("d6", 221, 6, five_a_second), Score()
    score.add(film.events, watch_video(film.write(tmp_path / "film.mp4"), load_recogniser("d6")))
    assert (score.counts["right"], score.counts["sure ones"]) == (6, 0)


def test_a_photo_is_read_from_a_camera_that_swings_over_it(tmp_path):
    labels, photo = ["2C", "9H", "KS"], tmp_path / "table.jpg"
    photo.write_bytes(encode_jpeg(draw_table("cards", labels, (960, 720))))
    path = over_photo("cards", 0, str(photo), labels).write(tmp_path / "film.mp4")
    *_, scene = watch_video(path, load_recogniser("cards"))
    assert sorted(piece.label for piece in scene.pieces) == labels
