"""Finds the top face of each die, and how to square it up.

From a steep angle one die alone cannot show which of its faces is on top. All the top faces on a
table lean the same way, though, so the dice settle it together. That also tells which way is up
in a turned picture, and gives away a cocked die.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from companion.vision.dice import settings
from companion.vision.dice.crops import DIE_REACH, DIE_SIDE, DIRECTIONS, GRID, SHAPES, cut, turns
from companion.vision.networks.reader import Floats, softmax
from companion.vision.networks.runtime import check_fit, open_model
from companion.vision.reading import Image, Point

_STEPS = ((np.arange(GRID) + 0.5) * 2 / GRID - 1) * DIE_REACH
_CELLS = np.stack([np.tile(_STEPS, GRID), np.repeat(_STEPS, GRID)], 1).astype(np.float32)
_WAYS = np.exp(1j * np.arange(DIRECTIONS) * math.tau / DIRECTIONS)
_UNSTRETCHED = np.eye(2, dtype=np.float32).ravel()
_ALL = slice(None)


@dataclass(frozen=True)
class Alignments:
    """A row for each die, in the frame's pixels and axes."""

    shapes: Floats
    """The probability of each of SHAPES."""
    hidden: Floats
    centres: Floats
    units: Floats
    """Pixels to an inradius."""
    votes: Floats
    """Dice × cells: the probability that the face seen at each cell is the top one."""
    tops: Floats
    """Dice × cells × 2: the middle of that face."""
    leans: Floats
    stretches: Floats
    """Dice × cells × 2 × 2: a face's right and down, before it is turned by its direction."""
    directions: Floats

    def __getitem__(self, rows: NDArray[Any]) -> Alignments:
        return Alignments(*(getattr(self, field.name)[rows] for field in fields(self)))

    def __len__(self) -> int:
        return len(self.units)

    @property
    def covered(self) -> NDArray[np.bool_]:
        return self.hidden > settings.HIDDEN


@dataclass(frozen=True)
class Faces:
    """One face of each die."""

    middles: Floats
    axes: Floats
    """Columns: the face's right and down, an inradius long."""
    leans: Floats
    shares: Floats
    """The probability that it is the top face."""


class Aligner:
    def __init__(self, path: Path) -> None:
        self._model = open_model(path)
        blank = np.zeros((1, DIE_SIDE, DIE_SIDE, 3), np.uint8)
        check_fit(self._model, path, {"crops": blank}, {"die": [7], "heat": [GRID**2]})

    def align(self, image: Image, centres: Floats, units: Floats, roll: float = 0.0) -> Alignments:
        """Look at each die, with up taken to be `roll` radians clockwise from the picture's."""
        axes = turns(np.full(len(units), roll, np.float32)) * units[:, None, None]
        crops = cut(image, centres, axes * DIE_REACH, DIE_SIDE)
        batches = (
            crops[first : first + settings.ALIGNER_BATCH]
            for first in range(0, len(crops), settings.ALIGNER_BATCH)
        )
        results = [self._model.run(None, {"crops": batch}) for batch in batches]
        die, heat, cells = map(np.concatenate, zip(*results, strict=True))
        onto = axes.transpose(0, 2, 1)
        stretches = (cells[..., [2, 3, 3, 4]] + _UNSTRETCHED).reshape(*heat.shape, 2, 2)
        return Alignments(
            shapes=softmax(die[:, : len(SHAPES)]),
            hidden=1 / (1 + np.exp(-die[:, 3])),
            centres=centres + (die[:, None, 4:6] @ onto)[:, 0] * DIE_REACH,
            units=units * np.exp(die[:, 6]),
            votes=softmax(heat),
            tops=centres[:, None] + (_CELLS + cells[..., :2]) @ onto,
            leans=cells[..., 5:7] @ onto / units[:, None, None],
            stretches=axes[:, None] @ stretches,
            directions=cells[..., 7:],
        )

    def find_up(self, image: Image, alignments: Alignments, shape: str) -> float:
        """The roll under which the dice agree best on their top faces.

        `alignments` is for roll 0, and should hold only what are surely dice.
        """
        probes = alignments[
            np.argsort(alignments.hidden + alignments.shapes[:, 0])[: settings.PROBES]
        ]
        slight = 0.6 * settings.PLAIN_LEAN[shape]
        trials = [_agreement(probes, image)]
        accord, (x, y) = trials[0]
        if accord > settings.AGREED and (math.hypot(x, y) < slight or -y > abs(x)):
            return math.atan2(x, -y) if math.hypot(x, y) > slight else 0.0
        trials[0] = accord + settings.UPRIGHT_BONUS / math.sqrt(len(probes)), (x, y)
        for quarter in (1, 2, 3):
            seen = self.align(image, probes.centres, probes.units, quarter * math.pi / 2)
            trials.append(_agreement(seen, image))
        x, y = max(trials)[1]
        return math.atan2(x, -y) if math.hypot(x, y) > slight else 0.0


def _agreement(alignments: Alignments, image: Image) -> tuple[float, Point]:
    """How well the dice agree on their top faces, as a mean log probability, and on what lean."""
    faces = best_faces(alignments, alignments.votes)
    astray = ((faces.leans - _table_lean(faces, alignments.centres, image)) ** 2).sum(1)
    accord = np.log(0.9 * faces.shares * np.exp(-astray / (2 * settings.SCATTER**2)) + 0.1).mean()
    x, y = np.median(faces.leans, 0).tolist()
    return float(accord), (x, y)


def best_faces(alignments: Alignments, votes: Floats) -> Faces:
    """The face that most of each die's `votes` are for."""
    near = _near(alignments, votes)
    shares = (votes * near).sum(1)
    weights = votes * near / (shares[:, None] + 1e-12)
    ways = softmax(np.einsum("nc,ncd->nd", weights, alignments.directions))
    close = (_WAYS * _WAYS[ways.argmax(1), None].conj()).real > 0.6
    angles = np.angle((ways * close) @ _WAYS).astype(np.float32)
    return Faces(
        np.einsum("nc,nci->ni", weights, alignments.tops),
        np.einsum("nc,ncij->nij", weights, alignments.stretches) @ turns(angles),
        np.einsum("nc,nci->ni", weights, alignments.leans),
        shares,
    )


def _near(alignments: Alignments, votes: Floats) -> NDArray[np.bool_]:
    peaks = alignments.tops[np.arange(len(alignments)), votes.argmax(1)]
    apart = np.linalg.norm(alignments.tops - peaks[:, None], axis=2)
    return np.asarray(apart < settings.ONE_FACE * alignments.units[:, None])


def _table_lean(
    faces: Faces, centres: Floats, image: Image, trusted: NDArray[np.bool_] | slice = _ALL
) -> Floats:
    """The lean that a resting die would show at each centre, going by the `trusted` dice."""
    lenses = _lenses(centres, image)
    fits = np.median((faces.leans - lenses)[:, trusted], 1, keepdims=True) + lenses
    misses = np.minimum(np.linalg.norm(faces.leans - fits, axis=2), 0.4)[:, trusted].sum(1)
    return np.asarray(fits[misses.argmin()], np.float32)


def _lenses(centres: Floats, image: Image) -> Floats:
    """How dice lean away from the middle of the picture, from a long lens to a webcam's."""
    places = (centres - np.divide(image.shape[1::-1], 2)) / math.hypot(*image.shape[:2])
    return np.asarray(np.array([0, 0.5, 1, 1.5])[:, None, None] * places, np.float32)


def top_faces(
    alignments: Alignments, image: Image, trusted: NDArray[np.bool_] | slice = _ALL
) -> tuple[Faces, Faces, Floats]:
    """Each die's top face, its next likeliest, and how far it is from lying flat."""
    votes, faces = alignments.votes, best_faces(alignments, alignments.votes)
    expected, count = (
        _table_lean(faces, alignments.centres, image, trusted),
        len(alignments.units[trusted]),
    )
    if count >= 3:
        apart = ((alignments.leans - expected[:, None]) ** 2).sum(2)
        votes = (votes + 1e-6) * (np.exp(-apart / (2 * (1.3 * settings.SCATTER) ** 2)) + 0.02)
        votes /= votes.sum(1, keepdims=True)
        faces = best_faces(alignments, votes)
    rivals = best_faces(alignments, votes * ~_near(alignments, votes) + 1e-9)
    astray = np.hypot(*(faces.leans - expected).T)
    if count == 2:  # the table's lean was put half-way between theirs
        astray *= 1.5
    elif count == 1:  # with nothing to compare, doubt a lean that no upright camera explains
        x, y = (faces.leans - _lenses(alignments.centres, image)).T
        astray = np.maximum(astray, 0.7 * np.hypot(x, np.maximum(y, 0)).min(1))
    return faces, rivals, astray
