"""Taught whole cards: jokers with no index, odd cards, and cards whose index is never found."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from companion.vision.cards.labels import JOKER
from companion.vision.networks.finder import window
from companion.vision.reading import Box, Image, Keypoint, Piece, Point, Reading
from companion.vision.teaching import settings
from companion.vision.teaching.landmarks import Chart, unexplained, unexplained_landmarks
from companion.vision.teaching.lessons import Lesson
from companion.vision.teaching.outlines import Quad, outlines, side_lengths
from companion.vision.teaching.portraits import Comparison, Portrait, greyed, thumbnail


@dataclass(frozen=True)
class TaughtCard:
    label: str
    printed: str | None
    """The ordinary card that its index names, if it has such an index."""
    portrait: Portrait
    chart: Chart

    @classmethod
    def of(cls, lesson: Lesson, printed: str | None) -> TaughtCard:
        portrait = Portrait(lesson.pictures()[0])
        return cls(lesson.label, printed, portrait, Chart(portrait.grey))


@dataclass(frozen=True)
class _Sighting:
    card: TaughtCard
    found: Comparison


class TaughtCards:
    def __init__(self, cards: Sequence[TaughtCard]) -> None:
        self._cards = cards

    def amend(
        self, reading: Reading, image: Image, region: Box | None, known: Sequence[Quad]
    ) -> Reading:
        """Add the taught cards in the frame. `known` outlines cards that need no second look."""
        pieces, taken = list(reading.pieces), list[Comparison]()
        sightings = self._search(image, region, known)
        for sighting in sorted(sightings, key=lambda each: -each.found.share * each.found.likeness):
            if any(_same_card(sighting.found, other) for other in taken):
                continue
            amended = _with(pieces, sighting, reading.size)
            if amended is not None:
                taken.append(sighting.found)
                if region is None or _touches(sighting.found, region):
                    pieces = amended
        return replace(reading, pieces=tuple(sorted(pieces, key=lambda piece: piece.centre)))

    def _search(self, image: Image, region: Box | None, known: Sequence[Quad]) -> list[_Sighting]:
        margin = (
            round(0.3 * min(region[2] - region[0], region[3] - region[1], 400)) if region else 0
        )
        part, origin = window(image, region, margin + 16)
        if min(part.shape[:2]) < 32:
            return []
        corner = np.array([origin.real, origin.imag], np.float32)
        grey = greyed(part)
        within = np.subtract(region, np.tile(corner, 2)) if region else (0, 0, *grey.shape[::-1])
        left, top, right, bottom = map(float, within)
        box, known = (left, top, right, bottom), [quad - corner for quad in known]
        passed = [] if any(card.printed for card in self._cards) else known
        if region and passed and not unexplained(grey, known, box):
            return []  # the watcher's usual case: one ordinary card has been laid down
        sightings = []

        def check(card: TaughtCard, quad: Quad) -> None:
            # Against the whole frame, so that a card is judged alike whatever region is asked for.
            found = card.portrait.compare(image, quad + corner)
            if found and _is_glimpse(found):
                sightings.append(_Sighting(card, found))

        for outline in outlines(part, settings.OUTLINE_PIXELS, settings.OUTLINE_LEVELS, passed):
            thumb = thumbnail(grey, outline)
            for card in self._cards:
                score, quad = card.portrait.turned_to_fit(outline, thumb)
                if score > settings.WORTH_COMPARING:
                    check(card, quad)
        known += [
            each.found.quad - corner
            for each in sightings
            if each.found.share >= settings.WHOLE_CARD
        ]
        landmarks = unexplained_landmarks(grey, known, box)
        for card in self._cards:
            for quad in card.chart.places(landmarks):
                check(card, quad)
        return sightings


def _is_glimpse(found: Comparison) -> bool:
    enough = found.matched.sum() >= min(settings.FEWEST_PATCHES, found.inked.sum())
    return bool(
        enough and found.share >= settings.GLIMPSED_CARD and found.likeness >= settings.FAINT_MATCH
    )


def _same_card(found: Comparison, better: Comparison) -> bool:
    """Whether it lies in the same place, or matches only print that the better one accounts for."""
    apart = np.linalg.norm(found.quad.mean(0) - better.quad.mean(0))
    claimed = [
        better.likeness_at(at) > settings.SAME_PRINT for at in found.middles[found.matched].tolist()
    ]
    return bool(
        apart < settings.SAME_PLACE * side_lengths(found.quad).min()
        or np.mean(claimed) > settings.CLAIMED_PRINT
    )


def _with(pieces: list[Piece], sighting: _Sighting, size: tuple[int, int]) -> list[Piece] | None:
    """The pieces with this card among them, or None if it is only a card that resembles it."""
    found, label, printed = sighting.found, sighting.card.label, sighting.card.printed
    own = [piece for piece in pieces if _printed_on(found, piece)]
    others = [piece for piece in pieces if piece not in own]
    if any(_owns_outline(found, piece) for piece in others if piece.label != label):
        return None
    rivals = [
        piece
        for piece in own
        if piece.label != label and piece.confidence > settings.CONFIDENT_INDEX
    ]
    if printed and any(piece.label != printed for piece in rivals):
        return None
    if (rivals or label != JOKER) and found.share < settings.WHOLE_CARD:
        return None
    # Two kings may share all their art, so a picture never overrules an index, nor vouches for one.
    if label != JOKER and (rivals or any(piece.label == label for piece in own)):
        return pieces
    agreed = any(piece.sure and piece.label == label for piece in own)
    sure = label == JOKER and not (rivals or printed) and (agreed or _beyond_doubt(found, others))
    left, top = found.quad.min(0).clip(0, size).tolist()
    right, bottom = found.quad.max(0).clip(0, size).tolist()
    doubts = {
        piece.label: 1 - settings.UNSURE_CARD for piece in rivals or own if piece.label != label
    }
    piece = Piece(
        label=label,
        confidence=settings.SURE_CARD if sure else settings.UNSURE_CARD,
        sure=sure,
        box=(left, top, right, bottom),
        alternatives=() if sure else tuple(doubts.items())[:3],
        keypoints=_keypoints(found),
    )
    return [*others, piece]


def _middle(keypoint: Keypoint) -> Point:
    return (keypoint.head[0] + keypoint.foot[0]) / 2, (keypoint.head[1] + keypoint.foot[1]) / 2


def _printed_on(found: Comparison, piece: Piece) -> bool:
    """Whether what was read as this piece is part of the taught card's own print."""
    return any(
        found.likeness_at(_middle(keypoint)) > settings.SAME_PRINT
        for keypoint in piece.keypoints[:1]
    )


def _owns_outline(found: Comparison, piece: Piece) -> bool:
    """Whether the piece has an index just where a card with this outline would have it."""
    for keypoint in piece.keypoints if piece.confidence > settings.CONFIDENT_INDEX else ():
        head, foot = (
            np.abs(found.to_card(point) - 0.5) for point in (keypoint.head, keypoint.foot)
        )
        inwards = head - foot
        along = int(np.abs(inwards).argmax())
        upright = inwards[along] > 3 * abs(inwards[1 - along])
        if upright and 0.3 < head.min() <= head.max() < 0.5:
            return True
    return False


def _beyond_doubt(found: Comparison, others: Sequence[Piece]) -> bool:
    """Whether enough matches, and nearly all that does not is under a card that was read."""
    x, y = found.middles.T
    covered = np.zeros(len(x), bool)
    for left, top, right, bottom in (
        piece.box for piece in others if piece.confidence > settings.CONFIDENT_INDEX
    ):
        covered |= (left < x) & (x < right) & (top < y) & (y < bottom)
    matched, wrong = found.matched.sum(), (found.inked & ~found.matched | found.blotted) & ~covered
    enough = matched >= settings.ENOUGH_PATCHES and found.likeness >= settings.CLEAR_MATCH
    return bool(enough and matched >= settings.WHOLE_CARD * (matched + wrong.sum()))


def _keypoints(found: Comparison) -> tuple[Keypoint, ...]:
    """The matched patches nearest to the card's two ends, for the watcher to follow it by."""
    middles, quad = found.middles[found.matched], found.quad
    down = (quad[2:].sum(0) - quad[:2].sum(0)) / 32
    keypoints = []
    for corner, way in ((quad[0], down), (quad[2], -down)):
        at = middles[np.linalg.norm(middles - corner, axis=1).argmin()]
        (x1, y1), (x2, y2) = (at - way).tolist(), (at + way).tolist()
        keypoints.append(Keypoint((x1, y1), (x2, y2)))
    return tuple(keypoints)


def _touches(found: Comparison, region: Box) -> bool:
    x, y = found.middles[found.matched].T
    return bool(((region[0] <= x) & (x <= region[2]) & (region[1] <= y) & (y <= region[3])).any())
