"""What Windows and macOS do differently, as far as it can be tried anywhere."""

import os
import subprocess
import sys

import cv2
import pytest

from companion.errors import CompanionError
from companion.vision.camera.source import parse_source
from companion.vision.camera.video import video_frames
from companion.vision.networks.runtime import load_runtime
from tests.network_camera import grey

_SPY = """
import os, sys

class Spy:
    def find_spec(self, name, *rest):
        if name == "onnxruntime":
            print(os.environ.get("ORT_DISABLE_TELEMETRY"), flush=True)
            os._exit(0)

sys.meta_path.insert(0, Spy())
{}
"""


@pytest.mark.parametrize(
    "program",
    [
        "import companion, numpy; companion.read(numpy.zeros((99, 99, 3), 'uint8'))",
        "import scripts, onnxruntime",
    ],
)
def test_telemetry_is_off_before_onnxruntime_is_loaded(program):
    plain = {name: value for name, value in os.environ.items() if not name.startswith("ORT_")}
    command = [sys.executable, "-c", _SPY.format(program)]
    assert subprocess.check_output(command, env=plain, text=True).split() == ["1"]


def test_windows_without_visual_cpp_is_told_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(CompanionError, match=r"Visual C\+\+ runtime from https"):
        load_runtime.__wrapped__()


def test_a_video_plays_where_opencv_has_no_ffmpeg(tmp_path, monkeypatch):
    path = tmp_path / "100%d.avi"
    writer = cv2.VideoWriter(
        str(tmp_path / "a.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 10, (160, 120)
    )
    for level in (20, 120, 220):
        writer.write(grey(level))
    writer.release()
    (tmp_path / "a.avi").rename(path)
    monkeypatch.delattr(cv2, "VideoCapture")
    times, images = zip(*video_frames(path), strict=True)
    assert times == pytest.approx((0, 0.1, 0.2))
    assert [image.mean() for image in images] == pytest.approx([20, 120, 220], abs=4)


def test_a_video_is_found_by_its_name_as_macos_writes_it_and_windows_copies_it(tmp_path):
    (video := tmp_path / "Recording at 9.41.00\u202fPM.mov").touch()
    assert parse_source(f'"{video}"').address == str(video.resolve())
