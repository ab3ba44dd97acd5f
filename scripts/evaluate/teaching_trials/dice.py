"""Teaching V5 dice by the seven-face walk, on drawn scenes."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from companion.demo.drawing.dice_faces import Mask, arc, blank, fill, mirrored, stroke
from companion.pieces import V5Face
from companion.vision.load import load_recogniser
from companion.vision.reading import Recogniser
from companion.vision.teaching.dice import with_unread_dice
from companion.vision.teaching.lessons import Lesson
from companion.vision.teaching.recognisers import lesson_from, taught_recogniser
from scripts.data.synth.dice_materials import DiceSet, Die
from scripts.evaluate.dice import draw_roll, matched, true_label

_NAMES = {"critical": "stars", "hunger-critical": "fangs"}


class V5Set(DiceSet):
    """A design kept out of training. An `invented` one has no ankh or skull, like a fan's dice."""

    def __init__(self, rng: Generator, invented: bool) -> None:
        super().__init__(rng, "v5", held_out=True)
        if invented:
            self._faces = _invented_faces(rng)
        self.shown: str | None = None
        """The label that every roll gives, while it is being taught."""

    def roll(self, rng: Generator) -> Die:
        while True:
            die, label = super().roll(rng), self.shown
            if label is None or (die.names[0], die.hunger) == (
                _NAMES.get(label, label.removeprefix("hunger-")),
                label.startswith("hunger-"),
            ):
                return die


def _emblem(rng: Generator, wide: float) -> Mask:
    mask, heights = blank(), np.linspace(-0.7, 0.7, 7)
    half = np.column_stack([rng.permutation(np.linspace(0.08, wide, 7)), heights])
    fill(mask, mirrored(half))
    fill(mask, arc(0, heights[half[:, 0].argmax()] * 0.8, 0.14, 0.14), 0)
    return mask


def _invented_faces(rng: Generator) -> dict[str, Mask]:
    success = _emblem(rng, 0.36)
    faces = {"success": success, "stars": success.copy(), "fangs": success.copy()}
    for side in (-1, 1):
        stroke(faces["stars"], arc(0, 0, 0.62 * side, 0.62, -50, 50), 0.1)
        for y in (-0.25, 0.25):
            fill(faces["fangs"], arc(0.58 * side, y, 0.13, 0.13))
    return {**faces, "blank": blank(), "skull": _emblem(rng, 0.7)}


def walk(rng: Generator, dice: V5Set) -> list[Lesson]:
    """A phone's photo of each face, from above, and a second where no die is found in the first."""
    lessons = []
    for label in map(str, V5Face):
        dice.shown = label
        for _ in range(2):
            width, tilt = rng.uniform(110, 150), rng.uniform(0, 15)
            image, truths = draw_roll(rng, "v5", width, tilt, dice=dice, count=1)
            pieces = with_unread_dice(load_recogniser("v5").read(image), image).pieces
            tapped = next(matched(truths, list(pieces)))[1]
            if tapped and (lesson := lesson_from(image, "v5", tapped, label)):
                lessons.append(lesson)
                break
    dice.shown = None
    return lessons


def _rolled(
    rng: Generator, dice: V5Set, readers: dict[str, Recogniser]
) -> Iterator[tuple[str, str]]:
    image, truths = draw_roll(rng, "v5", rng.uniform(50, 110), rng.uniform(0, 35), dice=dice)
    for name, reader in readers.items():
        for die, piece in matched(truths, list(reader.read(image).pieces)):
            if die is not None and die["hidden"] > 0.05:
                continue
            right = die is not None and piece is not None and piece.label == true_label("v5", die)
            sure = piece is not None and piece.sure
            counts = {"dice": die is not None, "right": right, "sure": sure and right}
            counts["wrong" if die is not None else "phantom"] = sure and not right
            yield from ((name, count) for count, holds in counts.items() if holds)


def trial(sets: int, rolls: int) -> Iterator[str]:
    """Each set is taught, and then both it and a set that was not taught are rolled."""
    for invented in (False, True):
        own, other = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
        for number in range(sets):
            rng = np.random.default_rng([700, number])
            dice, stranger = V5Set(rng, invented), V5Set(rng, False)
            readers = {
                "before": load_recogniser("v5"),
                "after": taught_recogniser("v5", walk(rng, dice)),
            }
            for _ in range(rolls):
                own.update(_rolled(rng, dice, readers))
            for _ in range(rolls // 2):
                other.update(_rolled(rng, stranger, readers))
        yield f"V5 dice, {'invented symbols' if invented else 'held-out designs'}"
        for title, seen in (("the taught set", own), ("another set", other)):
            for name in ("before", "after"):
                count = seen[name, "dice"]
                yield (
                    f"  {title}, {name}: right {seen[name, 'right'] / count:.1%} of {count}, "
                    f"right and sure {seen[name, 'sure'] / count:.1%}, "
                    f"sure and wrong {seen[name, 'wrong']}, sure but no die {seen[name, 'phantom']}"
                )
