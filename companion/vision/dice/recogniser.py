"""The dice recogniser: one Piece for each d6, d10 or V5 die, by its top face."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from companion.errors import UnreadableError
from companion.resources import MODELS
from companion.vision.dice import settings
from companion.vision.dice.aligner import Alignments
from companion.vision.dice.crops import FACES, RADIUS, SHAPE_OF, cut
from companion.vision.dice.hunger import Colour, with_hunger
from companion.vision.dice.pipeline import DiceModels, LocatedDice, dice_models
from companion.vision.dice.presence import is_faint, presence_of
from companion.vision.networks.reader import Floats, softmax
from companion.vision.reading import Box, Image, Keypoint, Kind, Piece, Reading

_LABELS: dict[Kind, dict[str, str]] = {
    "d6": {f"pips-{value}": str(value) for value in range(1, 7)},
    "d10": {str(value): str(value) for value in range(1, 11)},
    "v5": {
        "blank": "blank",
        "success": "success",
        "stars": "critical",
        "fangs": "hunger-critical",
        "skull": "hunger-skull",
    },
}


class DiceRecogniser:
    def __init__(self, kind: Kind, folder: Path = MODELS, models: DiceModels | None = None) -> None:
        if kind not in _LABELS:
            raise UnreadableError(f"{kind!r} is not a kind of die: use {', '.join(_LABELS)}.")
        self.kind = kind
        self._shape = SHAPE_OF[kind]
        self._classes = [FACES.index(face) for face in _LABELS[kind]]
        self.models = models or dice_models(folder)

    def read(self, image: Image, region: Box | None = None) -> Reading:
        dice = self.models.locate(image, region, self._shape)
        pieces = self._pieces(image, dice) if dice else []
        pieces = [
            piece for piece in pieces if region is None or _inside(piece.keypoints[0], region)
        ]
        pieces.sort(key=lambda piece: piece.centre)
        return with_hunger(Reading(self.kind, tuple(pieces), (image.shape[1], image.shape[0])))

    def confirms(self, image: Image, pieces: Sequence[Piece]) -> bool:
        middles = np.array([piece.keypoints[0].foot for piece in pieces], np.float32)
        axes = np.array([piece.face_axes for piece in pieces], np.float32).reshape(-1, 2, 2)
        logits = self.models.look(image, middles, axes, self._shape).logits[:, self._classes]
        faces = [label.removeprefix("hunger-") for label in _LABELS[self.kind].values()]
        return all(  # the colour, which says whether it is a Hunger die, is not judged again
            odds[np.array(faces) == piece.label.removeprefix("hunger-")].sum() >= settings.SURE
            for piece, odds in zip(pieces, softmax(logits), strict=True)
        )

    def _pieces(self, image: Image, dice: LocatedDice) -> list[Piece]:
        alignments, tops, rivals = dice.alignments, dice.tops, dice.rivals
        looks = self.models.look(image, tops.middles, tops.axes, self._shape)
        odds = softmax(looks.logits[:, self._classes])
        torn = np.flatnonzero(rivals.shares > settings.RIVAL)
        if len(torn):
            other = self.models.look(image, rivals.middles[torn], rivals.axes[torn], self._shape)
            share = (rivals.shares / (rivals.shares + tops.shares))[torn, None]
            odds[torn] += share * (softmax(other.logits[:, self._classes]) - odds[torn])

        of_kind = softmax(looks.logits)[:, self._classes].sum(1)
        colours = _body_colours(image, alignments, self._shape)
        presence = presence_of(
            self.kind,
            image,
            dice,
            faced=looks.presence,
            of_kind=of_kind,
            legible=odds.max(1),
            colours=colours,
        )
        doubted = alignments.covered | (dice.astray > settings.COCKED[self._shape])
        doubted |= (tops.shares + rivals.shares < settings.TOP_KNOWN) | (of_kind < settings.OF_KIND)
        doubted |= alignments.units < settings.SMALLEST[self._shape]
        doubted |= looks.presence < settings.NO_FACE
        if self.kind == "d6":
            doubted |= is_faint(alignments, presence)
        most = np.minimum(presence, np.where(doubted, settings.DOUBTED, 1))
        return [
            self._piece(image, dice, row, odds[row], float(most[row]), colours[row])
            for row in np.flatnonzero(presence > settings.REPORTED[self.kind]).tolist()
        ]

    def _piece(
        self,
        image: Image,
        dice: LocatedDice,
        row: int,
        odds: Floats,
        most: float,
        colour: Colour,
    ) -> Piece:
        shares = dict(zip(_LABELS[self.kind].values(), odds.tolist(), strict=True))
        if self.kind == "v5":  # stars or fangs, it is a ten, and its colour says which
            lesser, likelier = sorted(("critical", "hunger-critical"), key=shares.__getitem__)
            shares[likelier] += shares.pop(lesser)
        (label, share), *others = sorted(shares.items(), key=lambda each: -each[1])[:4]
        centre, unit = dice.alignments.centres[row], dice.alignments.units[row]
        corners = np.clip([centre - unit * RADIUS, centre + unit * RADIUS], 0, image.shape[1::-1])
        left, top, right, bottom = corners.ravel().tolist()
        foot, down = dice.tops.middles[row], dice.tops.axes[row, :, 1]
        head = foot - unit * (np.array([0, 1]) if self.kind == "d6" else down / np.hypot(*down))
        confidence = min(1.0, share * most)
        return Piece(
            label=label,
            confidence=confidence,
            sure=confidence >= settings.SURE,
            box=(left, top, right, bottom),
            alternatives=tuple(others),
            keypoints=(
                Keypoint((float(head[0]), float(head[1])), (float(foot[0]), float(foot[1]))),
            ),
            colour=colour,
            face_axes=tuple(dice.tops.axes[row].ravel().tolist()),
        )


def _body_colours(image: Image, alignments: Alignments, shape: str) -> list[Colour]:
    """The median RGB of each die, less its palest part. Ink is too small to move that."""
    side, (reach, share) = 14, settings.BODY[shape]
    axes = np.eye(2, dtype=np.float32) * alignments.units[:, None, None] * reach
    steps = np.linspace(-1, 1, side)
    pixels = cut(image, alignments.centres, axes, side)[:, np.hypot(steps, steps[:, None]) < 1]
    darker = np.argsort(pixels.min(axis=2), axis=1)[:, : round(share * pixels.shape[1]), None]
    medians = np.median(np.take_along_axis(pixels, darker, 1), axis=1).astype(int)
    return [(red, green, blue) for blue, green, red in medians.tolist()]


def _inside(keypoint: Keypoint, region: Box) -> bool:
    x, y = keypoint.foot
    return region[0] <= x <= region[2] and region[1] <= y <= region[3]
