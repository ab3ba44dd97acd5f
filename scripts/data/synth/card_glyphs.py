"""The glyphs of invented decks, from drawn decks, from fonts and from strokes."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

import cv2
import numpy as np

from companion.demo.drawing.glyphs import Mask, letter, side_by_side, trim
from companion.vision.cards.labels import UNKNOWN
from scripts.data.synth.camera import smooth_field
from scripts.data.synth.card_art import Art, font_glyph, has_glyph

_NO_RANKS = (*"CFGLMNPUWXYЖФЯШЮЭΣΩΨΘΠ&%?§#@£¥", "11", "12", "13")
_Item = TypeVar("_Item")


def pick(rng: np.random.Generator, items: Sequence[_Item]) -> _Item:
    return items[int(rng.integers(len(items)))]


def bent(rng: np.random.Generator, mask: Mask, spread: float) -> Mask:
    """The glyph a little warped, and `spread` pixels in 64 bolder."""
    sheet = np.pad(cv2.resize(mask, (64, 64), interpolation=cv2.INTER_AREA), 8)
    y, x = np.mgrid[:80, :80].astype(np.float32)
    bend = rng.uniform(0, 2.6)
    x, y = (axis + smooth_field(rng, 80, 4) * bend for axis in (x, y))
    warped = cv2.remap(sheet, x + (y - 40) * np.float32(rng.normal(0, 0.06)), y, cv2.INTER_LINEAR)
    if spread >= 1:
        nib = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (round(spread) + 1,) * 2)
        warped = cv2.dilate(warped, nib)
    return np.asarray(cv2.resize(trim(warped), (max(8, 64 * mask.shape[1] // mask.shape[0]), 64)))


def any_font(rng: np.random.Generator, art: Art) -> Path:
    """A font, each family being as likely as another and slanted ones rare."""
    members = pick(rng, art.fonts)
    upright = [f for f in members if not any(w in f.name.lower() for w in ("ital", "obl"))]
    return pick(rng, upright if upright and rng.random() < 0.9 else members)


def rank_glyph(rng: np.random.Generator, art: Art, name: str) -> Mask:
    """One of `labels.GLYPHS`, other than the joker."""
    source, unknown = rng.random(), name == UNKNOWN
    if source < min(0.25, 0.04 * len(art.ranks[name])):
        return bent(rng, pick(rng, art.ranks[name]), rng.choice([0, 0, 1, 3]))
    # Few fonts have the pointed Д of many decks, which is much like an A. The strokes have it.
    if source < {UNKNOWN: 0.75, "Д": 0.35}.get(name, 0.6) and art.fonts:
        font, text = any_font(rng, art), pick(rng, _NO_RANKS) if unknown else name
        if all(has_glyph(font, each) for each in text):
            glyph = side_by_side([font_glyph(font, each) for each in text], int(rng.integers(2, 8)))
            return bent(rng, glyph, int(rng.integers(4)) + 3 * (glyph.mean() < 65))
    if unknown:
        return bent(rng, _scrawl(rng), 0)
    return bent(rng, letter(name, rng, rng.uniform(0.08, 0.21), rng.random() < 0.6), 0)


def _scrawl(rng: np.random.Generator) -> Mask:
    """A few strokes and arcs, for the letters of every other script."""
    mask, weight = np.zeros((80, 64), np.uint8), int(rng.integers(4, 10))
    for _ in range(rng.integers(4, 7)):
        start, end = (rng.permutation(20)[:2, None] // [5, 1] % [4, 5] * 16 + 8).tolist()
        if rng.random() < 0.75:
            cv2.line(mask, start, end, (255,), weight, cv2.LINE_AA)
        else:
            turn, sweep = rng.uniform(0, 360), rng.uniform(150, 360)
            cv2.ellipse(mask, start, (14, 16), turn, 0, sweep, (255,), weight, cv2.LINE_AA)
    return trim(mask)
