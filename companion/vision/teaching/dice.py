"""The dice recogniser, with the faces that it has been taught."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import cv2
import numpy as np

from companion.resources import MODELS
from companion.vision.dice.crops import FACES, RADIUS, SHAPES, SYMBOLS, cut
from companion.vision.dice.hunger import Colour, with_hunger
from companion.vision.dice.pipeline import DiceModels, FaceReadings, dice_models
from companion.vision.dice.recogniser import DiceRecogniser
from companion.vision.networks.reader import Floats, softmax
from companion.vision.reading import Box, Image, Keypoint, Kind, Piece, Reading
from companion.vision.teaching import settings
from companion.vision.teaching.glyphs import Closeness, Glyphs, appearance
from companion.vision.teaching.lessons import Lesson, packed, warped

_STORED_SIDE, _STORED_REACH = 72, 1.5
_COMPARED_SIDE, _MARGIN = 34, 1.2
_SPOKES, _RADII = 32, (np.arange(8, dtype=np.float32) + 0.6) / 8
_COMPARED_REACH = {"cube": 0.95, "kite": 0.62}
_CLOSENESS = Closeness(**settings.FACE_CLOSENESS)
_V5_FACES = {"critical": "stars", "hunger-critical": "fangs"}


def _shape(kind: Kind) -> str:
    return "cube" if kind == "d6" else "kite"


def _faces(kind: Kind) -> list[str]:
    if kind == "v5":
        return list(SYMBOLS)
    return [face for face in FACES if (face.isdigit() if kind == "d10" else "pips" in face)]


def face_of(kind: Kind, label: str) -> str:
    """The reader's class."""
    face = _V5_FACES.get(label, label.removeprefix("hunger-"))
    return f"pips-{face}" if kind == "d6" else face


def with_unread_dice(reading: Reading, image: Image) -> Reading:
    """The reading and, with no label, whatever else has a die's shape: its face may be new."""
    shape = _shape(reading.kind)
    dice = dice_models(MODELS).locate(image, None, shape)
    if dice is None:
        return reading
    unread = []
    for row in np.flatnonzero(
        dice.alignments.shapes[:, SHAPES.index(shape)] * dice.found > settings.DIE_SHAPED
    ):
        centre, reach = dice.alignments.centres[row], dice.alignments.units[row] * RADIUS
        if all(np.hypot(*(centre - piece.centre)) > reach / 2 for piece in reading.pieces):
            left, top, right, bottom = np.ravel([centre - reach, centre + reach]).tolist()
            (x, y), axes = dice.tops.middles[row].tolist(), dice.tops.axes[row]
            body = cut(image, centre[None], np.eye(2, dtype=np.float32)[None] * reach * 0.6, 12)
            blue, green, red = np.median(body, axis=(0, 1, 2)).astype(int).tolist()
            unread.append(
                Piece(
                    label="",
                    confidence=0,
                    sure=False,
                    box=(left, top, right, bottom),
                    keypoints=(Keypoint((x, top), (x, y)),),
                    colour=(red, green, blue),
                    face_axes=tuple(axes.ravel().tolist()),
                )
            )
    return replace(reading, pieces=(*reading.pieces, *unread))


def face_lesson(image: Image, kind: Kind, die: Piece, label: str) -> Lesson:
    middle = np.array([die.keypoints[0].foot], np.float32)
    axes = np.array(die.face_axes, np.float32).reshape(1, 2, 2) * np.float32(_STORED_REACH)
    picture = cut(image, middle, axes, _STORED_SIDE)
    return Lesson(kind, label, "face", packed(picture), colour=die.colour)


@cache
def _poses(kind: Kind) -> tuple[Floats, Floats]:
    """Where to sample a face's crop, in rings, for each way that its alignment may be off."""
    shifts = [complex(x, y) * settings.FACE_SHIFT for x in (0, -1, 1) for y in (0, -1, 1)]
    # Pips have no way up. Only its way up tells a 6 from a 9; a new symbol's may be mistaken.
    turns = {"d6": range(0, 360, 15), "d10": (0, -12, 12), "v5": (0, -12, 12, -24, 24, 180)}[kind]
    poses = [(shift, turn) for turn in turns for shift in shifts[: 1 if kind == "d6" else None]]
    rings = np.exp(2j * np.pi * np.arange(_SPOKES) / _SPOKES)[:, None] * _RADII
    spots = np.array(
        [shift + rings.ravel() * np.exp(1j * np.radians(turn)) for shift, turn in poses]
    )
    spots = spots * _COMPARED_SIDE / 2 / _MARGIN + (1 + 1j) * (_COMPARED_SIDE - 1) / 2
    return spots.real.astype(np.float32), spots.imag.astype(np.float32)


def _features(image: Image, middles: Floats, axes: Floats, kind: Kind) -> Floats:
    reach = np.float32(_COMPARED_REACH[_shape(kind)] * _MARGIN)
    crops = cut(image, middles, axes * reach, _COMPARED_SIDE)
    greys = [
        cv2.GaussianBlur(cv2.cvtColor(crop, cv2.COLOR_BGR2GRAY), (3, 3), 0.8) for crop in crops
    ]
    samples = np.vstack([cv2.remap(grey, *_poses(kind), cv2.INTER_LINEAR) for grey in greys])
    weights = np.tile(_RADII * np.exp(-(_RADII**6)), _SPOKES)
    return appearance(samples.astype(np.uint8), weights, settings.GRAIN).reshape(
        len(crops), -1, len(weights)
    )


def _views(picture: Image, count: int) -> list[Image]:
    rng, views = np.random.default_rng(0), [picture]
    for _ in range(count - 1):
        axes = np.exp(rng.normal(0, 0.05)) * np.eye(2) + rng.normal(0, 0.05, (2, 2))
        views.append(warped(picture, axes, rng.normal(0, 1, 2), 1.5 * rng.random() ** 2))
    return views


def _taught_set(likeness: Floats) -> bool:
    """Whether these are the taught dice. In a large roll of others, one may be alike by chance."""
    if len(likeness) < 3:
        return bool(likeness.max() >= settings.SAME_SET)
    return bool(np.quantile(likeness, 0.75) >= settings.SAME_ROLL)


class _TaughtModels(DiceModels):
    def __init__(self, models: DiceModels, kind: Kind, lessons: Sequence[Lesson]) -> None:
        vars(self).update(vars(models))  # shares the loaded networks
        self._kind, faces = kind, _faces(kind)
        self._classes = [FACES.index(face) for face in faces]
        count = min(
            settings.MOST_FACE_VIEWS,
            max(settings.FEWEST_FACE_VIEWS, settings.FACE_EXAMPLES // len(lessons)),
        )
        features, logits = [], []
        for lesson in lessons:
            strip = np.hstack(_views(lesson.pictures()[0], count))
            steps = np.arange(count, dtype=np.float32) * _STORED_SIDE
            middles = np.column_stack([steps, 0 * steps]) + np.float32((_STORED_SIDE - 1) / 2)
            square = np.eye(2) * _STORED_SIDE / 2 / _STORED_REACH
            axes = np.tile(square, (count, 1, 1)).astype(np.float32)
            features.append(_features(strip, middles, axes, kind))
            logits.append(models.look(strip, middles, axes, _shape(kind)).logits)
        self._glyphs = Glyphs(
            np.vstack(features),
            softmax(np.vstack(logits)[:, self._classes]),
            np.repeat([faces.index(face_of(kind, lesson.label)) for lesson in lessons], count),
            np.repeat([lesson.checked for lesson in lessons], count),
            _CLOSENESS,
        )

    def look(self, image: Image, middles: Floats, axes: Floats, shape: str) -> FaceReadings:
        seen = super().look(image, middles, axes, shape)
        features, before = (
            _features(image, middles, axes, self._kind),
            softmax(seen.logits[:, self._classes]),
        )
        taught = self._glyphs.judge(features, before)
        inked = (features[:, 0] ** 2).sum(1) > settings.INKED_FACE
        if inked.any() and not _taught_set(taught.nearest[inked]):
            return seen
        held_back = taught.doubted[:, None] * (1 - settings.DOUBTED_FACE)
        after = taught.odds + held_back * (before - taught.odds)
        # A taught symbol shows that this is a die's face. A bare patch could be anything.
        known = inked & (taught.support > settings.SAME_SET)
        odds = softmax(seen.logits)
        least = known * settings.RECOGNISED_FACE
        of_kind = np.maximum(odds[:, self._classes].sum(1), least)[:, None]
        odds[:, self._classes] = 0
        odds *= (1 - of_kind).clip(0) / (odds.sum(1, keepdims=True) + 1e-12)
        odds[:, self._classes] = after * of_kind
        presence = np.maximum(seen.presence, known * np.float32(settings.RECOGNISED_FACE))
        return replace(seen, presence=presence, logits=np.log(odds + 1e-20))


def _colours_shown(lessons: Sequence[Lesson]) -> list[tuple[Colour, bool]]:
    """The colours of the taught V5 dice, unless they are the usual black and red."""
    dice = [
        lesson for lesson in lessons if lesson.kind == "v5" and lesson.checked and lesson.colour
    ]
    pieces = tuple(Piece("1", 1, True, (0, 0, 1, 1), colour=die.colour) for die in dice)
    told = with_hunger(Reading("d10", pieces, (1, 1))).pieces
    truly = np.array([die.label.startswith("hunger-") for die in dice], bool)
    wrong = [each.new_colour or each.hunger != t for each, t in zip(told, truly, strict=True)]
    if not dice or np.mean(wrong) < settings.NOT_RED:
        return []
    colours, shown = np.array([die.colour for die in dice]), []
    for hunger in {*truly.tolist()}:
        red, green, blue = np.median(colours[truly == hunger], axis=0).tolist()
        shown.append(((round(red), round(green), round(blue)), hunger))
    return shown


class TaughtDiceRecogniser(DiceRecogniser):
    def __init__(
        self, kind: Kind, lessons: Sequence[Lesson], models: DiceModels | None = None
    ) -> None:
        super().__init__(kind, models=models)
        self.models = _TaughtModels(self.models, kind, lessons)
        self._colours = _colours_shown(lessons)

    def read(self, image: Image, region: Box | None = None) -> Reading:
        reading = super().read(image, region)
        return with_hunger(reading, shown=self._colours) if self._colours else reading
