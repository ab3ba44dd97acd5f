"""Pictures from a network camera: an RTSP or MJPEG stream, or a snapshot address that is polled.

They are read with PyAV, because OpenCV scales every frame to the size of the first.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

import av
import numpy as np
from av.container import InputContainer
from av.video.reformatter import VideoReformatter

from companion.vision.camera.clock import RemoteClock
from companion.vision.camera.source import CameraError, Source
from companion.vision.camera.video import FRAME_GAP, open_container, upright
from companion.vision.reading import Image

_POLL_GAP = 0.1
"""Seconds between two requests for a snapshot. Each is a new connection to a small device."""
_REPEAT_GAP = 0.6
"""Seconds before the same snapshot is passed on again. It is longer than a frame of the slowest
camera lasts, or a die that tumbles would seem to lie still."""
_OPENING_PATIENCE = 3
"""How many times longer than for any other the first picture is waited for: it is a key frame."""
_OPTIONS = {
    "rtsp_flags": "prefer_tcp",  # UDP loses parts of pictures on Wi-Fi
    # FFmpeg would study 5 seconds or 20 frames first, which a slow camera takes long to send.
    "analyzeduration": "1",
    "fpsprobesize": "0",
    "probesize": "32",
}
_CAUSES: dict[type | tuple[type, ...], str] = {
    (av.HTTPUnauthorizedError, av.HTTPForbiddenError): "refuses the user name or password.",
    av.HTTPNotFoundError: "has nothing at that path. Check the end of the address.",
    av.InvalidDataError: "sends something that is not video. Use the address of the video itself.",
}
_SILENT = "does not answer with video. Check its address, password and network."


def read_stream(
    source: Source, stop: threading.Event, patience: float
) -> Iterator[tuple[float, Image]]:
    """Yield (time taken, frame) until `stop`, or raise `CameraError` with the cause."""
    count = 0
    with _open(source, patience) as container:
        for picture in _pictures(container, stop, patience):
            count += 1
            yield picture
        # A snapshot address is told by what it does, since its path may be anything.
        is_snapshot = count == 1 and container.format.name not in ("rtsp", "mpjpeg")
    if is_snapshot:
        yield from _poll(source, stop, patience, picture)
    raise CameraError(f"{source.name} {'stopped sending pictures.' if count else _SILENT}")


def _poll(
    source: Source, stop: threading.Event, patience: float, given: tuple[float, Image]
) -> Iterator[tuple[float, Image]]:
    """Ask for one snapshot after another, until none has come for `patience` seconds."""
    asked = answered = given[0]
    while not stop.wait(asked + _POLL_GAP - time.monotonic()):
        asked = time.monotonic()
        if asked - answered > patience:
            return
        with suppress(CameraError), _open(source, patience) as container:
            for _, image in islice(_pictures(container, stop, patience), 1):
                answered = time.monotonic()
                overdue = asked - given[0] > min(_REPEAT_GAP, patience / 3)
                if overdue or not np.array_equal(image, given[1]):
                    given = asked, image
                    yield given


def _open(source: Source, patience: float) -> InputContainer:
    try:
        waits = (_OPENING_PATIENCE * patience, patience)
        return open_container(source.address, _OPTIONS, timeout=waits)
    except av.FFmpegError as error:  # whose own words quote the address, password and all
        cause = next((text for kind, text in _CAUSES.items() if isinstance(error, kind)), _SILENT)
        raise CameraError(f"{source.name} {cause}") from None


def _pictures(
    container: InputContainer, stop: threading.Event, patience: float
) -> Iterator[tuple[float, Image]]:
    """Take every packet, so that none waits in a buffer, but convert only the frames used."""
    if not container.streams.video or container.streams.video[0].codec_context is None:
        return
    video, converter, clock = container.streams.video[0], VideoReformatter(), RemoteClock()
    each_stands_alone = video.codec_context.codec.intra_only
    stamped = container.format.name == "rtsp"  # FFmpeg makes up the stamps of MJPEG
    due, deadline = 0.0, time.monotonic() + _OPENING_PATIENCE * patience
    with suppress(av.FFmpegError):  # which is also how a reply of no stated length ends
        for packet in container.demux(video):
            taken = arrived = time.monotonic()
            if stop.is_set() or arrived > deadline:
                return
            if each_stands_alone and not stamped and arrived < due:
                continue
            try:
                frames = video.decode(packet)
            except av.InvalidDataError:  # one damaged picture is no reason to hang up
                continue
            for frame in frames:
                if stamped and frame.pts is not None:
                    taken = clock.local(frame.time, arrived)
                if taken >= due:
                    due, deadline = taken + FRAME_GAP, arrived + _OPENING_PATIENCE * patience
                    yield taken, upright(frame, converter)
