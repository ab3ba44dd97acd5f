"""Hand-held video made from a photo: a window that moves, shakes, tilts and smears over it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.images import decode_image, encode_jpeg
from companion.vision.reading import Image

_EXPOSURE = 1 / 60
"""Seconds, as indoors."""


@dataclass(frozen=True, slots=True)
class Hand:
    window: float = 0.6
    """The share of the photo's width that one frame shows. From 1 up, the phone is only held."""
    rate: float = 5.0
    """Frames a second."""
    speed: float = 0.45
    """Frame widths a second."""
    shake: float = 0.004
    """Frame widths, from frame to frame."""
    tilt: float = 0.1
    """How much larger the near edge of the picture may show than its middle."""
    jolts: float = 0.15
    """The share of frames that a jolt smears."""
    hold: float = 4.0
    """Seconds that the phone is held where the sweep ends."""


def hand_held(photo: Image, hand: Hand, seed: int = 0) -> Iterator[tuple[float, Image]]:
    """Yield (seconds, frame): along the top of the photo, back along its foot, and then held."""
    random = np.random.default_rng(seed)
    whole = complex(*photo.shape[1::-1])
    frame = whole * hand.window
    low, high = frame * 0.42, whole - frame * 0.42
    stops = [low, complex(high.real, low.imag), high, complex(low.real, high.imag)]
    stops = [whole / 2] if hand.window >= 1 else stops[:: random.choice([1, -1])]
    times = np.cumsum([0, *np.abs(np.diff(stops))]) / (hand.speed * frame.real)
    phases = random.uniform(0, 2 * math.pi, 4)
    size = round(frame.real), round(frame.imag)

    def lens(time: float, off: complex) -> NDArray[np.float64]:
        """From the frame's pixels to the photo's."""
        turn, zoom, across, down = np.sin(time * np.array([0.9, 0.7, 0.8, 0.6]) + phases)
        spin = (1 + 0.05 * zoom) * np.exp(0.08j * turn)
        at = complex(np.interp(time, times, stops)) + off
        lean = [2 * hand.tilt * across / frame.real, 2 * hand.tilt * down / frame.real, 1]
        centred = np.array([[1, 0, -frame.real / 2], [0, 1, -frame.imag / 2], [0, 0, 1]])
        placed = [[spin.real, -spin.imag, at.real], [spin.imag, spin.real, at.imag], [0, 0, 1]]
        return np.asarray(np.array(placed) @ np.array([[1, 0, 0], [0, 1, 0], lean]) @ centred)

    for number in range(round((times[-1] + hand.hold) * hand.rate)):
        time = number / hand.rate
        shake = complex(*random.normal(0, hand.shake * frame.real, 2))
        smear = 0.025 if random.random() < hand.jolts else 0.002
        jolt = complex(*random.normal(0, smear * frame.real, 2))
        start, end = lens(time, shake), lens(time + _EXPOSURE, shake + jolt)
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        image = cv2.warpPerspective(photo, start, size, flags=flags, borderValue=cv2.mean(photo))
        middle = np.array([[[frame.real / 2, frame.imag / 2]]])
        path = cv2.perspectiveTransform(middle, np.linalg.inv(start) @ end) - middle
        yield time, _filmed(np.asarray(image, np.uint8), complex(*path[0, 0]), random)


def _filmed(image: Image, path: complex, random: np.random.Generator) -> Image:
    """Smeared along `path`, with a sensor's noise, drifting exposure and JPEG's losses."""
    reach = math.ceil(abs(path) / 2) + 1
    kernel = np.zeros((2 * reach + 1, 2 * reach + 1), np.float32)
    for share in np.linspace(-0.5, 0.5, 4 * reach):
        kernel[reach + round(share * path.imag), reach + round(share * path.real)] += 1
    smeared = cv2.filter2D(image, -1, kernel / kernel.sum() * random.uniform(0.93, 1.03))
    noise = random.integers(0, 9, image.shape, np.uint8)
    return decode_image(encode_jpeg(np.asarray(cv2.add(smeared, noise), np.uint8), quality=80))
