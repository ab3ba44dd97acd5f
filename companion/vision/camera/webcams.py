"""The webcams that are plugged in, and knowing one again when its number has changed."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

import cv2

PREFIX = "webcam:"


@dataclass(frozen=True, slots=True)
class Webcam:
    index: int
    """Good only until a camera is plugged in or out."""
    name: str
    model: str = ""
    """Its USB vendor and product, if it has them."""
    place: str = ""
    """Tells it from another of its model: the system's id for it, or its USB port."""


@dataclass(frozen=True, slots=True)
class Identity:
    """What is remembered of a webcam."""

    name: str
    model: str = ""
    place: str = ""
    twin: bool = False
    """Another like it was plugged in when it was chosen, so only its place tells it."""

    @classmethod
    def of(cls, webcam: Webcam, plugged_in: Sequence[Webcam]) -> "Identity":
        return cls(webcam.name, webcam.model, webcam.place, len(_alike(webcam, plugged_in)) > 1)

    @classmethod
    def parse(cls, text: str) -> "Identity":
        parts = dict(parse_qsl(text.removeprefix(PREFIX)))
        name, model, place = (parts.get(key, "") for key in ("name", "model", "place"))
        return cls(name, model, place, "twin" in parts)

    @property
    def text(self) -> str:
        parts = {"name": self.name, "model": self.model, "place": self.place}
        return PREFIX + urlencode(parts | ({"twin": "yes"} if self.twin else {}))

    def among(self, plugged_in: Sequence[Webcam]) -> Webcam | None:
        """This webcam, even in another port, unless it cannot be told from another."""
        alike = _alike(self, plugged_in)
        in_place = [each for each in alike if each.place == self.place]
        found = in_place if in_place or self.twin else alike
        return found[0] if len(found) == 1 else None


def _alike(one: Webcam | Identity, plugged_in: Sequence[Webcam]) -> list[Webcam]:
    return [each for each in plugged_in if (each.name, each.model) == (one.name, one.model)]


def backend() -> int:
    """Each numbers the cameras its own way, so one is used both to list and to open them.

    OpenCV's headless wheel for Windows has no Media Foundation.
    """
    known = {"win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION, "linux": cv2.CAP_V4L2}
    return known.get(sys.platform, cv2.CAP_ANY)


def list_webcams() -> list[Webcam]:
    """The webcams that are plugged in. None is opened, so no light comes on."""
    try:
        # It loads the system's own frameworks, which the N editions of Windows lack.
        from cv2_enumerate_cameras import enumerate_cameras

        found = enumerate_cameras(backend())
    except (ImportError, NotImplementedError, OSError, RuntimeError):
        return []
    return [
        Webcam(
            each.index,
            str(each.name or "A webcam"),
            f"{each.vid:04x}-{each.pid:04x}" if each.vid and each.pid else "",
            _place(str(each.path or "")),
        )
        for each in sorted(found, key=lambda each: each.index)
    ]


def _place(path: str) -> str:
    """Linux's path is only the camera's number again, so there the port is looked up."""
    if not path.startswith("/dev/video"):
        return path
    device = Path("/sys/class/video4linux", Path(path).name, "device")
    return device.resolve().name if device.exists() else ""
