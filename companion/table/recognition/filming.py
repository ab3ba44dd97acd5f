"""Which phone is the table's camera. It changes only when someone asks, never by a dropout."""

import threading
import time
from collections.abc import Callable

from companion.table.session.guests import Phone
from companion.vision.camera import Camera, CameraError
from companion.vision.camera.clock import RemoteClock
from companion.vision.images import decode_frame

MOST_FRAME_BYTES = 8_000_000
MOST_FRAME_SIDE = 4096
_HOLD = 60.0
"""Seconds of silence for which a phone keeps its place: time to answer a call and come back."""


class Filming:
    """Safe to use from any thread."""

    def __init__(self, camera: Camera) -> None:
        self._camera, self._lock = camera, threading.Lock()
        self._heard, self._their_clock = 0.0, RemoteClock()
        self.clock: Callable[[], float] = time.monotonic

    def role_of(self, phone: Phone) -> str | None:
        """Who is the camera, as this phone would say it: `you`, `another` or nobody."""
        holder = self._camera.source.phone
        return ("you" if holder == phone.id else "another") if holder else None

    def start(self, phone: Phone, *, take_over: bool = False) -> None:
        """Make this phone the camera. Only the host may take over from one that is sending."""
        with self._lock:
            self._claim(phone, take_over)
            self._their_clock = RemoteClock()  # a page that is loaded again counts from zero

    def stop(self, phone: Phone) -> None:
        with self._lock:
            if self.role_of(phone) == "you":
                self._camera.hand_to("")

    def take_frame(self, phone: Phone, data: bytes, stamp: float | None = None) -> None:
        """`stamp` is when it was taken, in seconds on any steady clock of the phone's."""
        arrived = time.monotonic()
        with self._lock:
            self._check(phone, take_over=False)
        image = decode_frame(data, MOST_FRAME_SIDE)
        with self._lock:
            self._claim(phone, take_over=False)
            taken = arrived if stamp is None else self._their_clock.local(stamp, arrived)
            self._camera.push(image, taken)

    def _check(self, phone: Phone, take_over: bool) -> None:
        if self._camera.source.kind != "phone":
            raise CameraError("The table is not using a phone as its camera. The host chooses.")
        if self.role_of(phone) != "another" or self.clock() - self._heard > _HOLD:
            return
        sending = self._camera.status().state == "live"
        if take_over and (phone.host or not sending):
            return
        paused = "Another phone is the camera, and may be back in a moment."
        raise CameraError("Another phone is the camera just now." if sending else paused)

    def _claim(self, phone: Phone, take_over: bool) -> None:
        self._check(phone, take_over)
        self._heard = self.clock()
        if self.role_of(phone) != "you":
            self._their_clock = RemoteClock()
            self._camera.hand_to(phone.id)
