"""Rank letters and suit signs, drawn from strokes and curves so that no font is needed.

Cards do not use text fonts: they have flat-topped 3s, narrow 10s and fat clubs. Each call draws
one of several forms, with proportions taken from the generator that it is given.
"""

import re
from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

Mask: TypeAlias = NDArray[np.uint8]
"""Ink coverage, 0 to 255."""

_OVAL = "M5 0 C1 0 0 2 0 5 C0 8 1 10 5 10 C9 10 10 8 10 5 C10 2 9 0 5 0"
_BOX = "M5 0 C2 0 0 .6 0 2.5 L0 7.5 C0 9.4 2 10 5 10 C8 10 10 9.4 10 7.5 L10 2.5 C10 .6 8 0 5 0"
_BOWL = "C8 3.8 10 5 10 7 C10 9 8 10 5 10 C2 10 .5 9.3 0 8"
_LOOP = "M0 6.8 C0 2.8 10 2.8 10 6.8 C10 11 0 11 0 6.8"

# SVG-style paths on a 10 × 10 grid. What follows a bar is the serifs.
_FORMS = {
    "A": (
        "M1 10 L5 0 L9 10 M2.3 7 L7.7 7|M-.5 10 L3 10 M7 10 L10.5 10",
        "M1 10 L4.4 0 L5.6 0 L9 10 M2 7.5 L8 7.5|M-.5 10 L3 10 M7 10 L10.5 10",
        "M1 10 L5 0 L9 10 M2.6 6.2 L7.4 6.2|M-.5 10 L3 10 M7 10 L10.5 10 M2.5 0 L5 0",
    ),
    "2": (
        "M.5 2.8 C0 -1 10 -1 9.5 3 C9 5.5 1 6.5 0 10 L10 10|M10 10 L10 8.3",
        "M0 2.5 C0 -.8 10 -.8 10 2.5 C10 4 8 5 0 10 L10 10|M10 10 L10 8.3",
        "M0 2.5 C0 -.8 10 -.8 10 2.7 C10 6 0 5 0 8.5 L0 10 L10 10|M10 10 L10 8.5",
    ),
    "3": (
        f"M.5 0 L9.5 0 L4 4 {_BOWL}|M.5 0 L.5 1.7",
        "M0 0 L9.5 0 L4 4 C9 3.6 10 5 10 6.5 L10 7.5 C10 10.8 0 10.8 0 8|M0 0 L0 1.7",
        "M.5 2 C1 -.7 9.3 -.7 9.3 2.4 C9.3 4 7 4.7 4 4.7 C8 4.7 10 5.6 10 7.3 C10 11 .5 10.7 0 8",
    ),
    "4": (
        "M7.5 10 L7.5 0 L0 7 L10 7|M5.3 10 L9.7 10",
        "M7.5 10 L7.5 0 L6.5 0 L0 6.6 L0 7.4 L10 7.4|M5.3 10 L9.7 10",
        "M3.5 0 L0 7 L10 7 M7.5 3 L7.5 10|M5.3 10 L9.7 10",
    ),
    "5": (
        f"M9 0 L1.5 0 L.7 4.7 C2 4 3 3.8 5 3.8 {_BOWL}",
        "M9.5 0 L.5 0 L.5 4.6 C3 3 10 3 10 6 L10 7.5 C10 10.8 0 10.8 0 8|M9.5 0 L9.5 1",
    ),
    "6": (
        f"M9 1.3 C7 -1 0 -.7 0 5 L0 6.8 {_LOOP}",
        f"M7.5 0 C3 .5 0 3 0 6.8 {_LOOP}",
        f"M6.5 0 L.6 5.4 {_LOOP}",
        "M9.6 1.8 C9 -.6 0 -.8 0 2.6 L0 7.5 C0 10.8 10 10.8 10 7.5 L10 6.3 C10 3.2 0 3.2 0 6.3",
    ),
    "7": (
        "M0 0 L10 0 L3.5 10|M0 0 L0 2",
        "M0 0 L10 0 C6 3.5 4 6.5 4 10|M0 0 L0 2",
        "M0 0 L10 0 L4 10|M0 0 L0 2 M2 10 L6.3 10",
        "M0 1 L1 0 L10 0 L1.5 10",
    ),
    "8": (
        "M5 4.5 C-.5 4.5 -.5 0 5 0 C10.5 0 10.5 4.5 5 4.5 C-1.6 4.5 -1.6 10 5 10 "
        "C11.6 10 11.6 4.5 5 4.5",
        "M5 4.7 C-1.5 2.7 .5 0 5 0 C9.5 0 11.5 2.7 5 4.7 C-2.5 7 0 10 5 10 C10 10 12.5 7 5 4.7",
    ),
    "1": ("M5 0 L5 10", "M5 0 L5 10|M2 10 L8 10 M2 0 L8 0", "M1.5 1.8 L5 0 L5 10|M2 10 L8 10"),
    "0": (_OVAL, _BOX),
    "J": (
        "M7.5 0 L7.5 7.3 C7.5 11 0 10.8 0 7.3|M4.5 0 L10.5 0",
        "M7 0 L7 7.5 C7 10.5 2 10.5 .5 9|M3.5 0 L10.5 0",
        "M2 0 L9 0 L9 7.3 C9 11 0 10.8 0 7.5",
        "M7.5 0 L7.5 7.5 C7.5 10.8 0 10.8 0 7.8 L0 6.5|M4.5 0 L10.5 0",
    ),
    "Q": (
        f"{_OVAL} M5.5 7 L10.7 10.8",
        f"{_BOX} M5 7 L11 10.6",
        f"{_BOX} M-1 7.3 C3 6 6 7 7.5 9 C8.5 10.6 10 10.8 11.5 10.4",
        f"{_OVAL} M4.5 10 C5.5 12 8 12.4 10.5 11.8",
        f"{_OVAL} M1.5 8.3 C3 6 6 6.3 7 9 C7.7 11.4 9.5 11.7 11 10.6",
        f"{_BOX} M5.5 9.8 L6 11.5 L9.5 11.5",
    ),
    "K": (
        "M1 0 L1 10 M9 0 L1 6.3 M4 4 L9.3 10|M-1 0 L3 0 M-1 10 L3 10 M6.7 0 L11 0 M7 10 L11 10",
        "M1 0 L1 10 M9 0 L2 4.8 L9.3 10|M-1 0 L3 0 M-1 10 L3 10 M6.7 0 L11 0 M7 10 L11 10",
    ),
    "O": (_OVAL, _BOX),
    "E": ("M9 0 L1 0 L1 10 L9 10 M1 4.8 L7 4.8|M9 0 L9 2 M9 10 L9 8 M-.7 0 L1 0 M-.7 10 L1 10",),
    "R": (
        "M1 10 L1 0 L5 0 C10.5 0 10.5 5.2 5 5.2 L1 5.2 M5 5.2 L9.3 10|M-.7 10 L3 10 M-.7 0 L1 0",
        "M1 10 L1 0 L5 0 C10.5 0 10.5 4.8 5 4.8 L1 4.8 M5 4.8 C10 5 7 10 10 10|M-1 10 L3 10 "
        "M-1 0 L1 0",
    ),
    "D": (
        "M1 0 L1 10 L4 10 C11.7 10 11.7 0 4 0 L1 0|M-1 0 L1 0 M-1 10 L1 10",
        "M1 0 L1 10 L6 10 C9 10 9.5 9 9.5 7 L9.5 3 C9.5 1 9 0 6 0 L1 0|M-1 0 L1 0 M-1 10 L1 10",
    ),
    "V": (
        "M1 0 L5 10 L9 0|M-.7 0 L3 0 M7 0 L10.7 0",
        "M.5 0 L4.5 10 L5.5 10 L9.5 0|M-1 0 L2.7 0 M7.3 0 L11 0",
    ),
    "B": (
        "M1 4.7 L5 4.7 C10 4.7 10 0 5 0 L1 0 L1 10 L5 10 C11 10 11 4.7 5 4.7|M-1 0 L1 0 "
        "M-1 10 L1 10",
        "M1 4.8 L6 4.8 C9.8 4.8 9.8 0 6 0 L1 0 L1 10 L6.5 10 C10.5 10 10.5 4.8 6 4.8|M-1 0 L1 0 "
        "M-1 10 L1 10",
    ),
    "H": ("M1 0 L1 10 M9 0 L9 10 M1 5 L9 5|M-1 0 L3 0 M-1 10 L3 10 M7 0 L11 0 M7 10 L11 10",),
    "T": ("M0 0 L10 0 M5 0 L5 10|M0 0 L0 2 M10 0 L10 2 M2.7 10 L7.3 10",),
    "Д": (
        "M0 10.6 L0 8.5 L10 8.5 L10 10.6 M8.3 8.5 L8.3 0 L3.3 0 C3.3 4 3 7 1.3 8.5|M2 0 L10 0",
        "M0 10.6 L0 8.5 L10 8.5 L10 10.6 M1.5 8.5 L5 0 L8.5 8.5",
    ),
    "n": ("M1 3.5 L1 10 M1 5.5 C3 2.7 9 2.7 9 5.5 L9 10|M-1 10 L3 10 M7 10 L11 10",),
}


def _points(path: str) -> list[NDArray[np.complex128]]:
    """The path's strokes, as points x + iy."""
    strokes: list[list[complex]] = []
    along = np.linspace(0, 1, 13)[1:]
    for command, text in re.findall(r"([MLC])([^MLC]+)", path):
        numbers = [float(word) for word in text.split()]
        given = [complex(x, y) for x, y in zip(numbers[::2], numbers[1::2], strict=True)]
        if command == "M":
            strokes.append(given)
        elif command == "L":
            strokes[-1] += given
        else:
            a, (b, c, d), t, s = strokes[-1][-1], given, along, 1 - along
            strokes[-1] += list(s**3 * a + 3 * s * s * t * b + 3 * s * t * t * c + t**3 * d)
    return [np.array(stroke) for stroke in strokes]


def pixels(points: NDArray[np.complex128]) -> NDArray[np.int32]:
    """Points x + iy as the integer pairs that OpenCV draws."""
    return np.rint(points.astype(np.complex128)[..., None].view(np.float64)).astype(np.int32)


def trim(mask: NDArray[Any]) -> Mask:
    """The mask without its empty margins."""
    x, y, width, height = cv2.boundingRect((mask > 60).astype(np.uint8))
    return np.asarray(mask[y : y + height, x : x + width] if width else mask, np.uint8)


def side_by_side(masks: list[Mask], gap: int) -> Mask:
    """Glyphs in a row, their feet level."""
    height = max(mask.shape[0] for mask in masks)
    padded = [np.pad(mask, ((height - mask.shape[0], 0), (0, gap))) for mask in masks]
    return trim(np.hstack(padded))


def letter(text: str, rng: np.random.Generator, weight: float, serifs: bool) -> Mask:
    """A rank, or a letter of JOKER. `weight` is the stroke's share of the height, about 0.15."""
    if text == "Kn":
        return side_by_side([letter(each, rng, weight, serifs) for each in text], 4)
    if text == "10":
        one = _strokes(str(rng.choice(_FORMS["1"])), rng, weight, serifs, rng.uniform(2.2, 3.6))
        zero = _strokes(str(rng.choice(_FORMS["0"])), rng, weight, False, rng.uniform(2.3, 3.8))
        return side_by_side([one, zero], int(rng.integers(4, 10)))
    form = str(rng.choice(_FORMS["6" if text == "9" else text]))
    mask = _strokes(form, rng, weight, serifs, rng.uniform(3.3, 4.8))
    return mask[::-1, ::-1].copy() if text == "9" else mask


def _strokes(form: str, rng: np.random.Generator, weight: float, serifs: bool, wide: float) -> Mask:
    canvas = np.zeros((112, 96), np.uint8)
    path = form.replace("|", " ") if serifs else form.partition("|")[0]
    waist = rng.normal(0, 0.25)
    for stroke in _points(path):
        y = stroke.imag + waist * np.sin(stroke.imag * np.pi / 10)
        line = pixels((stroke.real * wide + 20) + 1j * (y * 6.4 + 16))
        cv2.polylines(canvas, [line], False, (255,), 2, cv2.LINE_AA)
    thick = max(2, round(weight * 72) - 2)
    thin = max(1, round(thick * (rng.uniform(0.3, 0.7) if rng.random() < 0.3 else 1)))
    nib = cv2.MORPH_RECT if rng.random() < 0.4 else cv2.MORPH_ELLIPSE
    return trim(cv2.dilate(canvas, cv2.getStructuringElement(nib, (thick, thin))))


def suit_sign(suit: str, rng: np.random.Generator) -> Mask:
    """The sign of the suit S, H, D or C."""
    canvas = np.zeros((112, 112), np.uint8)
    outlines = {"S": _spade, "H": _heart, "D": _diamond, "C": _club}[suit](rng)
    for outline in outlines:
        cv2.fillPoly(canvas, [pixels(outline * 8 + complex(56, 14))], (255,), cv2.LINE_AA)
    return trim(canvas)


def _mirrored(path: str) -> NDArray[np.complex128]:
    half = _points(path)[0]
    return np.concatenate([half, -half[::-1].conj()])


def _heart(rng: np.random.Generator) -> list[NDArray[np.complex128]]:
    dip, widest, belly = rng.uniform(1.6, 3.2), rng.uniform(2.4, 3.4), rng.uniform(0.6, 2.6)
    lobe = f"M0 {dip} C.6 -.9 5 -.8 5 {widest}"
    return [_mirrored(f"{lobe} C5 {widest + 2.4} {belly} {rng.uniform(6.8, 8)} 0 10")]


def _stem(rng: np.random.Generator, top: float) -> NDArray[np.complex128]:
    neck, base = rng.uniform(0.15, 0.6), rng.uniform(0.9, 2.5)
    return _mirrored(f"M{neck} {top} C{neck} 8 {neck + rng.uniform(0, 0.6)} 9.4 {base} 10")


def _spade(rng: np.random.Generator) -> list[NDArray[np.complex128]]:
    heart, depth = _heart(rng)[0], rng.uniform(0.76, 0.9)
    blade = np.asarray(heart.real * 0.9 + 1j * (10 - heart.imag) * depth, np.complex128)
    return [blade, _stem(rng, 5)]


def _diamond(rng: np.random.Generator) -> list[NDArray[np.complex128]]:
    turn, pinch = np.linspace(0, 2 * np.pi, 65), rng.uniform(1.9, 2.7)
    x, y = (np.sign(wave) * np.abs(wave) ** pinch for wave in (np.cos(turn), np.sin(turn)))
    return [np.asarray(x * 4 + 1j * (y * 5 + 5), np.complex128)]


def _club(rng: np.random.Generator) -> list[NDArray[np.complex128]]:
    radius, low = rng.uniform(1.95, 2.9), rng.uniform(5.2, 6.4)
    ring = radius * np.exp(1j * np.linspace(0, 2 * np.pi, 33))
    top = ring.real * rng.uniform(0.78, 1.05) + 1j * (ring.imag + radius)
    sides = [ring + complex(side * (5 - radius), low) for side in (1, -1)]
    hub = ring * rng.uniform(0.3, 0.85) + 1j * (low - 0.9)
    return [top, *sides, hub, _stem(rng, 3)]
