"""A recogniser that knows what a film shows, so that tests of watching do not test a model."""

import cmath
import math
from collections import deque

import numpy as np

from companion.vision.reading import Keypoint, Piece, Reading
from scripts.data.films.shots import RATE, draw_hand

SMALL = (768, 432)


class Oracle:
    def __init__(self, film):
        self.film, self.kind = film, film.kind
        self.shot = None
        self._shown = deque(maxlen=2 * RATE)
        self.played = 0
        self.regions = []
        self.tamper = lambda pieces: pieces

    def frames(self):
        """The frames not yet played, each with its time."""
        shots = self.film.shots[self.played :]
        for shot, image in zip(shots, self.film.frames(self.played), strict=True):
            self.played += 1
            self._shown.append((image, shot))
            yield image, (self.played - 1) / RATE

    def read(self, image, region=None):
        self.shot = next(shot for shown, shot in reversed(self._shown) if shown is image)
        width, height = self.film.size
        x1, y1, x2, y2 = region or (0, 0, width, height)
        self.regions.append((x1, y1, x2, y2))
        hands = np.zeros_like(image)
        for hand in filter(None, (self.shot.hand, self.shot.fidget)):
            draw_hand(hands, hand)
        pieces = []
        for number, placed in enumerate(self.shot.pieces):
            keypoints = tuple(
                Keypoint((head.real, head.imag), (foot.real, foot.imag))
                for on_table in _keypoints(placed)
                if not any(_hides(card, on_table[1]) for card in self.shot.pieces[number + 1 :])
                for head, foot in [map(self._seen_at, on_table)]
                if max(x1, 0) <= foot.real < min(x2, width - 1)
                and max(y1, 0) <= foot.imag < min(y2, height - 1)
                and not hands[round(foot.imag), round(foot.real)].any()
            )
            if keypoints and placed.label != "BACK":
                at = self._seen_at(complex(placed.x, placed.y))
                x, y = placed.width / 2, placed.width * (0.7 if self.kind == "cards" else 0.5)
                box = (at.real - x, at.imag - y, at.real + x, at.imag + y)
                colour = None if self.kind == "cards" else (240, 240, 230)
                pieces.append(Piece(placed.label, 1.0, True, box, (), keypoints, colour))
        return Reading(self.kind, tuple(self.tamper(pieces)), self.film.size)

    def _seen_at(self, point):
        middle = complex(*self.film.size) / 2
        turn = cmath.rect(1, -math.radians(self.shot.turn))
        return middle + (point - middle) * turn + self.shot.shift


def _keypoints(placed):
    at, way = complex(placed.x, placed.y), cmath.rect(placed.width, math.radians(placed.angle))
    if placed.kind != "cards":
        return [(at - 0.3j * placed.width, at)]
    return [(at + end * way * (-0.4 - 0.56j), at + end * way * (-0.4 - 0.4j)) for end in (1, -1)]


def _hides(card, point):
    inside = (point - complex(card.x, card.y)) / cmath.rect(card.width, math.radians(card.angle))
    return card.kind == "cards" and abs(inside.real) < 0.5 and abs(inside.imag) < 0.7
