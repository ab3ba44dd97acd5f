"""How version 0.1 opened and read a camera."""

import threading
from collections.abc import Iterator
from pathlib import Path

import cv2

from companion.vision.camera.capture import _silence
from companion.vision.camera.macos import awaits_permission
from companion.vision.camera.readers import read_frames
from companion.vision.camera.source import Source
from companion.vision.reading import Image

SUCCESSORS = {
    "ask_permission": "companion.vision.camera.macos.awaits_permission",
    "open_file": "companion.vision.camera.video.video_frames",
    "open_stream": "companion.vision.camera.stream.read_stream",
    "read_source": "companion.vision.camera.readers.read_frames",
}


def read_source(source: Source, stop: threading.Event, patience: float) -> Iterator[Image]:
    for _, image in read_frames(source, stop, patience):
        yield image


def open_stream(address: str, patience: float) -> cv2.VideoCapture | None:
    """Open an RTSP or MJPEG stream. Without the timeouts a dead one blocks for 30 seconds."""
    _silence()
    settings = {
        cv2.CAP_PROP_OPEN_TIMEOUT_MSEC: round(patience * 3000),  # it may wait for a key frame
        cv2.CAP_PROP_READ_TIMEOUT_MSEC: round(patience * 1000),
        cv2.CAP_PROP_N_THREADS: 1,  # each further decoding thread holds one frame back
    }
    flat = [number for pair in settings.items() for number in pair]
    capture = cv2.VideoCapture(address, cv2.CAP_FFMPEG, flat)
    return capture if capture.isOpened() else None


def open_file(path: Path) -> cv2.VideoCapture | None:
    _silence()
    capture = cv2.VideoCapture(str(path.resolve()), cv2.CAP_FFMPEG)
    return capture if capture.isOpened() else None


def ask_permission(index: int) -> None:
    awaits_permission()
