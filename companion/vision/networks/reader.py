"""The second stage: what an upright crop, cut from the full-size frame, shows."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray

from companion.errors import UnreadableError
from companion.vision.networks import settings
from companion.vision.networks.crops import CropShape, Keypoints
from companion.vision.networks.runtime import check_fit, open_model
from companion.vision.reading import Image

Floats = NDArray[np.float32]


def softmax(logits: Floats) -> Floats:
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(powers / powers.sum(axis=-1, keepdims=True))


@dataclass(frozen=True)
class CropReadings:
    """What the reader made of some crops, a row for each."""

    keypoints: Keypoints
    """The keypoints, moved to where the reader thinks they belong."""
    logits: dict[str, Floats]
    """By head."""
    embeddings: Floats


class Reader:
    def __init__(self, path: Path, heads: Mapping[str, Collection[int]] | None = None) -> None:
        """`heads` are those that it must have, each with the numbers of classes that will do."""
        self._session = open_model(path)
        self._outputs = [output.name for output in self._session.get_outputs()]
        try:
            notes = self._session.get_modelmeta().custom_metadata_map
            self.shape = msgspec.json.decode(notes["crop"], type=CropShape)
        except (KeyError, msgspec.DecodeError):
            raise UnreadableError(f"{path} is not a reader: it names no crop.") from None
        blank = np.zeros((1, self.shape.height, self.shape.width, 3), np.uint8)
        widths = {"piece": [2], "offsets": [4], **(heads or {})}
        check_fit(self._session, path, {"crops": blank}, widths)

    def run(self, crops: Image) -> dict[str, Floats]:
        """Every output of the network for one or more crops."""
        batches = (
            crops[first : first + settings.BATCH] for first in range(0, len(crops), settings.BATCH)
        )
        results = [self._session.run(None, {"crops": batch}) for batch in batches]
        return dict(
            zip(self._outputs, map(np.concatenate, zip(*results, strict=True)), strict=True)
        )

    def look(self, image: Image, keypoints: Keypoints) -> CropReadings:
        """Read the crops at one or more keypoints."""
        outputs = self.run(self.shape.cut(image, keypoints))
        offsets = outputs.pop("offsets").view(np.complex64)
        moved = keypoints + offsets * (keypoints[:, 1:] - keypoints[:, :1]) / 1j
        embeddings = outputs.pop("embedding")
        return CropReadings(moved, outputs, embeddings)
