"""What a cheap camera makes of a picture: noise, drifting exposure, hunting focus, compression."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import cast

import av
import cv2
import numpy as np

from companion.vision.reading import Image

_BLOTCH = 4
"""Pixels across a blotch of colour noise. Unlike fine grain, it survives scaling down."""
_HUNT = (3.7, 0.6)
"""Seconds between hunts of the focus, and the length of one."""


@dataclass(frozen=True, slots=True)
class Flaws:
    noise: float = 3.0
    """The standard deviation of the grain, in levels."""
    drift: float = 0.0
    """The share by which the exposure wanders."""
    defocus: float = 0.0
    """The blur, in pixels, at the worst of each hunt of the focus."""


class Sensor:
    def __init__(self, size: tuple[int, int], flaws: Flaws, seed: int) -> None:
        self._size, self._flaws, self._rng = size, flaws, np.random.default_rng(seed)
        self._grain = self._noise(size)

    def capture(self, clean: Image, time: float) -> Image:
        (width, height), flaws = self._size, self._flaws
        image: cv2.typing.MatLike = clean
        hunt = (time + 1) % _HUNT[0] / _HUNT[1]
        if flaws.defocus and 0.05 < hunt < 0.95:
            image = cv2.GaussianBlur(image, (0, 0), flaws.defocus * math.sin(math.pi * hunt))
        gain = 1 + flaws.drift * (0.7 * math.sin(1.1 * time) + 0.3 * math.sin(4.3 * time))
        grain = self._grain[self._rng.permutation(height)]  # as good as new, at a tenth of the cost
        blotches = cv2.resize(self._noise((width // _BLOTCH, height // _BLOTCH)), self._size)
        image = cv2.addWeighted(image, gain, grain, 1, -128)
        return cast(Image, cv2.addWeighted(image, 1, blotches, 1, -128))

    def _noise(self, size: tuple[int, int]) -> Image:
        levels = self._rng.standard_normal((size[1], size[0], 3), np.float32) * self._flaws.noise
        return np.clip(levels + 128.5, 0, 255).astype(np.uint8)


def write_h264(path: Path, frames: Iterable[Image], size: tuple[int, int], rate: int) -> Path:
    """Write H.264 with a key frame each second, as a phone or a network camera does."""
    with av.open(str(path), "w") as video:
        stream = video.add_stream("libx264", rate, {"crf": "25", "preset": "superfast"})
        stream.width, stream.height, stream.pix_fmt = *size, "yuv420p"
        stream.codec_context.gop_size, stream.codec_context.thread_count = rate, 1
        for image in frames:
            planes = cv2.cvtColor(image, cv2.COLOR_BGR2YUV_I420)
            video.mux(stream.encode(av.VideoFrame.from_ndarray(cast(Image, planes), "yuv420p")))
        video.mux(stream.encode())
    return path
