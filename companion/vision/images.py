"""Pictures as people bring them, decoded to the same upright 8-bit BGR."""

import io
import struct
from contextlib import suppress
from pathlib import Path
from typing import cast

import cv2
import numpy as np
from pi_heif import HeifImageFile
from PIL import (
    AvifImagePlugin,
    BmpImagePlugin,
    GifImagePlugin,
    ImageFile,
    ImageOps,
    JpegImagePlugin,
    PngImagePlugin,
    TiffImagePlugin,
    WebPImagePlugin,
)
from PIL import Image as Pillow

from companion.errors import UnreadableError
from companion.vision.reading import Image

MAX_BYTES = 100 * 2**20
MAX_PIXELS = 70_000_000
MAX_JPEG_PIXELS = 210_000_000
"""A JPEG may be larger, because it can be decoded straight to a smaller size."""
_WORKING_PIXELS = 20_000_000  # anything larger is reduced: it would only cost time and memory

_FAULTS = (OSError, SyntaxError, ValueError, EOFError, RuntimeError, struct.error, IndexError)


class NotAPictureError(UnreadableError):
    """The data does not begin as any known kind of picture does."""


def _decoder(data: bytes) -> type[ImageFile.ImageFile] | None:
    """Chosen here by content, because importing Ultralytics patches `PIL.Image.open`."""
    if data[4:8] == b"ftyp":
        if data[8:12] in (b"avif", b"avis"):
            return AvifImagePlugin.AvifImageFile
        heif: type[ImageFile.ImageFile] = HeifImageFile
        return heif if data[8:11] in (b"hei", b"hev", b"mif", b"msf") else None
    if data[:4] == b"RIFF" and data[8:12] == b"WEBP":
        return WebPImagePlugin.WebPImageFile
    starts: dict[tuple[bytes, ...], type[ImageFile.ImageFile]] = {
        (b"\xff\xd8\xff",): JpegImagePlugin.JpegImageFile,
        (b"\x89PNG",): PngImagePlugin.PngImageFile,
        (b"II*\0", b"MM\0*"): TiffImagePlugin.TiffImageFile,
        (b"GIF8",): GifImagePlugin.GifImageFile,
        (b"BM",): BmpImagePlugin.BmpImageFile,
    }
    return next((decoder for start, decoder in starts.items() if data.startswith(start)), None)


def decode_image(data: bytes, name: str = "That file") -> Image:
    """Decode a photo. One of over 20 megapixels comes back reduced by a whole factor."""
    return decode_scaled(data, name)[0]


def decode_scaled(data: bytes, name: str) -> tuple[Image, float]:
    """The decoded photo, and how many of the file's pixels each of its pixels is across."""
    if not data:
        raise UnreadableError(f"{name} is empty.")
    decoder = _decoder(data)
    if decoder is None:
        raise NotAPictureError(f"{name} is not a picture. JPEG, HEIC, PNG and WebP can be read.")
    if len(data) > MAX_BYTES:
        raise UnreadableError(f"{name} is larger than the limit of {MAX_BYTES // 2**20} MB.")
    try:
        picture: Pillow.Image = decoder(io.BytesIO(data))
        width, height = picture.size
        limit = MAX_JPEG_PIXELS if picture.format == "JPEG" else MAX_PIXELS
        if picture.info.get("progressive"):  # whose decoder holds the whole picture regardless
            limit = MAX_PIXELS
        if width * height > limit:
            raise UnreadableError(
                f"{name} has {width} × {height} pixels; the limit is {limit // 10**6} megapixels."
            )
        plain = (picture.format, picture.mode, data[-2:]) == ("JPEG", "RGB", b"\xff\xd9")
        quick = _whole_jpeg(data) if plain and width * height <= _WORKING_PIXELS else None
        image = _pixels(picture) if quick is None else quick
    except UnreadableError:
        raise
    except (MemoryError, Pillow.DecompressionBombError) as error:
        raise UnreadableError(f"{name} is too large for this computer's memory.") from error
    except _FAULTS as error:
        raise UnreadableError(f"{name} is cut off or damaged.") from error
    return image, max(width, height) / max(image.shape[:2])


def _whole_jpeg(data: bytes) -> "Image | None":
    """In under half of Pillow's time, which is left to name any fault."""
    with suppress(cv2.error):
        return cast("Image | None", cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR))
    return None


def decode_frame(data: bytes, most_side: int) -> Image:
    """Decode a frame of live video. One that is too large is refused by its header."""
    size = (0, 0)
    with suppress(*_FAULTS):  # `decode_image` then names the fault
        size = JpegImagePlugin.JpegImageFile(io.BytesIO(data)).size
    if (
        max(size) <= most_side
        and max((image := decode_image(data, "That frame")).shape) <= most_side
    ):
        return image
    raise UnreadableError(f"A frame may be up to {most_side} pixels on a side.")


def from_pillow(picture: Pillow.Image) -> tuple[Image, float]:
    """As `decode_scaled`, for a picture that is already open. It is left as it was."""
    if not picture.width or not picture.height:
        raise UnreadableError("That picture is empty.")
    try:
        image = _pixels(ImageOps.exif_transpose(picture))
    except _FAULTS as error:
        raise UnreadableError("That picture is closed, cut off or damaged.") from error
    return image, max(picture.size) / max(image.shape[:2])


def _pixels(picture: Pillow.Image) -> Image:
    def excess() -> int:
        return int(np.ceil(np.sqrt(picture.width * picture.height / _WORKING_PIXELS)))

    picture.draft(None, (max(1, picture.width // excess()), max(1, picture.height // excess())))
    picture.load()
    ImageOps.exif_transpose(picture, in_place=True)
    if picture.mode.startswith("I"):  # 16-bit grey, which convert() would clip to white
        picture = Pillow.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if picture.mode not in ("RGB", "RGBA"):
        picture = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
    if excess() > 1:
        picture = picture.reduce(excess())
    if picture.mode == "RGBA":
        paper = Pillow.new("RGB", picture.size, "white")
        paper.paste(picture, mask=picture)
        picture = paper
    return np.asarray(cv2.cvtColor(np.asarray(picture), cv2.COLOR_RGB2BGR), np.uint8)


def read_file(path: Path | str) -> bytes:
    """A picture file's bytes. Of anything else, only enough to see that it is none."""
    try:
        with Path(path).open("rb") as file:
            start = file.read(16)
            return start + file.read(MAX_BYTES) if _decoder(start) else start
    except OSError as error:
        raise UnreadableError(f"Cannot open {path}: {error.strerror}.") from error
    except ValueError as error:
        raise UnreadableError(f"{str(path)[:80]!r} cannot be the name of a file.") from error


def load_image(path: Path | str) -> Image:
    return decode_image(read_file(path), str(path))


def encode_jpeg(image: Image, longest: int | None = None, quality: int = 85) -> bytes:
    """A JPEG of the image, reduced if need be so that neither side exceeds `longest`."""
    scale = longest / max(image.shape[:2]) if longest else 1
    if scale < 1:
        size = [max(1, round(side * scale)) for side in image.shape[1::-1]]
        image = np.asarray(cv2.resize(image, size, interpolation=cv2.INTER_AREA), np.uint8)
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
