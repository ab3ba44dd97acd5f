"""A user's own Ultralytics detector, whose classes are cards (`10C`) or dice (`d6-3`).

An `.onnx` export needs nothing more than the product has. A `.pt` file needs the `train` extra.
"""

import ast
import os
import threading
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.errors import UnreadableError
from companion.pieces import KINDS, LABELS, parse_card
from companion.vision.cards import settings
from companion.vision.networks.finder import window
from companion.vision.networks.runtime import open_model
from companion.vision.reading import Box, Image, Kind, Piece, Reading

_Rows = NDArray[np.float32]
"""A row for each box: x1, y1, x2, y2, score, class."""
_Model = tuple[dict[int, str], Callable[[Image], _Rows]]


def _onnx(path: Path) -> _Model:
    session = open_model(path)
    notes = session.get_modelmeta().custom_metadata_map
    if notes.get("task") != "detect":
        raise UnreadableError(f"{path} is not an Ultralytics detection model.")
    try:
        names, (height, width) = (ast.literal_eval(notes[key]) for key in ("names", "imgsz"))
    except (KeyError, SyntaxError, TypeError, ValueError):
        raise UnreadableError(f"{path} does not name its classes and its size.") from None
    given = session.get_inputs()[0]

    def detect(image: Image) -> _Rows:
        scale = min(width / image.shape[1], height / image.shape[0])
        small = cv2.resize(image, [max(1, round(side * scale)) for side in image.shape[1::-1]])
        boxed = np.full((height, width, 3), 114, np.uint8)
        boxed[: small.shape[0], : small.shape[1]] = small[..., ::-1]
        planes = boxed.transpose(2, 0, 1)[None] / 255
        precision = np.float16 if "16" in given.type else np.float32
        rows = session.run(None, {given.name: planes.astype(precision)})[0][0].astype(np.float32)
        if rows.shape[1] != 6:  # the model leaves it to us to pick among overlapping boxes
            corner, size, scores = rows[:2] - rows[2:4] / 2, rows[2:4], rows[4:]
            kept = cv2.dnn.NMSBoxes(
                np.vstack([corner, size]).T.tolist(),
                scores.max(0).tolist(),
                settings.USER_FOUND,
                settings.USER_OVERLAP,
            )
            rows = np.vstack([corner, corner + size, scores.max(0), scores.argmax(0)]).T[list(kept)]
        rows[:, :4] /= scale
        return np.asarray(rows[rows[:, 4] > settings.USER_FOUND], np.float32)

    return names, detect


def _pytorch(path: Path) -> _Model:
    # Unless told before it is imported, Ultralytics sends analytics and installs packages.
    os.environ.update(YOLO_OFFLINE="true", YOLO_AUTOINSTALL="False", YOLO_VERBOSE="False")
    try:
        from ultralytics import YOLO
    except ImportError as error:
        raise UnreadableError(
            f"{path} needs PyTorch: install the `train` extra, or export the model to ONNX."
        ) from error
    try:
        model = YOLO(path)
    except Exception as error:  # unpickling can raise anything
        raise UnreadableError(f"{path} is not an Ultralytics model.") from error
    if model.task != "detect":
        raise UnreadableError(f"{path} is not an Ultralytics detection model.")

    def detect(image: Image) -> _Rows:
        result = model.predict(image, conf=settings.USER_FOUND, agnostic_nms=True, verbose=False)[0]
        return np.asarray(result.boxes.data.cpu(), np.float32)

    return model.names, detect


def class_name(kind: Kind, label: str) -> str:
    """`10C`, `d6-3`, `v5-hunger-skull`."""
    return label if kind == "cards" else f"{kind}-{label}"


def piece_named(name: str) -> tuple[Kind, str] | None:
    """The kind and the label that a class stands for."""
    for kind in KINDS:
        if (label := name.lower().removeprefix(f"{kind}-")) != name.lower():
            return (kind, label) if label in LABELS[kind] else None
    try:
        return "cards", "JOKER" if "joker" in name.lower() else parse_card(name.replace("_", " "))
    except UnreadableError:
        return None


def _open(path: Path) -> tuple[dict[int, tuple[Kind, str]], Callable[[Image], _Rows]]:
    if not path.is_file():  # or Ultralytics would try to download a model of that name
        raise UnreadableError(f"There is no model file {path}.")
    names, detect = (_onnx if path.suffix.lower() == ".onnx" else _pytorch)(path)
    classes = {number: piece for number, name in names.items() if (piece := piece_named(name))}
    if not classes:
        raise UnreadableError(
            f"No class of {path} is a card such as 10C or AS, or a die such as d6-3."
        )
    try:
        detect(np.zeros((64, 64, 3), np.uint8))
    except Exception as error:  # neither runtime's errors have a base class of their own
        raise UnreadableError(f"{path} cannot be run on one picture at a time.") from error
    return classes, detect


def kinds_of(path: Path) -> set[Kind]:
    return {kind for kind, _ in _open(path)[0].values()}


class UserDetector:
    kind: Kind = "cards"

    def __init__(self, path: Path, kind: Kind = "cards") -> None:
        classes, self._detect = _open(path)
        self._labels = {n: str(label) for n, (of, label) in classes.items() if of == kind}
        if not self._labels:
            example = class_name(kind, LABELS[kind][0])
            raise UnreadableError(
                f"{path} does not read {kind}: it has no class such as {example}."
            )
        self.kind, self._lock = kind, threading.Lock()

    def read(self, image: Image, region: Box | None = None) -> Reading:
        with self._lock:
            rows = self._detect(image).tolist()
        boxes = [
            Piece(label, score, score >= settings.USER_SURE, (x1, y1, x2, y2))
            for x1, y1, x2, y2, score, number in rows
            if (label := self._labels.get(int(number)))
        ]
        if self.kind == "cards":
            boxes = merge_boxes(boxes, image)
        else:
            boxes = sorted((_die(each, image) for each in boxes), key=lambda die: die.centre)
        pieces = tuple(each for each in boxes if _meet(each.box, region or each.box))
        return Reading(self.kind, pieces, (image.shape[1], image.shape[0]))


def _die(box: Piece, image: Image) -> Piece:
    """With its colour, by which Hunger dice are told."""
    (x1, y1, x2, y2), (x, y) = box.box, box.centre
    body = window(image, ((x1 + x) / 2, (y1 + y) / 2, (x2 + x) / 2, (y2 + y) / 2), 0)[0]
    if not body.size:
        return box
    blue, green, red = np.median(body, axis=(0, 1)).astype(int).tolist()
    return replace(box, colour=(red, green, blue), hunger=box.label.startswith("hunger-"))


def _meet(a: Box, b: Box) -> bool:
    return a[0] <= b[2] and b[0] <= a[2] and a[1] <= b[3] and b[1] <= a[3]


def _is_index(image: Image, box: Box) -> bool:
    """Some detectors box the whole card, which has pips or art, and some each index."""
    part = window(image, box, 0)[0]
    if not part.size:
        return True
    grey = cv2.resize(part.min(axis=2), (96, 96), interpolation=cv2.INTER_AREA)
    ink = cv2.threshold(grey, 0, 1, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)[1]
    specks = cv2.connectedComponentsWithStats(ink)[2][1:, cv2.CC_STAT_AREA]
    return int((specks > 8).sum()) < settings.USER_WHOLE_CARD_INK


def merge_boxes(boxes: list[Piece], image: Image) -> list[Piece]:
    """Join index boxes of one label that lie as far apart as the corners of a card do.

    Boxes have no way up, so this is a guess where one label shows twice; such cards are unsure.
    """

    def one_card(a: Piece, b: Piece) -> bool:
        length = max(a.box[2] - a.box[0], a.box[3] - a.box[1])
        apart = abs(complex(*a.centre) - complex(*b.centre)) / max(length, 1)
        return (
            a.label == b.label
            and settings.USER_CORNER_REACH[0] < apart < settings.USER_CORNER_REACH[1]
        )

    indices = sum(_is_index(image, each.box) for each in boxes) * 2 > len(boxes)
    groups: list[list[Piece]] = []
    for box in sorted(boxes, key=lambda each: -each.confidence):
        near = (g for g in groups if indices and len(g) < 4 and all(one_card(box, b) for b in g))
        if group := next(near, None):
            group.append(box)
        else:
            groups.append([box])
    labels = [group[0].label for group in groups]
    cards = []
    for group in groups:
        x1, y1, x2, y2 = zip(*(each.box for each in group), strict=True)
        sure = group[0].sure and labels.count(group[0].label) == 1
        cards.append(replace(group[0], box=(min(x1), min(y1), max(x2), max(y2)), sure=sure))
    return sorted(cards, key=lambda card: card.centre)
