"""What Windows and macOS do differently, as far as it can be tried anywhere."""

import os
import subprocess
import sys

import pytest

from companion.vision.camera.source import parse_source

_SPY = """
import os, sys

class Spy:
    def find_spec(self, name, *rest):
        if name == "cv2":
            print(os.environ.get("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS"), flush=True)
            os._exit(0)

sys.meta_path.insert(0, Spy())
import {}
"""


@pytest.mark.parametrize("module", ["companion.table.table", "companion.demo.dealer"])
def test_opencv_gets_its_settings_before_it_is_loaded(module):
    plain = {name: value for name, value in os.environ.items() if not name.startswith("OPENCV_")}
    command = [sys.executable, "-c", _SPY.format(module)]
    assert subprocess.check_output(command, env=plain, text=True).split() == ["0"]


def test_a_video_is_found_by_its_name_as_macos_writes_it_and_windows_copies_it(tmp_path):
    (video := tmp_path / "Recording at 9.41.00\u202fPM.mov").touch()
    assert parse_source(f'"{video}"').address == str(video.resolve())
