"""From lessons to a recogniser, and from a reading put right to lessons."""

from __future__ import annotations

from collections.abc import Iterable

from companion.vision.cards.recogniser import CardRecogniser
from companion.vision.dice.recogniser import DiceRecogniser
from companion.vision.load import load_recogniser
from companion.vision.networks.crops import as_keypoints
from companion.vision.reading import Image, Kind, Piece, Recogniser
from companion.vision.teaching.cards import TaughtCardRecogniser
from companion.vision.teaching.dice import TaughtDiceRecogniser, face_lesson
from companion.vision.teaching.indices import index_lesson
from companion.vision.teaching.lessons import Lesson


def taught_recogniser(
    kind: Kind, lessons: Iterable[Lesson], plain: Recogniser | None = None
) -> Recogniser:
    """`plain`, or the built-in recogniser, with those of the lessons that are about its pieces.

    A user's own detector takes no lessons.
    """
    plain, own = plain or load_recogniser(kind), [each for each in lessons if each.kind == kind]
    if own and isinstance(plain, CardRecogniser):
        return TaughtCardRecogniser(plain.corner_reader, own)
    if own and isinstance(plain, DiceRecogniser):
        return TaughtDiceRecogniser(kind, own, plain.models)
    return plain


def lesson_from(image: Image, kind: Kind, piece: Piece, label: str) -> Lesson | None:
    """A lesson on a piece that was read from `image`, unless it shows no index or top face."""
    plain = load_recogniser(kind)
    if not isinstance(plain, CardRecogniser):
        return face_lesson(image, kind, piece, label) if piece.face_axes else None
    # A card that was known by its picture has its keypoints on its art.
    keypoints = [
        keypoint
        for keypoint in piece.keypoints
        if plain.corner_reader.read(image, as_keypoints([keypoint]))
    ]
    return index_lesson(image, keypoints, label) if keypoints else None
