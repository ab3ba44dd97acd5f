import io
import struct
import zlib
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image as Pillow

from companion.demo.drawing.table import draw, row
from companion.errors import UnreadableError
from companion.vision.images import decode_image, decode_scaled, encode_jpeg, load_image
from companion.vision.load import load_recogniser

HAND = ["KS", "10H", "6D"]
CLEAN = draw(row("cards", HAND, 320, 180, 150), (640, 400))
PICTURE = Pillow.fromarray(CLEAN[..., ::-1])
UNDO_ORIENTATION = {
    2: Pillow.Transpose.FLIP_LEFT_RIGHT,
    3: Pillow.Transpose.ROTATE_180,
    4: Pillow.Transpose.FLIP_TOP_BOTTOM,
    5: Pillow.Transpose.TRANSPOSE,
    6: Pillow.Transpose.ROTATE_90,
    7: Pillow.Transpose.TRANSVERSE,
    8: Pillow.Transpose.ROTATE_270,
}


def saved(picture, kind, **options):
    buffer = io.BytesIO()
    picture.save(buffer, kind, **options)
    return buffer.getvalue()


def labels(image):
    return [piece.label for piece in load_recogniser("cards").read(image).pieces]


def assert_clean(image):
    assert image.shape == CLEAN.shape
    assert cv2.absdiff(image, CLEAN).mean() < 5
    assert labels(image) == HAND


@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_exif_orientation(orientation):
    stored = PICTURE.transpose(UNDO_ORIENTATION[orientation]) if orientation > 1 else PICTURE
    exif = Pillow.Exif()
    exif[0x0112] = orientation
    assert_clean(decode_image(saved(stored, "JPEG", exif=exif, quality=90)))


@pytest.mark.parametrize(
    ("mode", "kind"),
    [("RGB", "WEBP"), ("RGBA", "PNG"), ("CMYK", "JPEG"), ("RGB", "TIFF"), ("RGB", "BMP")],
)
def test_formats_and_colour_modes(mode, kind):
    assert_clean(decode_image(saved(PICTURE.convert(mode), kind)))


def test_heic_turned_as_a_phone_stores_it():
    image = load_image(Path(__file__).parent / "turned.heic")
    assert image.shape == CLEAN.shape
    assert labels(image) == HAND


def test_sixteen_bits():
    deep = CLEAN.astype(np.uint16) * 257
    assert_clean(decode_image(cv2.imencode(".png", deep)[1].tobytes()))
    grey = decode_image(cv2.imencode(".png", deep[..., 1])[1].tobytes())
    assert np.array_equal(grey[..., 0], CLEAN[..., 1])


def test_transparent_parts_become_white():
    image = decode_image(saved(Pillow.new("RGBA", (8, 8), (0, 0, 0, 0)), "PNG"))
    assert image.min() == 255


def test_forty_eight_megapixels_are_reduced():
    image, scale = decode_scaled(encode_jpeg(cv2.resize(CLEAN, (8800, 5500))), "big.jpg")
    assert (image.shape, scale) == ((2750, 4400, 3), 2)
    assert labels(image) == HAND


@pytest.mark.parametrize("name", ["PHOTO.JPG", "really a jpeg.png", "Zoë 🎲 стол"])
def test_the_name_does_not_matter(tmp_path, name):
    (tmp_path / name).write_bytes(encode_jpeg(CLEAN))
    assert_clean(load_image(tmp_path / name))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"just some text", "is not a picture"),
        (b"\xff\xd8\xff", "cut off or damaged"),
        (encode_jpeg(CLEAN)[:9000], "cut off or damaged"),
        (saved(PICTURE, "PNG")[:9000], "cut off or damaged"),
        (saved(PICTURE, "WEBP")[:3000], "cut off or damaged"),
        (b"\0\0\0\x18ftypheic" + bytes(40), "cut off or damaged"),
    ],
    ids=["empty", "text", "header", "jpeg", "png", "webp", "heic"],
)
def test_bad_files_name_their_fault(data, cause):
    with pytest.raises(UnreadableError, match=f"x.jpg .*{cause}"):
        decode_image(data, "x.jpg")


def test_too_many_pixels_are_refused_from_the_header():
    data = bytearray(saved(PICTURE, "PNG"))
    data[16:24] = struct.pack(">II", 60_000, 60_000)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    with pytest.raises(UnreadableError, match="60000 × 60000 pixels; the limit is 70 megapixels"):
        decode_image(bytes(data))
