"""What light and a cheap camera do to a scene."""

from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.reading import Image


def smooth_field(rng: np.random.Generator, size: int, cells: int) -> NDArray[np.float32]:
    """Smooth noise from about -1 to 1, with `cells` bumps across."""
    coarse = rng.uniform(-1, 1, (cells, cells)).astype(np.float32)
    return np.asarray(cv2.resize(coarse, (size, size), interpolation=cv2.INTER_CUBIC), np.float32)


@cache
def _grain() -> NDArray[np.float32]:
    noise = np.random.default_rng(0).normal(0, 1, (1024, 1024, 4)).astype(np.float32)
    return np.asarray(cv2.GaussianBlur(noise[..., :3] * 0.7 + noise[..., 3:], (0, 0), 0.5))


def _light(rng: np.random.Generator, image: Image) -> Image:
    small = 48
    gain = 1 + smooth_field(rng, small, int(rng.integers(2, 5))) * rng.uniform(0, 0.3)
    if rng.random() < 0.3:  # the shadow of a hand or a phone
        edge = smooth_field(rng, small, 3) * rng.uniform(4, 30)
        gain *= 1 - np.clip(edge, 0, 1) * rng.uniform(0.2, 0.6)
    exposure = rng.uniform(0.12, 0.5) if rng.random() < 0.18 else rng.uniform(0.55, 1.25)
    warmth = rng.normal(0.03, 0.12)
    tint = np.exp(np.array([-warmth, 0, warmth * 0.7]) + rng.normal(0, 0.03, 3)) * exposure
    size = image.shape[1::-1]
    lamp = cv2.resize(np.clip(gain[..., None] * tint * 128, 0, 255).astype(np.uint8), size)
    lit = cv2.multiply(image, lamp, scale=1 / 128)
    if rng.random() < 0.25:  # glare veils ink and paper alike
        veil = np.clip(smooth_field(rng, small, int(rng.integers(3, 7))) + 0.1, 0, 1)
        veil *= rng.uniform(60, 205) * min(1, exposure * 1.3)
        sheen = np.repeat(veil[..., None], 3, axis=2).astype(np.uint8)
        lit = 255 - cv2.multiply(255 - lit, cv2.resize(255 - sheen, size), scale=1 / 255)
    return np.asarray(lit, np.uint8)


def _blur(rng: np.random.Generator, image: Image, detail: float) -> Image:
    kind = rng.random()
    if kind < 0.15:
        reach = max(1, round(detail * rng.uniform(0.06, 0.17)))
        kernel = np.zeros((2 * reach + 1, 2 * reach + 1), np.float32)
        turn = np.exp(1j * rng.uniform(0, np.pi)) * reach
        dx, dy = round(turn.real), round(turn.imag)
        cv2.line(kernel, (reach - dx, reach - dy), (reach + dx, reach + dy), (1,))
        return np.asarray(cv2.filter2D(image, -1, kernel / kernel.sum()), np.uint8)
    if kind < 0.35:
        shrink = min(1, rng.uniform(6, 13) / detail)
        small = cv2.resize(image, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
        return np.asarray(cv2.resize(small, image.shape[1::-1]), np.uint8)
    sigma = max(0.3, detail * rng.triangular(0, 0.03, 0.125))
    across, down = sigma * rng.uniform(0.75, 1.2, 2)
    return np.asarray(cv2.GaussianBlur(image, (0, 0), across, sigmaY=down), np.uint8)


def streaked(image: Image, streak: complex) -> Image:
    """As seen by a camera that moved by `streak`, in pixels x + iy, during the exposure."""
    reach = int(abs(streak) / 2) + 1
    path = np.linspace(-0.5, 0.5, 8 * reach) * streak
    taps = np.arange(-reach, reach + 1)[:, None]
    across, down = (np.maximum(0, 1 - np.abs(taps - axis)) for axis in (path.real, path.imag))
    kernel = down @ across.T
    kernel[kernel < 0.05 * kernel.max()] = 0
    return np.asarray(cv2.filter2D(image, -1, kernel / kernel.sum()), np.uint8)


def any_streak(rng: np.random.Generator, detail: float) -> complex:
    """From a slight shake to one that smears a glyph over its own height."""
    return complex(detail * rng.triangular(0.25, 0.5, 1.15) * np.exp(7j * rng.random()))


def photograph(rng: np.random.Generator, image: Image, detail: float, shaken: float = 0) -> Image:
    """The scene as a camera might see it.

    `detail`, a keypoint's size, bounds the blur. `shaken` is the chance of a bad shake.
    """
    image = _blur(rng, _light(rng, image), detail)
    if shaken and rng.random() < shaken:
        image = streaked(image, any_streak(rng, detail))
    if rng.random() < 0.3:  # a phone's sharpening
        amount = rng.uniform(0.4, 1.5)
        soft = cv2.GaussianBlur(image, (0, 0), rng.uniform(0.8, 2))
        image = np.asarray(cv2.addWeighted(image, 1 + amount, soft, -amount, 0), np.uint8)
    height, width = image.shape[:2]
    y, x = rng.integers(0, 1025 - height), rng.integers(0, 1025 - width)
    grain = _grain()[y : y + height, x : x + width]
    noisy = cv2.addWeighted(image, 1, grain, rng.triangular(0, 1.5, 8), 0, dtype=cv2.CV_8U)
    lift = rng.uniform(0, 45) if rng.random() < 0.4 else 0
    curve = lift + (255 - lift) * np.linspace(0, 1, 256) ** np.exp(rng.normal(0, 0.2))
    keep = 0 if rng.random() < 0.04 else rng.uniform(0.55, 1.25)
    saturation = keep * np.eye(3) + (1 - keep) * np.array([[0.114, 0.587, 0.299]] * 3)
    return np.asarray(cv2.transform(cv2.LUT(noisy, curve.astype(np.uint8)), saturation), np.uint8)
