"""Opening OpenCV captures, with the settings that each kind of source and each system needs."""

import os
import sys
import threading
from dataclasses import dataclass
from pathlib import Path

import cv2

_WANTED_SIZE = (1920, 1080)
_WANTED_RATE = 30


@dataclass(frozen=True, slots=True)
class Webcam:
    index: int
    name: str


def list_webcams() -> list[Webcam]:
    """The webcams that are plugged in. None is opened, so no light comes on."""
    from cv2_enumerate_cameras import enumerate_cameras  # loads the system's own frameworks

    for backend in _backends():
        try:
            found = enumerate_cameras(backend)
        except (NotImplementedError, OSError, RuntimeError):
            continue
        if found:
            webcams = [Webcam(each.index, each.name or f"Camera {each.index}") for each in found]
            return sorted(webcams, key=lambda webcam: webcam.index)
    return []


def ask_permission(index: int) -> None:
    """Raise macOS's camera prompt, which OpenCV can show only from the main thread."""
    if _system() == "darwin" and threading.current_thread() is threading.main_thread():
        _silence()
        cv2.VideoCapture(index, cv2.CAP_AVFOUNDATION).release()


def permission_hint() -> str:
    """Where this system keeps the switch that blocks a webcam."""
    return {
        "darwin": "Run `companion doctor` once to be asked, or allow your terminal in System "
        "Settings, Privacy & Security, Camera.",
        "win32": "Allow desktop apps in Settings, Privacy & security, Camera.",
    }.get(_system(), "Your user may need to be in the video group.")


def open_webcam(index: int) -> cv2.VideoCapture | None:
    """Open a webcam at 1080p, or the nearest size it has, through the first back end that works."""
    _silence()
    for backend in _backends():
        capture = cv2.VideoCapture(index, backend)
        if capture.isOpened():
            # Uncompressed HD fills USB 2 at about 10 frames a second. V4L2 picks the size within
            # the format and DirectShow forgets the format with the size, so it is set both times.
            mjpg = cv2.VideoWriter.fourcc(*"MJPG")
            capture.set(cv2.CAP_PROP_FOURCC, mjpg)
            capture.set(cv2.CAP_PROP_FRAME_WIDTH, _WANTED_SIZE[0])
            capture.set(cv2.CAP_PROP_FRAME_HEIGHT, _WANTED_SIZE[1])
            capture.set(cv2.CAP_PROP_FPS, _WANTED_RATE)
            capture.set(cv2.CAP_PROP_FOURCC, mjpg)
            if capture.grab():
                return capture
        capture.release()
    return None


def open_file(path: Path) -> cv2.VideoCapture | None:
    _silence()
    # An absolute path cannot be mistaken for one of FFmpeg's protocols, as `concat:a.mp4` would.
    capture = cv2.VideoCapture(str(path.resolve()), cv2.CAP_FFMPEG)
    return capture if capture.isOpened() else None


def _system() -> str:
    return sys.platform


def _backends() -> tuple[int, ...]:
    return {
        "win32": (cv2.CAP_MSMF, cv2.CAP_DSHOW),
        "darwin": (cv2.CAP_AVFOUNDATION,),
        "linux": (cv2.CAP_V4L2,),
    }.get(_system(), (cv2.CAP_ANY,))


def _silence() -> None:
    """OpenCV would complain at every retry."""
    if "OPENCV_LOG_LEVEL" not in os.environ:
        getattr(cv2.utils, "logging", cv2).setLogLevel(0)  # older releases have it on cv2 itself
