"""The loops that drain each kind of source. They run on the camera's thread."""

import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import cast

import cv2

from companion.errors import UnreadableError
from companion.vision.camera.capture import open_webcam, permission_hint
from companion.vision.camera.macos import awaits_permission
from companion.vision.camera.source import CameraError, Source
from companion.vision.camera.video import FRAME_GAP, video_frames
from companion.vision.camera.webcams import list_webcams
from companion.vision.reading import Image

_GRAB_GAP = 0.01
"""Seconds between two grabs, at the least. DirectShow's return at once, with or without a frame."""


def read_frames(
    source: Source, stop: threading.Event, patience: float
) -> Iterator[tuple[float, Image]]:
    """Yield (time taken, frame) until `stop`, or raise `CameraError` with what went wrong."""
    if source.kind == "file":
        yield from _play(Path(source.address), stop)
        return
    if source.kind == "stream":
        from companion.vision.camera.stream import read_stream  # loads a second FFmpeg

        yield from read_stream(source, stop, patience)
        return
    capture = _open(source)
    try:
        yield from _drain(capture, stop, patience)
    finally:
        capture.release()
    raise CameraError(f"{source.name} stopped sending pictures.")


def _open(source: Source) -> cv2.VideoCapture:
    index = _index_now(source)
    if awaits_permission():
        raise CameraError("macOS is asking, on the laptop's screen, whether to allow the camera.")
    capture = open_webcam(index)
    if capture is None:
        unplugged = "" if source.webcam else "unplugged, "
        hint = permission_hint()
        raise CameraError(f"{source.name} is {unplugged}blocked or in use elsewhere. {hint}")
    with ExitStack() as unless_right:
        unless_right.callback(capture.release)
        if _index_now(source) != index:  # so what was opened may be another
            raise CameraError(f"{source.name} is being plugged in again.")
        unless_right.pop_all()
    return capture


def _index_now(source: Source) -> int:
    if source.webcam is None:
        return int(source.address)
    if found := source.webcam.among(list_webcams()):
        return found.index
    raise CameraError(f"{source.name} is unplugged. Plug it in where it was, or choose another.")


def _drain(
    capture: cv2.VideoCapture, stop: threading.Event, patience: float
) -> Iterator[tuple[float, Image]]:
    """Take every frame, so that none waits in OpenCV's buffer, but convert only those used."""
    given, heard = 0.0, time.monotonic()
    while not stop.is_set() and capture.grab():
        if time.monotonic() - given >= FRAME_GAP:
            given = time.monotonic()
            decoded, image = capture.retrieve()
            if decoded:
                yield given, cast(Image, image)
                heard = time.monotonic()
            elif given - heard > patience:  # a stalled DirectShow camera still grabs
                return
        else:
            stop.wait(_GRAB_GAP)


def _play(path: Path, stop: threading.Event) -> Iterator[tuple[float, Image]]:
    """Play once in real time, then hold the last frame: a loop would score each roll again."""
    began = None
    try:
        for seconds, image in video_frames(path):
            if began is None:  # only now, or the frames after a slow opening would come in a rush
                began = time.monotonic() - seconds
            if stop.wait(began + seconds - time.monotonic()):
                return
            yield began + seconds, image
    except UnreadableError as error:
        raise CameraError(str(error)) from None
    while not stop.wait(2 * FRAME_GAP):
        yield time.monotonic(), image
