"""Finding and reading the corner indices of cards."""

import math
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from companion.resources import MODELS
from companion.vision.cards import settings
from companion.vision.cards.labels import GLYPHS, RANKS, SUITS
from companion.vision.cards.languages import glyph_odds, needs_language, rank_odds
from companion.vision.networks.crops import Keypoints, gaps, sizes
from companion.vision.networks.finder import Finder, window
from companion.vision.networks.reader import Floats, Reader, softmax
from companion.vision.networks.settings import SAME_PLACE
from companion.vision.reading import Box, Image

_HEADS = {"rank": [len(RANKS) + 1, len(GLYPHS)], "suit": [len(SUITS)], "side": [2]}


@dataclass(frozen=True)
class Corner:
    """One index, as read."""

    head: complex
    foot: complex
    presence: float
    """The probability that it is an index at all."""
    odds: Floats
    """The probability of each of `labels.LABELS`."""
    mirrored: float
    """The probability that the card lies to its left, as at a top right corner."""
    embedding: Floats
    glyphs: Floats | None = None
    """The probability of each of `labels.GLYPHS`, from which the language gives the rank."""

    @property
    def certainty(self) -> float:
        """The probability that it is an index, and its likeliest label right."""
        return self.presence * float(self.odds.max())

    @property
    def middle(self) -> complex:
        return (self.head + self.foot) / 2

    @property
    def down(self) -> complex:
        return self.foot - self.head


def _label_odds(ranks: Floats, suits: Floats) -> Floats:
    cards = (ranks[:, :-1, None] * suits[:, None]).reshape(len(ranks), -1)
    return np.hstack([cards, ranks[:, -1:]])


def _legibility(logits: dict[str, Floats]) -> Floats:
    """The probability of the likeliest glyph and suit. A joker has no suit."""
    glyphs, suit = softmax(logits["rank"]), softmax(logits["suit"]).max(axis=1)
    return np.asarray(glyphs.max(axis=1) * np.where(glyphs.argmax(axis=1) == len(RANKS), 1, suit))


def _presence(logits: dict[str, Floats], prior: NDArray[np.floating]) -> Floats:
    return np.asarray(0.5 + np.tanh((np.diff(logits["piece"])[:, 0] + prior) / 2) / 2)


def _cut_off(keypoints: Keypoints, image: Image) -> NDArray[np.bool_]:
    """Whether the frame's edge runs through the rank or the suit."""
    far = complex(image.shape[1], image.shape[0]) - keypoints
    inside = np.minimum.reduce([keypoints.real, keypoints.imag, far.real, far.imag]).min(axis=1)
    return np.asarray(inside < settings.EDGE_REACH * sizes(keypoints))


def _keypoints(corners: list[Corner]) -> Keypoints:
    return np.array([(each.head, each.foot) for each in corners], np.complex128).reshape(-1, 2)


class CornerReader:
    def __init__(self, folder: Path) -> None:
        self.finder = Finder(folder / "cards-finder.onnx")
        self.reader = Reader(folder / "cards-reader.onnx", _HEADS)

    def corners(self, image: Image, region: Box | None = None) -> list[Corner]:
        """The indices in the frame or a region, read in the language that the frame shows."""
        corners = self._search(image, region)
        company = _witnesses(corners)
        if region is not None and needs_language(company):
            company = np.vstack([company, _witnesses(self._search(image, None))])
        return _in_language(corners, company)

    def _search(self, image: Image, region: Box | None) -> list[Corner]:
        """Search a reduced copy, then smaller ones for large indices, or larger for small ones."""
        part, origin = window(image, region, settings.REGION_MARGIN)
        pixels = max(1, part.shape[0] * part.shape[1])
        scale = min(1.0, math.sqrt(settings.FIRST_SEARCH_PIXELS / pixels))
        scale = 0.5 if 0.5 < scale < settings.HALVED_BELOW else scale
        keypoints, scores = self.finder.find(part, scale, settings.FOUND, levels=1)
        corners = self.read(image, keypoints + origin, scores)
        if _may_be_larger(corners, scale):
            clear = _keypoints([each for each in corners if each.certainty > settings.YARDSTICK])
            keypoints, scores = self.finder.find(part, scale / 2, settings.FOUND_LARGE)
            new = (gaps(keypoints + origin, clear) > SAME_PLACE).all(axis=1)
            corners = _best(corners + self.read(image, keypoints[new] + origin, scores[new]))
        while True:
            clear = _keypoints([each for each in corners if each.certainty > settings.SETTLED])
            largest = min(
                settings.MOST_ENLARGEMENT if len(clear) else 1.0,
                math.sqrt(settings.MOST_SEARCH_PIXELS / pixels),
            )
            if largest < settings.WORTHWHILE_STEP * scale or (
                len(clear) and np.median(sizes(clear)) * scale > settings.SMALL_KEYPOINT
            ):
                return _in_company(corners)
            scale = min(2 * scale, largest)
            keypoints, scores = self.finder.find(part, scale, settings.FOUND, levels=1)
            new = (gaps(keypoints + origin, clear) > SAME_PLACE).all(axis=1)
            corners = _best(corners + self.read(image, keypoints[new] + origin, scores[new]))

    def read(
        self, image: Image, keypoints: Keypoints, scores: Floats | None = None
    ) -> list[Corner]:
        """Read the crop at each keypoint. An unclear one is centred and read again, up to twice.

        The finder's `scores` weigh in on whether an index is there: it saw the surroundings.
        """
        if not len(keypoints):
            return []
        prior = (
            np.zeros(len(keypoints))
            if scores is None
            else settings.FINDER_WEIGHT * np.log(scores / settings.EVEN_SCORE)
        )
        looks = self.reader.look(image, keypoints)
        logits, centred, last = looks.logits, looks.keypoints, keypoints.copy()
        for weight in (1, 0.5):  # the second look replaces the first, and the third joins it
            presence = _presence(logits, prior)
            clear = presence * _legibility(logits) > settings.CLEAR
            clear &= np.abs(centred - last).mean(axis=1) < settings.WELL_CENTRED * sizes(last)
            again = np.flatnonzero((presence > settings.HOPELESS) & ~clear)
            if not len(again):
                break
            last[again] = centred[again]
            more = self.reader.look(image, last[again])
            centred[again] += weight * (more.keypoints - centred[again])
            looks.embeddings[again] += weight * (more.embeddings - looks.embeddings[again])
            for head, values in logits.items():
                values[again] += weight * (more.logits[head] - values[again])
        presence, mirrored = _presence(logits, prior), softmax(logits["side"])[:, 1]
        presence = np.where(
            _cut_off(centred, image), np.minimum(presence, settings.CUT_OFF_PRESENCE), presence
        )
        glyphs = glyph_odds(logits["rank"])
        odds = _label_odds(rank_odds(glyphs), softmax(logits["suit"]))
        rows = zip(
            centred.tolist(), presence, odds, mirrored, looks.embeddings, glyphs, strict=True
        )
        corners = _best(
            [
                Corner(head, foot, float(there), labels, float(side), embedding, glyph)
                for (head, foot), there, labels, side, embedding, glyph in rows
                if there > settings.HOPELESS
            ]
        )
        return _in_language(corners, _witnesses(corners))


@cache
def shipped_corner_reader() -> CornerReader:
    return CornerReader(MODELS)


def _may_be_larger(corners: list[Corner], scale: float) -> bool:
    """Whether a search at `scale` may have missed large indices. A joker's word does not tell."""
    clear = [
        abs(each.down)
        for each in corners
        if each.certainty > settings.YARDSTICK and each.odds[-1] < settings.PLAIN_JOKER
    ]
    return len(clear) < settings.ENOUGH or max(clear) * scale > settings.LARGE_KEYPOINT


def _witnesses(corners: list[Corner]) -> Floats:
    """The glyphs of those corners that have a say in the deck's language."""
    glyphs = [
        each.glyphs
        for each in corners
        if each.glyphs is not None and each.presence > settings.WITNESS
    ]
    return np.array(glyphs, np.float32).reshape(-1, len(GLYPHS))


def _in_language(corners: list[Corner], company: Floats) -> list[Corner]:
    """The corners, with the ranks that their glyphs have in that company."""
    if not corners:
        return []
    ranks = rank_odds(np.array([each.glyphs for each in corners]), company)
    cards = np.array([each.odds[:-1] for each in corners]).reshape(-1, len(RANKS), len(SUITS))
    suits = cards.sum(axis=1) + np.float32(1e-30)
    odds = _label_odds(ranks, suits / suits.sum(axis=1, keepdims=True))
    return [replace(each, odds=row) for each, row in zip(corners, odds, strict=True)]


def _best(corners: list[Corner]) -> list[Corner]:
    """The corners, less the worse of any two that claim the same ink."""
    ranked = sorted(corners, key=lambda each: -each.presence * each.odds.max() ** 0.25)
    keypoints = _keypoints(ranked)
    points = np.hstack([keypoints, keypoints.mean(axis=1, keepdims=True)])
    free = np.ones(len(ranked), bool)
    for place, corner in enumerate(ranked):
        if free[place]:
            apart = np.abs(points[place + 1 :, :, None] - points[place]).min(axis=(1, 2))
            free[place + 1 :] &= apart > settings.SAME_INK * abs(corner.down)
    return [corner for corner, kept in zip(ranked, free, strict=True) if kept]


def _in_company(corners: list[Corner]) -> list[Corner]:
    """Doubt corners that are too small to read, or much unlike the clear ones in size."""
    size = sizes(_keypoints(corners))
    against = settings.TINY_PENALTY * np.maximum(0, settings.TINY_KEYPOINT - size)
    clear = size[[each.certainty > settings.YARDSTICK for each in corners]]
    if len(clear) > 2:
        # A quarter of the others must be like it. The nearest of all may be the corner itself.
        unlike = np.sort(np.abs(np.log(size[:, None] / clear)))[:, max(1, len(clear) // 4)]
        against += settings.UNLIKE_PENALTY * np.maximum(0, unlike - settings.LIKE_SIZE)
    presence = np.array([each.presence for each in corners])
    kept = presence * np.exp(-np.minimum(12, against))
    weighed = zip(corners, (kept / (kept + 1.000001 - presence)).tolist(), strict=True)
    return [
        replace(corner, presence=there) for corner, there in weighed if there > settings.HOPELESS
    ]
