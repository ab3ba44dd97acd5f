"""Opening a webcam, with the settings that each system needs."""

import os
import sys

import cv2

from companion.vision.camera.webcams import backend

_WANTED_SIZE = (1920, 1080)
_WANTED_RATE = 30


def permission_hint() -> str:
    """Where this system keeps the switch that blocks a webcam."""
    return {
        "darwin": "Allow Terminal in System Settings, Privacy & Security, Camera.",
        "win32": "Allow desktop apps in Settings, Privacy & security, Camera.",
    }.get(sys.platform, "Your user may need to be in the video group.")


def open_webcam(index: int) -> cv2.VideoCapture | None:
    """Open a webcam at 1080p, or the nearest size it has."""
    _silence()
    capture = cv2.VideoCapture(index, backend())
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


def _silence() -> None:
    """OpenCV would complain at every retry."""
    if "OPENCV_LOG_LEVEL" not in os.environ:
        getattr(cv2.utils, "logging", cv2).setLogLevel(0)  # older releases have it on cv2 itself
