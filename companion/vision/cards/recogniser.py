"""The card recogniser: corners in, one Piece for each physical card out."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from companion.resources import MODELS
from companion.vision.cards import settings
from companion.vision.cards.corners import Corner, CornerReader, shipped_corner_reader
from companion.vision.cards.labels import JOKER, LABELS
from companion.vision.cards.merging import SeenCard, merge_corners
from companion.vision.cards.sharpness import sharpness
from companion.vision.networks.reader import Floats
from companion.vision.reading import Box, Image, Keypoint, Kind, Piece, Reading

_WHEN_SMEARED = np.array([settings.SMEARED_CLUB if label[-1] == "C" else 1 for label in LABELS])


class CardRecogniser:
    kind: Kind = "cards"

    def __init__(self, folder: Path = MODELS) -> None:
        self.corner_reader = shipped_corner_reader() if folder == MODELS else CornerReader(folder)

    def read(self, image: Image, region: Box | None = None) -> Reading:
        return name_cards(self.corner_reader.corners(image, region), image)

    def confirms(self, image: Image, pieces: Sequence[Piece]) -> bool:
        keypoints = [
            (complex(*m.head), complex(*m.foot)) for piece in pieces for m in piece.keypoints
        ]
        again = name_cards(self.corner_reader.read(image, np.array(keypoints)), image).pieces
        return sorted((p.label, p.sure) for p in again) == sorted((p.label, True) for p in pieces)


def name_cards(corners: Sequence[Corner], image: Image) -> Reading:
    """Merge corners into cards, and decide what each is and how sure that is."""
    height, width = image.shape[:2]
    cards = [card for card in merge_corners(corners) if _is_reported(card)]
    cards.sort(key=lambda card: -card.presence * card.odds.max())
    prior = np.ones(len(LABELS), np.float32)
    pieces = []
    sharp = sharpness(image, np.array([(c.corners[0].head, c.corners[0].foot) for c in cards]))
    blurred = bool(cards) and float(np.median(sharp)) < settings.TOO_BLURRED
    for card, smeared in zip(cards, (sharp < settings.SMEARED).tolist(), strict=True):
        odds = card.odds * prior * (_WHEN_SMEARED if smeared else 1)
        piece = _piece(card, odds / odds.sum(), card.box(width, height))
        if smeared or blurred:
            piece = replace(piece, sure=False, confidence=min(piece.confidence, settings.DOUBTED))
        if piece.label != JOKER:
            prior[LABELS.index(piece.label)] = settings.TWICE
        pieces.append(piece)
    pieces.sort(key=lambda piece: piece.centre)
    return Reading("cards", tuple(pieces), (width, height), blurred=blurred)


def _is_reported(card: SeenCard) -> bool:
    if card.odds[-1] > settings.PLAIN_JOKER:
        return card.presence > settings.REPORTED_JOKER
    legible = card.odds.max() > settings.LEGIBLE
    return card.presence > (settings.REPORTED if legible else settings.REPORTED_ILLEGIBLE)


def _piece(card: SeenCard, odds: Floats, box: Box) -> Piece:
    best, *others = np.argsort(-odds)[:4]
    confidence = float(min(odds[best], card.odds[best])) * card.presence
    return Piece(
        label=LABELS[best],
        confidence=confidence,
        sure=confidence >= settings.SURE,
        box=box,
        alternatives=tuple((LABELS[other], float(odds[other])) for other in others),
        keypoints=tuple(
            Keypoint((each.head.real, each.head.imag), (each.foot.real, each.foot.imag))
            for each in card.corners
        ),
    )
