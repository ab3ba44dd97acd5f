"""Taught corner indices. Rank and suit are learned apart, so one club teaches all thirteen."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from companion.vision.cards.corners import Corner
from companion.vision.cards.labels import JOKER, RANKS, SUITS
from companion.vision.cards.languages import glyph_odds, rank_odds
from companion.vision.networks.crops import CropShape, Keypoints, as_keypoints
from companion.vision.networks.reader import Floats, Reader, softmax
from companion.vision.reading import Image, Keypoint
from companion.vision.teaching import settings
from companion.vision.teaching.glyphs import Closeness, Glyphs, Opinions, appearance
from companion.vision.teaching.lessons import Lesson, packed, warped

_STORED = CropShape(96, 96, 24, 0.5)  # with room to spare for any later reader's crop
_STORED_KEYPOINT = np.array([[47.5 + 35.5j, 47.5 + 59.5j]])
_COMPARED = CropShape(18, 34, 16, 0.5)


@dataclass(frozen=True)
class _Question:
    """One thing to tell about an index, and the rows of its crop that show it."""

    answers: tuple[str, ...]
    rows: slice
    closeness: Closeness

    def features(self, crops: Image) -> Floats:
        part = crops[:, self.rows].mean(axis=3).astype(np.uint8)
        down, across = (np.linspace(-1, 1, side, dtype=np.float32) for side in part.shape[1:3])
        weights = np.exp(-((across / 0.62) ** 4) - (down[:, None] / 0.95) ** 4)
        return appearance(part, weights, 1)[:, None]


_QUESTIONS = (
    _Question(RANKS, slice(0, 18), Closeness(**settings.RANK_CLOSENESS)),
    _Question(SUITS, slice(16, 34), Closeness(**settings.SUIT_CLOSENESS)),
    _Question(("", JOKER), slice(0, 34), Closeness(**settings.JOKER_CLOSENESS)),
)


def index_lesson(image: Image, keypoints: Sequence[Keypoint], label: str) -> Lesson:
    return Lesson("cards", label, "index", packed(_STORED.cut(image, as_keypoints(keypoints[:2]))))


def _answers(label: str) -> list[int]:
    """To each question, or -1 where it does not arise."""
    return [-1, -1, 1] if label == JOKER else [RANKS.index(label[:-1]), SUITS.index(label[-1]), 0]


def _shares(odds: Floats) -> Floats:
    return np.asarray((odds + 1e-12) / (odds + 1e-12).sum(1, keepdims=True), np.float32)


def _views(picture: Image, count: int) -> list[Image]:
    rng, views = np.random.default_rng(0), [picture]
    for _ in range(count - 1):
        size, narrow, turn, slant = rng.normal(0, (0.05, 0.18, 0.04, 0.18))
        axes = np.exp(size) * np.array([[np.exp(narrow), turn], [slant, 1]])
        views.append(warped(picture, axes, rng.normal(0, 0.7, 2), 1.7 * rng.random() ** 2))
    return views


class TaughtIndices:
    def __init__(self, reader: Reader, lessons: Sequence[Lesson]) -> None:
        cuts = [(lesson, picture) for lesson in lessons for picture in lesson.pictures()]
        count = min(
            settings.MOST_INDEX_VIEWS,
            max(settings.FEWEST_INDEX_VIEWS, settings.INDEX_EXAMPLES // len(cuts)),
        )
        views = [view for _, picture in cuts for view in _views(picture, count)]
        logits = reader.run(np.vstack([reader.shape.cut(view, _STORED_KEYPOINT) for view in views]))
        ranks, suits = rank_odds(glyph_odds(logits["rank"])), softmax(logits["suit"])
        read = ranks[:, :-1], suits, np.column_stack([ranks[:, :-1].sum(1), ranks[:, -1]])
        crops = np.vstack([_COMPARED.cut(view, _STORED_KEYPOINT) for view in views])
        checked = np.repeat([lesson.checked for lesson, _ in cuts], count)
        truths = np.repeat([_answers(lesson.label) for lesson, _ in cuts], count, axis=0).T
        self._glyphs: list[Glyphs | None] = []
        for question, odds, truth in zip(_QUESTIONS, read, truths, strict=True):
            if (rows := truth >= 0).any():
                examples = question.features(crops[rows]), _shares(odds[rows]), truth[rows]
                self._glyphs.append(Glyphs(*examples, checked[rows], question.closeness))
            else:
                self._glyphs.append(None)

    def familiarity(self, image: Image, keypoints: Keypoints) -> Floats:
        """The likeness of each keypoint's suit to a checked one."""
        suits = self._glyphs[1]
        if suits is None or not len(keypoints):
            return np.zeros(len(keypoints), np.float32)
        return suits.familiarity(_QUESTIONS[1].features(_COMPARED.cut(image, keypoints)))

    def amend(self, corners: Sequence[Corner], image: Image) -> tuple[list[Corner], list[Corner]]:
        """The corners as taught, and those of them that must not be called sure."""
        if not corners:
            return [], []
        crops = _COMPARED.cut(image, np.array([(each.head, each.foot) for each in corners]))
        before = np.array([each.odds for each in corners])
        grid = before[:, :-1].reshape(-1, len(RANKS), len(SUITS))
        read = grid.sum(2), grid.sum(1), np.column_stack([grid.sum((1, 2)), before[:, -1]])
        rank, suit, kind = (
            glyphs.judge(question.features(crops), odds) if glyphs else Opinions.untaught(odds)
            for question, glyphs, odds in zip(
                _QUESTIONS, self._glyphs, map(_shares, read), strict=True
            )
        )
        cards = (rank.odds[:, :, None] * suit.odds[:, None]).reshape(len(corners), -1)
        after = np.hstack([cards * kind.odds[:, :1], kind.odds[:, 1:]])
        joker = kind.odds[:, 1] > 0.5
        alike = np.maximum(joker * kind.nearest, np.minimum(rank.nearest, suit.nearest))
        support = np.where(joker, kind.support, np.minimum(rank.support, suit.support))
        vouched = np.where(joker, kind.vouched, rank.vouched & suit.vouched)
        doubted = kind.doubted | (~joker & (rank.doubted | suit.doubted))
        left_alone = (before.max(1) > settings.SETTLED_INDEX) & (alike < settings.RECOGNISABLE)
        # Suits look much alike from deck to deck, so only the ranks can show that this is the
        # taught one. In any other, a lesson may raise a doubt but never settles one.
        witnesses = np.array([each.presence > settings.DECK_WITNESS for each in corners])
        shown = rank.support[(rank.support > -1) & witnesses]
        own_deck = len(shown) > 1 and np.median(shown) > settings.RECOGNISABLE
        foreign = ~(joker | own_deck | (rank.support > settings.RECOGNISABLE))
        left_alone |= foreign & (before.argmax(1) == after.argmax(1))
        doubted |= foreign
        near_copy = support > settings.RECOGNISABLE
        least = np.where(vouched, settings.VOUCHED_INDEX, settings.GLIMPSED_INDEX) * near_copy
        amended = [
            each
            if left_alone[row]
            else replace(each, odds=after[row], presence=max(each.presence, float(least[row])))
            for row, each in enumerate(corners)
        ]
        return amended, [corners[row] for row in np.flatnonzero(doubted & ~left_alone).tolist()]
