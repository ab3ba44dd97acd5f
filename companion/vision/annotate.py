"""A picture with its reading drawn on it."""

import cv2

from companion.vision.reading import Image, Piece, Reading

_SURE, _UNSURE, _TEXT = (90, 200, 40), (0, 170, 255), (20, 20, 20)


def annotate(image: Image, reading: Reading) -> Image:
    """A copy with each piece boxed and named: green if sure, else amber with a question mark."""
    marked = image.copy()
    scale = max(0.5, max(image.shape[:2]) / 2000)
    line = max(1, round(scale * 1.6))
    for piece in reading.pieces:
        x1, y1, x2, y2 = map(round, piece.box)
        cv2.rectangle(marked, (x1, y1), (x2, y2), _SURE if piece.sure else _UNSURE, line)
    for piece in reading.pieces:
        _name(marked, piece, reading.kind == "cards", scale, line)
    return marked


def _name(marked: Image, piece: Piece, by_index: bool, scale: float, line: int) -> None:
    colour, at = _SURE if piece.sure else _UNSURE, complex(*piece.box[:2])
    text = piece.label + ("" if piece.sure else "?")
    (width, height), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, scale, line)
    if by_index and piece.keypoints:  # in a fan the boxes overlap, and only the indices are apart
        for keypoint in piece.keypoints:
            head, foot = (tuple(map(round, point)) for point in (keypoint.head, keypoint.foot))
            cv2.line(marked, head, foot, colour, 1, cv2.LINE_AA)
        top = min(piece.keypoints, key=lambda keypoint: keypoint.head[1])
        rank, suit = complex(*top.head), complex(*top.foot)
        at = rank + (rank - suit) * 1.2 + complex(-width, height) / 2
    x = round(min(max(at.real, 0), marked.shape[1] - width))
    y = round(min(max(at.imag, height + 4), marked.shape[0] - 4))
    cv2.rectangle(marked, (x - 2, y - height - 3), (x + width + 2, y + 3), colour, -1)
    cv2.putText(marked, text, (x, y), cv2.FONT_HERSHEY_SIMPLEX, scale, _TEXT, line, cv2.LINE_AA)
