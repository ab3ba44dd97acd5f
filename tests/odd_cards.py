"""Drawn cards that no model has seen: a joker with no index, and indices in a strange hand."""

import math

import cv2
import numpy as np

from companion.demo.drawing.cards import card_face
from companion.demo.drawing.table import Placed, draw, paste

SIZE = (960, 640)


def picture_card(seed=0, width=420):
    """A card that bears only a picture of blobs and strokes."""
    card, rng = card_face("AS", width).copy(), np.random.default_rng(seed)
    art = np.full((*card.shape[:2], 3), 245, np.uint8)
    for _ in range(45):
        at = (rng.uniform(0.24, 0.76, 2) * card.shape[1::-1]).astype(int)
        points = at + (rng.uniform(-0.12, 0.12, (3, 2)) * width).astype(int)
        cv2.fillPoly(art, [points.astype(np.int32)], rng.integers(0, 220, 3).tolist(), cv2.LINE_AA)
    card[..., :3] = art
    return card


def lay(image, card, x, y, width, angle=0.0):
    """Put a card on the picture, and give its corners."""
    card = cv2.resize(card, (width, round(width * 1.4)), interpolation=cv2.INTER_AREA)
    size, side = np.array(card.shape[1::-1]), math.ceil(width * 1.75)
    turn = cv2.getRotationMatrix2D(tuple(size / 2), -angle, 1)
    turn[:, 2] += (side - size) / 2
    sprite = cv2.warpAffine(card, turn, (side, side))
    sprite[..., 3] = np.maximum(sprite[..., 3], cv2.blur(sprite[..., 3], (5, 5)) // 2)
    paste(image, sprite, x, y)
    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * size / 2
    return (corners @ turn[:, :2].T + (x, y)).astype(np.float32)


def table_with(*cards, top=0, size=SIZE):
    """Each card is (label or picture, x, y, width, angle); later ones lie on top."""
    image = draw([], size, top)
    for card, *place in cards:
        lay(image, card_face(card, 420) if isinstance(card, str) else card, *place)
    return image


def close_up(card):
    return table_with((card, 500, 310, 300, 8), top=1)


def one_die(label, angle=20, kind="v5"):
    return draw([Placed(kind, label, 330, 230, 120, angle, tilt=6)], (640, 480), top=4)
