"""Cards laid out as people lay them: loose, piled, spread and fanned, under a tilted camera."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.demo.drawing.cards import Face, Index
from companion.demo.drawing.glyphs import Mask, pixels
from companion.vision.cards.labels import JOKER, head_classes
from companion.vision.reading import Image
from scripts.data.scenes import SCENE_SIZE, Target, to_row
from scripts.data.synth.camera import photograph
from scripts.data.synth.card_art import Art
from scripts.data.synth.card_decks import Deck
from scripts.data.synth.surroundings import add_chip, add_fingers, add_print, table_top

Points = NDArray[np.complex128]
_SHAKEN = 0.16  # the share of scenes
_GRID = np.add.outer(np.linspace(-1, 1, 5), 1j * np.linspace(-1, 1, 5)).ravel()


def _places(rng: np.random.Generator, deck: Deck, loose: bool) -> Iterator[tuple[complex, complex]]:
    """Each card's top left corner, and its turn as a unit number, from the lowest card up."""
    width, design = deck.width, deck.design
    diagonal = complex(1, design.height) * width
    index_edge = (design.index_x + design.rank_width / 2) * width
    for _ in range(int(np.clip(rng.uniform(1.2, 3) * (200 / width) ** 1.3, 1, 7))):
        at = complex(*rng.uniform(-0.42, 0.42, 2)) * SCENE_SIZE
        turn, kind = np.exp(7j * rng.random()), rng.uniform(0, 0.58 if loose else 1)
        if kind < 0.45:  # alone, or a loose pile
            for _ in range(rng.integers(1, 4)):
                yield at - diagonal / 2 * turn, turn
                at += complex(*rng.normal(0, 0.45, 2)) * width
                turn *= np.exp(1j * rng.normal(0, 0.7))
        elif kind < 0.58:  # a neat row
            for place in range(-1, 2):
                gap = place * width * rng.uniform(1.02, 1.15)
                yield at + (gap - diagonal / 2) * turn, turn * np.exp(1j * rng.normal(0, 0.04))
        else:  # a spread, or a fan
            count = int(rng.integers(3, 9))
            step = index_edge * (rng.uniform(0.9, 1.3) if kind < 0.8 else rng.uniform(1.3, 3))
            curve = 0 if rng.random() < 0.4 else step / width * rng.uniform(0.1, 0.75)
            at = at * 0.7 - step * count / 2 * turn
            for _ in range(count):
                yield at, turn
                at += complex(step * rng.normal(1, 0.13), rng.normal(0, 0.025) * width) * turn
                turn *= np.exp(1j * (curve + rng.normal(0, 0.025)))


class _Table:
    """A scene being laid, which knows the card on top at each pixel."""

    def __init__(self, rng: np.random.Generator, top: Image) -> None:
        self.rng, self.image = rng, top
        self.owner: Mask = np.zeros(top.shape[:2], np.uint8)
        self.laid: list[tuple[str, Face, complex, complex]] = []
        self.lean = np.exp(7j * rng.random())
        self.squeeze = np.cos(np.radians(rng.triangular(0, 10, 62)))
        self.shadow = rng.uniform(0.1, 0.55), complex(*rng.normal(0, 1, 2))

    def seen(self, points: Points) -> Points:
        """From the table's plane to the picture."""
        flat = points / self.lean
        depth = 1 - flat.imag * np.sqrt(1 - self.squeeze**2) / (3 * SCENE_SIZE)
        tilted = (flat.real + 1j * flat.imag * self.squeeze) / depth / self.squeeze**0.4
        return np.asarray(tilted * self.lean + SCENE_SIZE * (0.5 + 0.5j))

    def lay(self, label: str, face: Face, at: complex, turn: complex) -> None:
        corners = np.array([0, face.width, complex(face.width, face.height), 1j * face.height])
        quad = self.seen(at + corners * turn)
        outline = pixels(quad)
        x1, y1 = np.clip(outline.min(axis=0) - 5, 0, SCENE_SIZE)
        x2, y2 = np.clip(outline.max(axis=0) + 6, 0, SCENE_SIZE)
        if min(x2 - x1, y2 - y1) < 4:
            return
        source, goal = (
            points.astype(np.complex64).view(np.float32).reshape(4, 2)
            for points in (corners, quad - complex(x1, y1))
        )
        matrix = cv2.getPerspectiveTransform(source, goal)
        card = cv2.warpPerspective(face.cut_out(), matrix, (x2 - x1, y2 - y1))
        alpha, under = cv2.extractChannel(card, 3), self.image[y1:y2, x1:x2]
        depth, slip = self.shadow
        shift = np.array([[1, 0, slip.real], [0, 1, slip.imag]])
        shade = cv2.blur(cv2.warpAffine(alpha, shift, alpha.shape[::-1]), (4, 4))
        keep = cv2.max(alpha, cv2.convertScaleAbs(shade, alpha=depth * self.rng.uniform(0.5, 1)))
        dimmed = cv2.multiply(under, cv2.cvtColor(255 - keep, cv2.COLOR_GRAY2BGR), scale=1 / 255)
        lit = cv2.multiply(
            cv2.cvtColor(card, cv2.COLOR_BGRA2BGR),
            cv2.cvtColor(alpha, cv2.COLOR_GRAY2BGR),
            scale=self.rng.uniform(0.93, 1) / 255,
        )
        under[:] = cv2.add(dimmed, lit)
        self.laid.append((label, face, at, turn))
        self.owner[y1:y2, x1:x2][alpha > 127] = len(self.laid)

    def _shown(self, number: int, index: Index, centre: complex) -> float:
        """The share of the glyph at `centre` that is in the picture and uncovered."""
        _, _, at, turn = self.laid[number - 1]
        down = index.foot - index.head
        across = down / abs(down) / 1j * index.width
        box = centre + _GRID.real * across * 0.4 + _GRID.imag * down * 0.33
        x, y = pixels(self.seen(at + box * turn)).T
        inside = (np.minimum(x, y) >= 0) & (np.maximum(x, y) < SCENE_SIZE)
        return float((self.owner[y[inside], x[inside]] == number).sum() / len(box))

    def targets(self) -> Iterator[Target]:
        for number, (label, face, at, turn) in enumerate(self.laid, 1):
            for index in face.indices:
                shown = min(self._shown(number, index, each) for each in (index.head, index.foot))
                if shown < 0.3:
                    continue
                inward = (face.middle * face.width - index.head) / (index.foot - index.head)
                labels = head_classes(label) | {"side": int(inward.imag > 0)}
                head, foot = self.seen(at + np.array([index.head, index.foot]) * turn)
                yield Target(to_row(head, foot), labels, doubtful=shown < 0.55)


def draw_cards(
    rng: np.random.Generator, art: Art, photos: Sequence[Path], jokers: float
) -> tuple[Image, list[Target]]:
    """A scene and its indices. `photos` are backgrounds, and must show no cards."""
    span = float(np.exp(rng.triangular(np.log(8.5), np.log(16), np.log(38))))
    deck, table = Deck(rng, art, span), _Table(rng, table_top(rng, SCENE_SIZE, photos))
    if rng.random() < 0.25:
        add_print(rng, table.image, span * rng.uniform(0.6, 1.3))
    backs = rng.choice([0.02, 0.5], p=[0.85, 0.15])
    # In a fan most of a joker's word is covered, so scenes that are meant for jokers are looser.
    for at, turn in list(_places(rng, deck, rng.random() < jokers))[
        : 0 if rng.random() < 0.04 else 24
    ]:
        label = JOKER if rng.random() < jokers else deck.any_card()
        label = "BACK" if rng.random() < backs else label
        table.lay(deck.printed(label), deck.face(label), at, turn)
    for _ in range(rng.integers(1, 4) if rng.random() < 0.15 else 0):
        add_chip(rng, table.image, deck.width * 0.3, table.owner)
    if rng.random() < 0.12:
        add_fingers(rng, table.image, deck.width * 0.25, table.owner)
    return photograph(rng, table.image, span, _SHAKEN), list(table.targets())
