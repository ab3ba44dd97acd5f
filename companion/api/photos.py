"""Reading one picture, in whatever form a program holds it."""

from __future__ import annotations

import io
import os
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import IO, TypeAlias

import numpy as np
from PIL import Image as Pillow

from companion.api.recognisers import FileName, recogniser_for
from companion.errors import UnreadableError
from companion.pieces import Kind
from companion.vision.annotate import annotate
from companion.vision.camera.advice import needs_another
from companion.vision.camera.video import is_video
from companion.vision.images import (
    MAX_BYTES,
    NotAPictureError,
    decode_scaled,
    encode_jpeg,
    from_pillow,
    read_file,
)
from companion.vision.reading import Image, Keypoint, Piece, Reading

PictureSource: TypeAlias = "FileName | bytes | IO[bytes] | Image | Pillow.Image"

_NOTEBOOK_SIDE = 1280
"""Pixels. A notebook stores every picture that it shows."""


@dataclass(frozen=True, slots=True)
class PhotoReading(Reading):
    """A reading that keeps its picture. Its boxes are in the pixels of the picture as given."""

    image: Image = field(repr=False, compare=False)
    """Upright and in BGR order. One of over 20 megapixels is kept reduced."""

    def plot(self) -> Image:
        """A copy of `image` with each piece boxed and named: green if sure, amber if not."""
        scale = max(self.image.shape[:2]) / max(self.size)
        pieces = tuple(_scaled(piece, scale) for piece in self.pieces)
        return annotate(self.image, replace(self, pieces=pieces))

    def _repr_jpeg_(self) -> bytes:
        return encode_jpeg(self.plot(), _NOTEBOOK_SIDE)


def read(
    source: PictureSource,
    pieces: Kind = "cards",
    *,
    model: FileName | None = None,
    profile: FileName | None = None,
    models: FileName | None = None,
) -> PhotoReading:
    """Read the cards, or the "d6", "d10" or "v5" dice, in a picture.

    `source` is a path, a file's bytes, an open binary file, a PIL image, or an array of uint8 in
    OpenCV's BGR order. `profile` names what a table was taught, or is its file. `model` is an
    Ultralytics detector of your own, and `models` a folder of weights that you trained.
    """
    image, scale = _decoded(source)
    found = recogniser_for(pieces, model, profile, models).read(image)
    size = round(image.shape[1] * scale), round(image.shape[0] * scale)
    scaled = tuple(_scaled(piece, scale) for piece in found.pieces)
    return PhotoReading(found.kind, scaled, size, image, blurred=needs_another(image, found))


def _decoded(source: object) -> tuple[Image, float]:
    """The picture, and how many of the source's pixels each of its pixels is across."""
    if isinstance(source, str | os.PathLike):
        name = os.fspath(source)
        try:
            return decode_scaled(read_file(name), name)
        except NotAPictureError:
            if is_video(Path(name)):
                raise NotAPictureError(f"{name} is a video, not a picture.") from None
            raise
    if isinstance(source, np.ndarray):
        return _from_array(source), 1
    if isinstance(source, Pillow.Image):
        return from_pillow(source)
    data = (
        source.read(MAX_BYTES + 1)
        if isinstance(source, io.RawIOBase | io.BufferedIOBase)
        else source
    )
    if isinstance(data, bytes | bytearray | memoryview):
        return decode_scaled(bytes(data), "That data")
    raise UnreadableError(
        "A picture is a path, bytes, a binary file, an array or a PIL image, "
        f"not this {type(source).__name__}."
    )


def _from_array(array: np.ndarray) -> Image:
    planes = array[..., None] if array.ndim == 2 else array
    if planes.ndim != 3 or planes.shape[2] not in (1, 3, 4) or not planes.size:
        raise UnreadableError(f"A picture is height × width × 3, not of shape {array.shape}.")
    if array.dtype != np.uint8:
        raise UnreadableError(f"A picture holds uint8 from 0 to 255, not {array.dtype}.")
    # A copy, since the caller may fill the same array with the next frame before plotting.
    return np.array(np.broadcast_to(planes[..., :3], (*planes.shape[:2], 3)), order="C")


def _scaled(piece: Piece, scale: float) -> Piece:
    if scale == 1:
        return piece
    x1, y1, x2, y2 = (edge * scale for edge in piece.box)
    keypoints = tuple(
        Keypoint(*((x * scale, y * scale) for x, y in (each.head, each.foot)))
        for each in piece.keypoints
    )
    axes = tuple(each * scale for each in piece.face_axes)
    return replace(piece, box=(x1, y1, x2, y2), keypoints=keypoints, face_axes=axes)
