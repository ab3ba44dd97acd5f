"""Reading the changed parts of several frames, and making one reading of their votes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

import cv2

from companion._legacy.watch.glance import Mask, within
from companion._legacy.watch.tracks import same_place, spots
from companion.vision.reading import Box, Image, Piece, Recogniser, confirms

_FEWEST, _MOST = 2, 3
_MARGIN = 40
_CALL = {"cards": 30_000, "dice": 200_000}
"""A recogniser looks a margin beyond a region, and each call costs as much as so many pixels."""
_CARD_DIAGONAL = 14
"""In mark sizes, at its longest."""
_MOST_REGIONS = 40


def union(*boxes: Box) -> Box:
    left, top, right, bottom = zip(*boxes, strict=True)
    return min(left), min(top), max(right), max(bottom)


def _blobs(mask: Mask, size: tuple[int, int]) -> list[Box]:
    across, down = size[0] / mask.shape[1], size[1] / mask.shape[0]
    outlines = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    return [
        (x * across, y * down, (x + width) * across, (y + height) * down)
        for x, y, width, height in map(cv2.boundingRect, outlines)
    ]


def _joined(boxes: list[Box], call: int) -> list[Box]:
    """The boxes, with any joined that are cheaper to read together."""

    def cost(box: Box) -> float:
        return call + (box[2] - box[0] + 2 * _MARGIN) * (box[3] - box[1] + 2 * _MARGIN)

    if len(boxes) > _MOST_REGIONS:
        return [union(*boxes)]
    done: list[Box] = []
    while boxes:
        box = boxes.pop()
        near = [other for other in done if cost(union(box, other)) <= cost(box) + cost(other)]
        if near:
            done.remove(near[0])
            boxes.append(union(box, near[0]))
        else:
            done.append(box)
    return [union(*done)] if done and cost(union(*done)) <= sum(map(cost, done)) else done


class Ballot:
    """Two frames that agree and are sure settle it. Otherwise a third is asked."""

    def __init__(
        self,
        recogniser: Recogniser,
        size: tuple[int, int],
        new: Mask,
        again: Sequence[Box],
        known: Sequence[Piece],
    ) -> None:
        """Read where the scaled-down mask `new` is set, and the boxes in `again`."""
        self._recogniser, self._size, self._new, self._known = recogniser, size, new, known
        self._call = _CALL["cards" if recogniser.kind == "cards" else "dice"]
        self.regions = _joined([*_blobs(new, size), *again], self._call)
        self.votes = 0
        self._sightings: list[list[Piece]] = []

    def vote(self, image: Image) -> None:
        self.votes += 1
        open_places = list(self._sightings)
        for piece in self._confirm(image) or self._read(image):
            seen = next((seen for seen in open_places if same_place(seen[0], piece)), None)
            if seen is None:
                self._sightings.append([piece])
            else:
                open_places.remove(seen)
                seen.append(piece)

    @property
    def decided(self) -> bool:
        agreed = all(
            len(seen) == self.votes and all(p.sure and p.label == seen[0].label for p in seen)
            for seen in self._sightings
        )
        return self.votes >= (_FEWEST if agreed else _MOST)

    def result(self) -> list[Piece]:
        """A piece that one frame alone saw, and doubted, was noise."""
        return [self._elect(seen) for seen in self._sightings if len(seen) > 1 or seen[0].sure]

    def _elect(self, seen: list[Piece]) -> Piece:
        weight: Counter[str] = Counter()
        for piece in seen:
            weight.update({piece.label: piece.confidence})
        label = max(weight, key=weight.__getitem__)
        backers = [piece for piece in seen if piece.label == label]
        rivals = [piece for piece in seen if piece.label != label]
        best = max(backers, key=lambda piece: piece.confidence)
        sure = 2 * sum(p.sure for p in backers) > self.votes and not any(p.sure for p in rivals)
        others = {piece.label: weight[piece.label] / self.votes for piece in rivals}
        others |= {other: share for other, share in best.alternatives if other not in others}
        return replace(
            best,
            sure=sure,
            confidence=weight[label] / (len(backers) if sure else self.votes),
            alternatives=tuple(sorted(others.items(), key=lambda other: -other[1])),
        )

    def _confirm(self, image: Image) -> list[Piece]:
        """The second vote needs no search if the first found sure pieces for all that is new."""
        firsts = [seen[0] for seen in self._sightings]
        if self.votes != 2 or not firsts or not all(piece.sure for piece in firsts):
            return []
        unexplained, smallest = self._new.copy(), self._new.size
        for x1, y1, x2, y2 in (piece.box for piece in firsts):
            smallest = min(smallest, within(unexplained, (x1, y1, x2, y2), self._size).size)
            shadow = 0.3 * min(x2 - x1, y2 - y1)
            box = (x1 - shadow, y1 - shadow, x2 + shadow, y2 + shadow)
            within(unexplained, box, self._size)[:] = 0
        missed = cv2.countNonZero(unexplained) > 0.3 * smallest
        return firsts if not missed and confirms(self._recogniser, image, firsts) else []

    def _read(self, image: Image) -> list[Piece]:
        found = [self._recogniser.read(image, region).pieces for region in self.regions]
        if self._recogniser.kind == "cards" and (split := self._split_cards(found)):
            # Only the recogniser can say whether two like corners are one card, given both at once.
            self.regions = _joined([*self.regions, *split], self._call)
            found = [self._recogniser.read(image, region).pieces for region in self.regions]
        pieces: list[Piece] = []
        for piece in sorted((p for part in found for p in part), key=lambda p: -len(p.keypoints)):
            if not any(same_place(piece, other) for other in pieces):  # regions may overlap
                pieces.append(piece)
        return pieces

    def _split_cards(self, found: list[tuple[Piece, ...]]) -> list[Box]:
        """Boxes round like cards that lie close together but were read apart."""
        read = [piece for part in found for piece in part]
        elsewhere = [old for old in self._known if not any(same_place(old, new) for new in read)]
        return [
            union(one.box, other.box)
            for ones, others in combinations([*found, elsewhere], 2)
            for one in ones
            for other in others
            if one.label == other.label
            and not same_place(one, other)
            and abs(spots(one)[0][0] - spots(other)[0][0]) < _CARD_DIAGONAL * spots(one)[0][1]
        ]
