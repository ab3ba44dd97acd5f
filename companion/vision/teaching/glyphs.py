"""Puts a reader's opinion of a glyph right, where the glyph looks like one that was taught.

This is kernel logistic regression on top of the reader's own log-odds. An example that the reader
gets right needs no push, and holds back the push of those that it gets wrong. The push dies away
with the likeness, so other glyphs are read as before.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from companion.vision.networks.reader import Floats, softmax
from companion.vision.reading import Image
from companion.vision.teaching import settings


def appearance(greys: Image, weights: Floats, grain: float) -> Floats:
    """A vector for each grey crop, whatever the light. It has length 1, or less if there is no ink.

    `weights` says how much each pixel counts. Contrast under `grain` grey levels is not ink.
    """
    weights = weights.ravel() / weights.sum()
    grey = greys.reshape(len(greys), -1).astype(np.float32)
    ink = (grey - (grey @ weights)[:, None]) * np.sqrt(weights)
    return np.asarray(ink / np.hypot(np.linalg.norm(ink, axis=1, keepdims=True), grain), np.float32)


def likeness(some: Floats, others: Floats) -> Floats:
    """1 for the same appearance. Between two inked glyphs it is their correlation.

    Both are glyphs × poses × values. Each of `some` counts in its best pose, against the others'
    first.
    """
    first = np.ascontiguousarray(others[:, 0])
    products = (some.reshape(-1, some.shape[2]) @ first.T).reshape(*some.shape[:2], -1).max(1)
    lengths = (some[:, 0] ** 2).sum(1)[:, None] + (first**2).sum(1)
    return np.asarray(1 + products - lengths / 2, np.float32)


@dataclass(frozen=True)
class Opinions:
    """A row for each glyph."""

    odds: Floats
    nearest: Floats
    """The likeness to the nearest example."""
    support: Floats
    """The likeness to the nearest checked example of the likeliest class."""
    vouched: NDArray[np.bool_]
    """Whether checked examples show both this class and each class that the reader leaned to."""
    doubted: NDArray[np.bool_]
    """Whether the lessons overruled the reader without vouching for the result."""

    @classmethod
    def untaught(cls, odds: Floats) -> Opinions:
        unlike = np.zeros(len(odds), np.float32)
        return cls(odds, unlike, unlike, unlike > 0, unlike > 0)


@dataclass(frozen=True)
class Closeness:
    """In terms of `likeness`."""

    reach: float
    """A push falls to a third over this."""
    same: float
    """From here on, it may be the same glyph."""
    near: float
    """With no example as alike as this, a glyph is left as it was read."""
    kin: float
    """From here on, it may be another glyph of the same set."""


class Glyphs:
    """Each example has its `appearance` in some poses, the reader's odds, and its true class."""

    def __init__(
        self,
        features: Floats,
        odds: Floats,
        classes: NDArray[np.intp],
        checked: NDArray[np.bool_],
        closeness: Closeness,
    ) -> None:
        self._features, self._classes, self._checked = features[:, :1].copy(), classes, checked
        self._closeness = closeness
        alike, logits = likeness(features, features), np.log(odds + settings.LEAST_ODDS)
        kernel = self._kernel((alike + alike.T) / 2)
        wanted = np.eye(odds.shape[1], dtype=np.float32)[classes]
        rates = 2 / (kernel.sum(1, keepdims=True) + settings.STIFFNESS)
        pushes, speed = np.zeros_like(wanted), np.zeros_like(wanted)
        for _ in range(settings.FIT_STEPS):
            miss = wanted - softmax(logits + kernel @ (pushes + settings.FIT_MOMENTUM * speed))
            speed = settings.FIT_MOMENTUM * speed + rates * (miss - settings.STIFFNESS * pushes)
            pushes += speed
        self._pushes = pushes
        taken_for = wanted.T @ odds / np.maximum(1, wanted.sum(0))[:, None]
        self._confusable = (taken_for > settings.CONFUSED) & ~np.eye(len(taken_for), dtype=bool)
        """Whether the reader takes the examples of one class (row) for another (column)."""

    def familiarity(self, features: Floats) -> Floats:
        """The likeness to the nearest checked example."""
        return np.asarray(likeness(features, self._features)[:, self._checked].max(1, initial=-1))

    def judge(self, features: Floats, odds: Floats) -> Opinions:
        alike, rows = likeness(features, self._features), np.arange(len(features))
        near = alike.max(1, keepdims=True) > self._closeness.near
        pushes = near * (self._kernel(alike) @ self._pushes)
        taught = softmax(np.log(odds + settings.LEAST_ODDS) + pushes)
        best = taught.argmax(1)
        nearest = self._nearest(np.where(self._checked, alike, -1), odds.shape[1])
        support = nearest[rows, best][:, None]
        # One example of a club cannot tell how this deck's spade looks. Until both have been
        # shown, the reader's own guess stays in the running, and the table is asked.
        ruled_out = (nearest > self._closeness.kin) & (support > nearest)
        ruled_out &= support > self._closeness.same
        ruled_out[rows, best] = True
        taught = np.maximum(taught, np.where(ruled_out, 0, np.minimum(odds, settings.OPEN_DOUBT)))
        # The reader is known to give this answer for another class, which fits the glyph better.
        fits_better = near & (nearest > support) & (support > -1)
        mistakable = fits_better & self._confusable.T[best]
        taught = np.maximum(taught, np.float32(settings.OPEN_DOUBT) * mistakable)
        no_rival = (ruled_out | (odds < settings.PLAUSIBLE)).all(1)
        vouched = (support[:, 0] > self._closeness.same) & no_rival
        return Opinions(
            taught / taught.sum(1, keepdims=True),
            alike.max(1),
            support[:, 0],
            vouched,
            (best != odds.argmax(1)) & ~vouched,
        )

    def _kernel(self, alike: Floats) -> Floats:
        # The floor keeps clear of denormal numbers, which are a hundred times as slow.
        return np.asarray(np.exp(np.maximum((alike - 1) / self._closeness.reach, -30)), np.float32)

    def _nearest(self, alike: Floats, count: int) -> Floats:
        columns = [alike[:, self._classes == each].max(1, initial=-1) for each in range(count)]
        return np.stack(columns, 1)
