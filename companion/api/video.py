"""Watching a webcam, a network camera or a video file."""

import os
from collections.abc import Generator
from contextlib import closing
from pathlib import Path

from companion.api.recognisers import FileName, recogniser_for
from companion.pieces import Kind
from companion.vision.camera import Camera, CameraError
from companion.vision.camera.source import parse_source
from companion.vision.reading import Recogniser
from companion.vision.tracking import Scene, Watcher, watch_video

__all__ = ["Scene", "watch"]

_POLL = 0.2
"""Seconds between looks at a silent camera's status."""


def watch(
    source: int | FileName,
    pieces: Kind = "cards",
    *,
    model: FileName | None = None,
    profile: FileName | None = None,
    timeout: float = 30,
    models: FileName | None = None,
) -> Generator[Scene, None, None]:
    """Yield a scene each time that dice have been rolled, or the cards have changed.

    `source` is a webcam's number, an rtsp:// or http:// address, or a video file. A file is read
    as fast as it can be, and ends. A camera is watched until the loop is left; CameraError is
    raised if it cannot be opened, or sends nothing for `timeout` seconds.
    """
    if isinstance(source, os.PathLike):
        source = str(Path(source).absolute())  # a file may be called 0
    if not isinstance(source, int | str) or (isinstance(source, int) and source < 0):
        raise CameraError(f"A camera is a number from 0, an address or a path, not {source!r:.40}.")
    found = parse_source(str(source))
    if found.kind in ("none", "phone"):
        raise CameraError("Name a webcam's number, an address or a video file to watch.")
    recogniser = recogniser_for(pieces, model, profile, models)
    if found.kind == "file":
        return (scene for scene in watch_video(Path(found.address), recogniser))
    return _watch_camera(str(source), recogniser, timeout)


def _watch_camera(
    source: str, recogniser: Recogniser, timeout: float
) -> Generator[Scene, None, None]:
    watcher, number, start, silence = Watcher(recogniser), 0, None, 0.0
    with closing(Camera()) as camera:
        camera.use(source)
        while True:
            frame = camera.next_frame(number, _POLL)
            if frame is None:
                status, silence = camera.status(), silence + _POLL
                if status.state == "lost" and (start is None or silence >= timeout):
                    raise CameraError(status.detail)
                if silence >= timeout:
                    raise CameraError(f"{status.name} sent no picture for {timeout:g} seconds.")
                continue
            number, start, silence = frame.number, frame.time if start is None else start, 0.0
            scene = watcher.feed(frame.image, frame.time - start)
            if scene and scene.event:
                yield scene
