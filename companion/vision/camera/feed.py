"""One camera for the whole program: its newest frame, its health, and reconnecting."""

import threading
import time
import zlib
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, cast

import cv2

from companion.errors import UnreadableError
from companion.vision.camera.readers import read_frames
from companion.vision.camera.source import CameraError, Source, parse_source, pinned
from companion.vision.camera.video import video_frames
from companion.vision.reading import Image

_RETRY_PAUSES = (0.1, 0.3, 0.7)
"""As shares of the patience; the last is repeated for as long as the camera stays away."""
_OPENING_PATIENCE = 4
"""How many times longer a device may take to open. Its reader usually names a cause before then."""
_NO_PHONE = "No phone is filming."
_TICK = 0.001
"""Seconds that are put between two frames whose stamps say otherwise."""


@dataclass(frozen=True, slots=True)
class Frame:
    image: Image
    """Shared between threads: copy it before drawing on it."""
    time: float
    """When it was taken, as near as is known, on the clock of `time.monotonic`. It only rises."""
    number: int


@dataclass(frozen=True, slots=True)
class CameraStatus:
    state: Literal["none", "connecting", "live", "lost"]
    name: str
    detail: str
    """One sentence for the people at the table."""
    size: tuple[int, int] | None = None
    """Width and height of the frames that really arrive, whatever was asked for."""


class Camera:
    """Keeps only the newest frame of the chosen source. Safe to use from any thread.

    A source that sends no new picture for `patience` seconds is lost, and is tried again until
    it comes back.
    """

    def __init__(self, patience: float = 3.0) -> None:
        self._patience = patience
        self._changed = threading.Condition()
        self._listeners: list[Callable[[], None]] = []
        self._source = parse_source("none")
        self._status = _first_status(self._source)
        self._stop = threading.Event()
        self._threads: list[threading.Thread] = []
        self._frame: Frame | None = None
        self._count = 0
        self._taken = self._heard = 0.0
        self.mirrored = False
        """Set for a source that shows a mirror image, which is then flipped back."""

    @property
    def source(self) -> Source:
        return self._source

    def use(self, text: str) -> None:
        """Switch to the source that `text` names. A bad one raises, and the old one stays."""
        source = pinned(parse_source(text))
        if source.kind == "file":
            _check_video(Path(source.address))
        with self._changed:
            if source.kind == "phone" and self._source.phone:
                return  # the phone that is filming goes on
            self._stop.set()
            self._stop = stop = threading.Event()
            self._source, self._status, self._frame = source, _first_status(source), None
            self._heard = time.monotonic()
            jobs = {"none": [], "phone": [self._guard]}.get(source.kind, [self._guard, self._read])
            started = [
                threading.Thread(target=job, args=(source, stop), name="camera", daemon=True)
                for job in jobs
            ]
            self._threads = [thread for thread in self._threads if thread.is_alive()] + started
            for thread in started:
                thread.start()
            self._changed.notify_all()
        self._announce()

    def close(self) -> None:
        """Release the device. A read that is stuck in a driver is left to end by itself."""
        self.use("none")
        deadline = time.monotonic() + 0.5
        for thread in self._threads:
            thread.join(max(0.0, deadline - time.monotonic()))

    def hand_to(self, phone: str) -> None:
        """Note which phone's frames follow, or with "" that the phone has stopped."""
        with self._changed:
            if self._source.kind != "phone":
                return
            self._source, self._frame = replace(self._source, phone=phone), None
            self._status, self._heard = _first_status(self._source), time.monotonic()
            if not phone:
                self._status = replace(self._status, state="lost", detail=_NO_PHONE)
            self._changed.notify_all()
        self._announce()

    def push(self, image: Image, taken: float | None = None) -> None:
        """Take a frame that a phone sent, with the time at which it was taken if that is known."""
        with self._changed:
            source, stop = self._source, self._stop
        if source.kind != "phone":
            raise CameraError("The table is not using a phone as its camera. The host chooses.")
        self._publish(image, time.monotonic() if taken is None else taken, source, stop)

    def status(self) -> CameraStatus:
        return self._status

    def on_change(self, listener: Callable[[], None]) -> None:
        """Call `listener`, from any thread and with no lock held, after each change of status."""
        self._listeners.append(listener)

    def newest(self) -> Frame | None:
        """The newest frame, or None unless the camera is live: an old picture would mislead."""
        return self._frame

    def next_frame(self, after: int, timeout: float) -> Frame | None:
        """Wait for a frame with a number above `after`."""
        with self._changed:
            arrived = self._changed.wait_for(
                lambda: self._frame is not None and self._frame.number > after, timeout
            )
            return self._frame if arrived else None

    def snapshot(self) -> Image:
        """The newest picture, or a `CameraError` that says why there is none."""
        with self._changed:
            self._changed.wait_for(lambda: self._status.state != "connecting", self._patience)
            if self._frame is None:
                raise CameraError(f"{self._status.detail} Take a photo or tap the pieces in.")
            return self._frame.image

    def _read(self, source: Source, stop: threading.Event) -> None:
        failures, previous = 0, None
        while not stop.is_set():
            fresh_at, source = None, self._pin(source, stop)
            try:
                for taken, image in read_frames(source, stop, self._patience):
                    if source.kind == "usb":
                        # A real sensor never gives the same bytes twice; an unplugged one may.
                        fresh_at = fresh_at or time.monotonic()
                        fingerprint = zlib.crc32(image[::8].tobytes())
                        if fingerprint == previous:
                            if time.monotonic() - fresh_at > self._patience:
                                raise CameraError(f"{source.name} is frozen on one picture.")
                            continue
                        previous, fresh_at = fingerprint, time.monotonic()
                    failures = 0
                    self._publish(image, taken, source, stop)
            except CameraError as error:
                self._lose(str(error), stop)
            except cv2.error:
                self._lose(f"{source.name} sent a picture that cannot be decoded.", stop)
            stop.wait(self._patience * _RETRY_PAUSES[min(failures, len(_RETRY_PAUSES) - 1)])
            failures += 1

    def _pin(self, source: Source, stop: threading.Event) -> Source:
        """A number that no webcam had when it was chosen is given to the first that takes it."""
        known = pinned(source)
        with self._changed:
            if known is not source and not stop.is_set():
                self._source = known
        return known

    def _guard(self, source: Source, stop: threading.Event) -> None:
        """Notice silence, which the reader cannot do while it is stuck in a read."""
        while not stop.wait(self._patience / 6):
            state, silence = self._status.state, (time.monotonic() - self._heard) / self._patience
            if state == "live" and silence > 1:
                self._lose(f"{self._source.name} stopped sending pictures.", stop)
            elif state == "connecting" and source.kind == "phone" and silence > 1:
                self._lose(_NO_PHONE, stop)
            elif state == "connecting" and silence > _OPENING_PATIENCE:
                self._lose(f"{source.name} has sent no picture.", stop)

    def _publish(self, image: Image, taken: float, source: Source, stop: threading.Event) -> None:
        if self.mirrored:
            image = cast(Image, cv2.flip(image, 1))
        status = CameraStatus(
            "live", source.name, f"{source.name} is live.", (image.shape[1], image.shape[0])
        )
        with self._changed:
            if stop.is_set():
                return
            self._count += 1
            self._taken, self._heard = max(taken, self._taken + _TICK), time.monotonic()
            self._frame = Frame(image, self._taken, self._count)
            differs, self._status = status != self._status, status
            self._changed.notify_all()
        if differs:
            self._announce()

    def _lose(self, detail: str, stop: threading.Event) -> None:
        with self._changed:
            status = replace(self._status, state="lost", detail=detail)
            if stop.is_set() or status == self._status:
                return
            self._status, self._frame = status, None
            self._changed.notify_all()
        self._announce()

    def _announce(self) -> None:
        for listener in self._listeners:
            listener()


def _first_status(source: Source) -> CameraStatus:
    if source.kind == "none":
        return CameraStatus("none", source.name, "No camera is chosen.")
    waiting = "has sent no picture yet" if source.kind == "phone" else "is starting"
    return CameraStatus("connecting", source.name, f"{source.name} {waiting}.")


def _check_video(path: Path) -> None:
    try:
        with closing(video_frames(path)) as frames:
            next(frames)
    except UnreadableError as error:
        raise CameraError(str(error)) from None
