"""The readers that can be trained."""

from companion.vision.cards.labels import GLYPHS
from companion.vision.networks.crops import CropShape
from scripts.train.dice_crops import FACE_READER
from scripts.train.reader_crops import ReaderSpec

READERS = {
    "cards": ReaderSpec(CropShape(48, 48, 16, 0.5), {"rank": len(GLYPHS), "suit": 4, "side": 2}),
    "dice": FACE_READER,
}
