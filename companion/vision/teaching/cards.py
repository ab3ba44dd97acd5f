"""The card recogniser, with what it has been taught."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from companion.vision.cards.corners import Corner, CornerReader
from companion.vision.cards.labels import JOKER, LABELS
from companion.vision.cards.merging import merge_corners
from companion.vision.cards.recogniser import name_cards
from companion.vision.networks.crops import Keypoints, as_keypoint, as_keypoints, gaps
from companion.vision.networks.reader import Floats
from companion.vision.reading import Box, Image, Kind, Piece, Reading
from companion.vision.teaching import settings
from companion.vision.teaching.indices import TaughtIndices, index_lesson
from companion.vision.teaching.lessons import Lesson
from companion.vision.teaching.outlines import Quad
from companion.vision.teaching.whole_cards import TaughtCard, TaughtCards


class _FamiliarReader(CornerReader):
    """Reads again the keypoints that the finder doubts, if they bear a taught suit."""

    def __init__(self, plain: CornerReader, indices: TaughtIndices) -> None:
        vars(self).update(vars(plain))  # shares the loaded networks
        self._indices = indices

    def read(
        self, image: Image, keypoints: Keypoints, scores: Floats | None = None
    ) -> list[Corner]:
        corners = super().read(image, keypoints, scores)
        if scores is None or not len(keypoints):
            return corners
        clear = _keypoints([each for each in corners if each.presence > settings.READ_AGAIN])
        weak = keypoints[(gaps(keypoints, clear) > settings.OTHER_INDEX).all(1)]
        resembling = self._indices.familiarity(image, weak) > settings.RESEMBLES
        again = super().read(image, weak[resembling])
        alike = self._indices.familiarity(image, _keypoints(again))
        accepted = [
            replace(corner, presence=settings.READ_AGAIN)
            for corner, likeness in zip(again, alike, strict=True)
            if corner.presence > settings.LEGIBLE and likeness > settings.FAMILIAR
        ]
        apart = gaps(_keypoints(corners), _keypoints(accepted)) > settings.OTHER_INDEX
        return [corners[at] for at in np.flatnonzero(apart.all(1)).tolist()] + accepted


def _keypoints(corners: Sequence[Corner]) -> Keypoints:
    return np.array([(each.head, each.foot) for each in corners], np.complex128).reshape(-1, 2)


class TaughtCardRecogniser:
    kind: Kind = "cards"

    def __init__(self, corner_reader: CornerReader, lessons: Sequence[Lesson]) -> None:
        indices = [lesson for lesson in lessons if lesson.part == "index"]
        cards = []
        for lesson in (lesson for lesson in lessons if lesson.part == "card"):
            image, corners = _own_corners(corner_reader, lesson)
            best = max(corners, key=_plainness, default=None)
            # An odd card may bear the same index as one of the deck's own.
            printed = (
                LABELS[best.odds.argmax()]
                if best and _plainness(best) > settings.PRINTED_INDEX
                else None
            )
            cards.append(TaughtCard.of(lesson, printed))
            if lesson.label == JOKER and corners and printed is None:  # all that shows in a fan
                keypoints = [as_keypoint(row) for row in _keypoints(corners)]
                indices.append(index_lesson(image, keypoints, JOKER))
        self._indices = TaughtIndices(corner_reader.reader, indices) if indices else None
        self._corner_reader = (
            _FamiliarReader(corner_reader, self._indices) if self._indices else corner_reader
        )
        self._cards = TaughtCards(cards) if cards else None

    def read(self, image: Image, region: Box | None = None) -> Reading:
        corners, reading = self._named(self._corner_reader.corners(image, region), image)
        if self._cards:
            reading = self._cards.amend(reading, image, region, _plain_cards(corners))
        return reading

    def confirms(self, image: Image, pieces: Sequence[Piece]) -> bool:
        """A card known only by its picture has no index to read again, and so is not confirmed."""
        keypoints = as_keypoints(keypoint for piece in pieces for keypoint in piece.keypoints)
        again = self._named(self._corner_reader.read(image, keypoints), image)[1].pieces
        return sorted((p.label, p.sure) for p in again) == sorted((p.label, True) for p in pieces)

    def _named(self, corners: list[Corner], image: Image) -> tuple[list[Corner], Reading]:
        doubted: list[Corner] = []
        if self._indices:
            amended, doubted = self._indices.amend(corners, image)
            corners, torn = _kept_whole(corners, amended)
            doubted += torn
        reading = name_cards(corners, image)
        pieces = tuple(_checked(piece, doubted) for piece in reading.pieces)
        return corners, replace(reading, pieces=pieces)


def _plainness(corner: Corner) -> float:
    """The probability that it is one particular ordinary card."""
    return corner.presence * float(corner.odds[:-1].max())


def _own_corners(corner_reader: CornerReader, lesson: Lesson) -> tuple[Image, list[Corner]]:
    """A whole card's picture with a rim round it, and whatever reads as an index in its corners."""
    card, rim = lesson.pictures()[0], 24
    image = np.asarray(cv2.copyMakeBorder(card, rim, rim, rim, rim, cv2.BORDER_REPLICATE), np.uint8)
    height, width = card.shape[:2]

    def is_index(corner: Corner) -> bool:
        at = corner.middle - complex(rim + width / 2, rim + height / 2)
        in_corner = 0.3 < abs(at.real) / width < 0.5 and 0.2 < abs(at.imag) / height < 0.5
        return in_corner and corner.down.imag * at.imag < -0.9 * abs(corner.down * at.imag)

    corners = filter(is_index, corner_reader.corners(image))
    return image, sorted(corners, key=lambda each: -each.presence)


def _kept_whole(before: list[Corner], after: list[Corner]) -> tuple[list[Corner], list[Corner]]:
    """The corners, and those that share their odds because teaching renamed only part of a card.

    Left to disagree, they would be counted as two cards.
    """
    if all(old.odds.argmax() == new.odds.argmax() for old, new in zip(before, after, strict=True)):
        return after, []
    taught, torn = {corner.head: corner for corner in after}, []
    for card in merge_corners(before):
        own = [taught[corner.head] for corner in card.corners]
        renamed = [
            new.odds
            for old, new in zip(card.corners, own, strict=True)
            if old.odds.argmax() != new.odds.argmax()
        ]
        if renamed and len({int(corner.odds.argmax()) for corner in own}) > 1:
            odds = np.mean([corner.odds for corner in own] + renamed, axis=0)
            taught |= {corner.head: replace(corner, odds=odds) for corner in own}
            torn += own
    return list(taught.values()), torn


def _checked(piece: Piece, doubted: Sequence[Corner]) -> Piece:
    """A card is unsure if all its corners owe their label to lessons that do not vouch for it."""
    heads = {corner.head for corner in doubted}
    if all(complex(*keypoint.head) in heads for keypoint in piece.keypoints):
        return replace(piece, sure=False, confidence=min(piece.confidence, settings.DOUBTED_CARD))
    return piece


def _plain_cards(corners: Sequence[Corner]) -> list[Quad]:
    """The outlines of ordinary cards that show both ends, and so hide no joker's picture."""
    clear = [each for each in corners if _plainness(each) > settings.ORDINARY_CARD]
    return [
        np.column_stack([card.outline.real, card.outline.imag]).astype(np.float32)
        for card in merge_corners(clear)
        if any((each.down / card.corners[0].down).real < 0 for each in card.corners)
    ]
