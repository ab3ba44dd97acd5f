"""The camera against a video file, a phone and a pretend webcam."""

import time

import cv2
import numpy as np
import pytest

from companion.vision.camera import Camera, CameraError
from tests.network_camera import grey


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)


def shows(camera, level):
    frame = camera.newest()
    return frame is not None and abs(frame.image.mean() - level) < 4


@pytest.fixture
def camera():
    camera = Camera(patience=0.6)
    yield camera
    camera.close()


def test_a_video_plays_once_and_holds_its_last_frame(camera, tmp_path):
    path = tmp_path / "täble.avi"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 10, (160, 120))
    for level in (20, 20, 20, 220):
        writer.write(grey(level))
    writer.release()
    camera.use(str(path))
    until(lambda: shows(camera, 220))
    later = camera.next_frame(camera.newest().number + 3, timeout=60)
    assert later.image.mean() > 200


def test_a_phone_is_live_while_it_sends(camera):
    with pytest.raises(CameraError, match="not using a phone"):
        camera.push(grey(90))
    camera.use("phone")
    assert camera.status().state == "connecting"
    camera.push(grey(90))
    assert camera.status().size == (160, 120)
    until(lambda: camera.status().state == "lost")
    until(lambda: camera.push(grey(30)) or shows(camera, 30))


class PretendWebcam:
    """Stands in for `cv2.VideoCapture`."""

    def __init__(self):
        self.frozen, self.opened, self.settings = False, [], []
        self.noise = np.random.default_rng(0)

    def __call__(self, index, backend):
        self.opened.append(backend)
        return self

    def isOpened(self):
        return True

    def set(self, name, value):
        self.settings.append((name, value))

    def grab(self):
        time.sleep(0.01)
        return True

    def retrieve(self):
        noise = self.noise.integers(0, 3, (120, 160, 3), np.uint8)
        return True, grey(100) + (0 if self.frozen else noise)

    def release(self):
        pass


@pytest.fixture
def webcam(monkeypatch):
    pretend = PretendWebcam()
    monkeypatch.setattr(cv2, "VideoCapture", pretend)
    return pretend


def test_a_webcam_that_repeats_one_frame_is_lost_and_reopened(webcam, camera):
    camera.use("0")
    until(lambda: shows(camera, 101))
    assert camera.status().size == (160, 120)  # what came, not the 1080p that was asked for
    assert (cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG")) in webcam.settings
    webcam.frozen = True
    until(lambda: "frozen" in camera.status().detail and len(webcam.opened) > 1)
    assert camera.newest() is None
    webcam.frozen = False
    until(lambda: shows(camera, 101))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("missing.mp4", "no video file missing.mp4"),
        ("700", "numbered from 0 to 99"),
        ("ftp://127.0.0.1/a", "starts with rtsp"),
        ("rtsp://", "names a host"),
        ("http://127.0.0.1:port/", "bad host or port"),
        ("a\0b", "control character"),
        (__file__, "not a video"),
    ],
)
def test_a_bad_source_is_refused_and_the_old_one_stays(camera, text, cause):
    camera.use("phone")
    with pytest.raises(CameraError, match=cause):
        camera.use(text)
    assert camera.source.kind == "phone"


def test_no_camera_names_the_cause(camera):
    with pytest.raises(CameraError, match="No camera is chosen"):
        camera.snapshot()
