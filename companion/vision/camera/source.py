"""The text that names a camera, as typed after `--camera` or on the camera page."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal
from unicodedata import category

from companion.errors import CompanionError
from companion.vision.camera.address import AddressError, is_address, parse_address
from companion.vision.camera.webcams import PREFIX, Identity, list_webcams

_MOST_CAMERAS = 100  # OpenCV reads the hundreds of an index as the name of a back end
_LONGEST_TEXT = 2000


class CameraError(CompanionError):
    """A camera that is badly named, missing or silent."""


@dataclass(frozen=True, slots=True)
class Source:
    kind: Literal["none", "usb", "stream", "file", "phone"]
    address: str = field(repr=False)
    """The text that selects this source again. It may hold a stream's password."""
    name: str
    """What to call it in front of guests: no password, query or folder."""
    phone: str = field(default="", repr=False)
    """The id of the phone that is filming. Another phone is another view of the table."""
    webcam: Identity | None = None
    """None for a webcam that is so far known only by its number."""


def parse_source(text: str) -> Source:
    """Understand `none`, `phone`, a webcam's number, a stream's address or a video's path."""
    text = text.strip().strip('"')  # Windows' “Copy as path” adds the quotes
    # Any kind of space is fine: macOS puts a narrow one in the name of a recording.
    unprintable = (sign for sign in text if not sign.isprintable() and category(sign) != "Zs")
    if len(text) > _LONGEST_TEXT or any(unprintable):
        raise CameraError("That camera address is too long or has a control character in it.")
    if text.lower() in ("", "none"):
        return Source("none", "none", "No camera")
    if text.lower() == "phone":
        return Source("phone", "phone", "The phone camera")
    if text.isascii() and text.isdigit():
        if int(text) >= _MOST_CAMERAS:
            raise CameraError(f"There is no camera {text}: webcams are numbered from 0 to 99.")
        return Source("usb", str(int(text)), f"Camera {int(text)}")
    if text.startswith(PREFIX) and (identity := Identity.parse(text)).name:
        return _webcam(identity)
    return _file(text) or _stream(text)


def pinned(source: Source) -> Source:
    """In place of a webcam's number, the webcam that has that number now, if one has."""
    if source.kind != "usb" or source.webcam:
        return source
    plugged_in = list_webcams()
    found = next((each for each in plugged_in if str(each.index) == source.address), None)
    return _webcam(Identity.of(found, plugged_in)) if found else source


def _webcam(identity: Identity) -> Source:
    return Source("usb", identity.text, identity.name, webcam=identity)


def _file(text: str) -> Source | None:
    try:
        path = Path(text).expanduser().resolve()
        return Source("file", str(path), f"The video {path.name}") if path.is_file() else None
    except (OSError, RuntimeError):
        return None


def _stream(text: str) -> Source:
    if not is_address(text):
        may_hold_password = any(sign in text for sign in "@?=")
        missing = "such video file" if may_hold_password else f"video file {text}"
        raise CameraError(
            f"There is no {missing}. A camera is a number, an rtsp:// or http:// "
            "address, a video file, phone or none."
        )
    try:
        address = parse_address(text)
    except AddressError as error:
        raise CameraError(str(error)) from None
    host = address.public_host
    return Source("stream", address.url, f"The stream from {host}" if host else "The stream")
