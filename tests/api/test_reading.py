"""`read` and `watch`."""

import io
import shutil
import socket
from contextlib import closing
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image as Pillow

import companion
from companion.demo.drawing.table import draw, row
from companion.vision.images import decode_image, encode_jpeg
from tests import network_camera

HAND = draw(row("cards", ["AS", "10H"], 320, 240, 150), (640, 480))
JPEG = encode_jpeg(HAND)


def labels(reading):
    return sorted(piece.label for piece in reading.pieces)


def turned():
    """As a phone stores it: on its side, with a note of which way is up."""
    exif = Pillow.Exif()
    exif[0x0112] = 6
    Pillow.fromarray(np.rot90(HAND)[..., ::-1]).save(file := io.BytesIO(), "JPEG", exif=exif)
    return Pillow.open(file)


@pytest.mark.parametrize(
    "make",
    [
        lambda: JPEG,
        lambda: bytearray(JPEG),
        lambda: io.BytesIO(JPEG),
        lambda: HAND,
        lambda: np.asfortranarray(HAND),
        lambda: cv2.cvtColor(HAND, cv2.COLOR_BGR2BGRA),
        lambda: Pillow.open(io.BytesIO(JPEG)),
        turned,
    ],
    ids=["bytes", "bytearray", "file", "array", "strided", "BGRA", "PIL", "PIL on its side"],
)
def test_every_form_of_a_picture_reads_the_same(make):
    reading = companion.read(make())
    assert (labels(reading), reading.size) == (["10H", "AS"], (640, 480))
    assert abs(reading.image.astype(int) - HAND).mean() < 5


def test_a_grey_array_is_read():
    assert "AS" in labels(companion.read(cv2.cvtColor(HAND, cv2.COLOR_BGR2GRAY)))


def test_the_plot_is_a_marked_copy_that_a_notebook_can_show():
    frame = HAND.copy()
    reading = companion.read(frame)
    frame[:] = 0
    changed = (reading.plot() != HAND).any(axis=2).mean()
    assert 0 < changed < 0.1 and (reading.image == HAND).all()
    assert decode_image(reading._repr_jpeg_()).shape == HAND.shape
    assert "array" not in repr(reading)


def test_a_reduced_picture_has_its_boxes_in_its_own_pixels_and_plots_in_place(monkeypatch):
    small = companion.read(JPEG)
    monkeypatch.setattr("companion.vision.images._WORKING_PIXELS", 640 * 480)
    large = companion.read(encode_jpeg(cv2.resize(HAND, None, fx=2, fy=2)))
    assert large.size == (1280, 960)
    assert np.allclose(large.pieces[0].box, np.multiply(small.pieces[0].box, 2), atol=12)
    marked = [np.argwhere(each.plot() != each.image).mean(axis=0) for each in (small, large)]
    assert np.allclose(*marked, atol=10)


def test_a_profile_is_used_and_prepared_once(tmp_path):
    from companion.api.recognisers import recogniser_for

    sample = Path(__file__).parents[1] / "table" / "samples" / "profile-format-1.json"
    profile = shutil.copy(sample, tmp_path / "ours.json")
    taught = recogniser_for("cards", None, profile)
    assert (
        taught is recogniser_for("cards", None, profile) is not recogniser_for("cards", None, None)
    )
    assert labels(companion.read(JPEG, profile=profile)) == ["10H", "AS"]


@pytest.mark.parametrize(
    ("source", "options", "cause"),
    [
        ("no-such.jpg", {}, "Cannot open no-such.jpg"),
        ("a\0b.jpg", {}, "cannot be the name of a file"),
        ("deal.avi", {}, "is a video"),
        (b"", {}, "is empty"),
        (JPEG[:900], {}, "cut off"),
        (None, {}, "not this NoneType"),
        (io.StringIO("words"), {}, "not this StringIO"),
        (HAND / 255, {}, "not float64"),
        (HAND.transpose(2, 0, 1), {}, "shape"),
        (HAND[:0], {}, "shape"),
        (Pillow.new("RGB", (0, 0)), {}, "is empty"),
        (JPEG, {"pieces": "d20"}, "one of cards, d6, d10, v5, not 'd20'"),
        (JPEG, {"pieces": 6}, "pieces takes text"),
        (JPEG, {"model": "none.onnx"}, "none.onnx"),
        (JPEG, {"profile": "none.json"}, "none.json"),
        (JPEG, {"profile": "ours", "model": "mine.pt"}, "built-in models only"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isprintable() else "",
)
def test_a_bad_picture_names_its_cause(source, options, cause, files, monkeypatch):
    monkeypatch.chdir(files)
    with pytest.raises(companion.CompanionError, match=cause):
        companion.read(source, **options)


@pytest.mark.parametrize("source", [-1, 1.5, None, "", "phone", "no-such.mp4", Path("0")], ids=str)
def test_a_badly_named_camera_is_refused_before_the_loop(source):
    with pytest.raises(companion.CameraError):
        companion.watch(source)


def test_a_stream_that_is_not_there_is_an_error_without_its_password():
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # held, and never listening
        with pytest.raises(companion.CameraError, match="The stream from") as caught:
            next(companion.watch(f"http://ann:hunter2@127.0.0.1:{ours.getsockname()[1]}/video"))
    assert "hunter2" not in str(caught.value)


def test_a_stream_is_watched_until_it_stays_away(monkeypatch):
    monkeypatch.setattr(network_camera, "grey", lambda *_: HAND)
    with network_camera.NetworkCamera("mjpeg") as camera:
        with closing(companion.watch(camera.url, timeout=8)) as scenes:
            scene = next(scenes)
            assert labels(scene) == ["10H", "AS"]
            assert companion.judge_claim("bluff", "ace high", scene).made
            camera.mood = "drop"
            with pytest.raises(companion.CameraError, match="The stream from"):
                next(scenes)
        camera.shutdown()


def test_a_photo_so_blurred_that_nothing_is_found_says_so():
    assert not companion.read(HAND).blurred
    smeared = companion.read(cv2.GaussianBlur(HAND, (0, 0), 9))
    assert smeared.blurred and not smeared.pieces
    assert not companion.read(draw([], (640, 480))).blurred
