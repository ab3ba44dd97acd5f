"""Card faces: indices, pips and art laid out by a deck's design."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TypeAlias

import cv2
import numpy as np

from companion.demo.drawing.glyphs import Mask, letter, pixels, suit_sign
from companion.vision.reading import Image

Colour: TypeAlias = tuple[float, float, float]
"""Blue, green and red."""

# Pips of the upper half and the middle row, from -1 to 1; the lower half is the upper one turned.
_CORNERS = ((-1, -1), (1, -1))
_SIX = (*_CORNERS, (-1, 0))
_EIGHT = (*_CORNERS, (-1, -1 / 3), (1, -1 / 3))
_PAIRED_PIPS = {
    "2": ((0, -1),),
    "3": ((0, -1),),
    "4": _CORNERS,
    "5": _CORNERS,
    "6": _SIX,
    "7": _SIX,
    "8": (*_SIX, (0, -0.5)),
    "9": _EIGHT,
    "10": (*_EIGHT, (0, -2 / 3)),
}
_SINGLE_PIP = {"3": 0, "5": 0, "7": -0.5, "9": 0}
_BLACK, _RED = (28, 24, 24), (40, 30, 200)


@dataclass(frozen=True)
class Design:
    """A deck's look. Lengths are shares of the card's width."""

    suits: Mapping[str, Mask]
    height: float = 1.4
    index_x: float = 0.1
    index_top: float = 0.06
    rank_height: float = 0.165
    rank_width: float = 0.105
    ten_width: float = 0.135
    suit_height: float = 0.115
    suit_width: float = 0.095
    gap: float = 0.02
    four_indices: bool = False
    pip_height: float = 0.23
    pip_x: float = 0.29
    pip_y: float = 0.27
    paper: Colour = (244, 247, 248)
    inks: Mapping[str, Colour] = field(
        default_factory=lambda: {"S": _BLACK, "C": _BLACK, "H": _RED, "D": _RED}
    )

    @property
    def span(self) -> float:
        """From the centre of the rank to the centre of the suit."""
        return self.rank_height / 2 + self.gap + self.suit_height / 2


@dataclass(frozen=True)
class Index:
    """Where an index is on a face, as pixels x + iy."""

    head: complex
    foot: complex
    width: float


class Face:
    """A card face being printed. Places are x + iy in card widths."""

    def __init__(self, design: Design, width: int) -> None:
        self.design, self.width, self.height = design, width, round(width * design.height)
        self.image = np.empty((self.height, width, 3), np.uint8)
        cv2.rectangle(self.image, (0, 0), (width, self.height), design.paper, -1)
        self.middle = complex(1, design.height) / 2
        self.indices: list[Index] = []

    def stamp(self, mask: Mask, at: complex, size: complex, ink: Colour, *, twice: bool) -> None:
        """Print a glyph; `twice` prints it upside down at the far end too."""
        width, height = (max(1, round(side * self.width)) for side in (size.real, size.imag))
        fitted = cv2.resize(mask, (width, height), interpolation=cv2.INTER_AREA)
        cover = cv2.cvtColor(fitted, cv2.COLOR_GRAY2BGR) * np.float32(1 / 255)
        bare, inked = 1 - cover, cover * np.array(ink, np.float32)
        x, y = round(at.real * self.width - width / 2), round(at.imag * self.width - height / 2)
        x, y = min(max(x, 0), self.width - width), min(max(y, 0), self.height - height)
        for sheet in (self.image, self.image[::-1, ::-1])[: 1 + twice]:
            patch = sheet[y : y + height, x : x + width]
            patch[:] = patch * bare + inked

    def note_index(self, head: complex, foot: complex, width: float) -> None:
        """Record an index and its twin at the far end."""
        for a, b in ((head, foot), (2 * self.middle - head, 2 * self.middle - foot)):
            a, b = (point * self.width - complex(0.5, 0.5) for point in (a, b))
            self.indices.append(Index(a, b, width * self.width))

    def print_indices(self, rank: str, glyph: Mask, suit: str) -> None:
        design, ink = self.design, self.design.inks[suit]
        wide = design.ten_width if rank == "10" else design.rank_width
        wide = min(wide, 1.5 * design.rank_height * glyph.shape[1] / glyph.shape[0])
        sign = complex(design.suit_width, design.suit_height)
        for x in (design.index_x, 1 - design.index_x)[: 1 + design.four_indices]:
            head = complex(x, design.index_top + design.rank_height / 2)
            foot = head + 1j * design.span
            self.stamp(glyph, head, complex(wide, design.rank_height), ink, twice=True)
            self.stamp(design.suits[suit], foot, sign, ink, twice=True)
            self.note_index(head, foot, max(wide, design.suit_width))

    def print_pips(self, rank: str, suit: str) -> None:
        design = self.design
        sign, ink = design.suits[suit], design.inks[suit]
        size = design.pip_height * complex(design.suit_width / design.suit_height, 1)
        reach = self.middle - complex(design.pip_x, design.pip_y)
        for x, y in _PAIRED_PIPS.get(rank, ()):
            at = self.middle + complex(x * reach.real, y * reach.imag)
            self.stamp(sign, at, size, ink, twice=True)
        if rank in _SINGLE_PIP:
            at = self.middle + 1j * _SINGLE_PIP[rank] * reach.imag
            self.stamp(sign, at, size, ink, twice=False)
        elif rank == "A":
            self.stamp(sign, self.middle, size * 1.4, ink, twice=False)

    def print_art(self, art: Image, margin: complex, frame: Colour | None = None) -> None:
        """Print a picture inside the margins, white being bare paper."""
        x, y = pixels(np.array(margin * self.width))
        patch = self.image[y : self.height - y, x : self.width - x]
        fitted = cv2.resize(art, patch.shape[1::-1], interpolation=cv2.INTER_AREA)
        dark_paper = sum(self.design.paper) < 300
        patch[:] = 255 - fitted if dark_paper else cv2.multiply(patch, fitted, scale=1 / 255)
        if frame is not None:
            cv2.rectangle(self.image, (x, y), (self.width - x, self.height - y), frame, 1)

    def print_stacked_word(
        self, letters: list[Mask], at: complex, size: complex, ink: Colour, spacing: float = 1.15
    ) -> None:
        """Print the five letters of JOKER downwards from `at`."""
        pitch = 1j * spacing * size.imag
        for place, glyph in enumerate(letters):
            self.stamp(glyph, at + place * pitch, size, ink, twice=True)
        self.note_index(at + pitch, at + 3 * pitch, size.real)

    def cut_out(self, radius: float = 0.055) -> Image:
        """The face as BGRA, with rounded corners."""
        alpha = np.zeros((self.height, self.width), np.uint8)
        reach = max(1, round(radius * self.width))
        alpha[reach:-reach] = alpha[:, reach:-reach] = 255
        for x in (reach, self.width - 1 - reach):
            for y in (reach, self.height - 1 - reach):
                cv2.circle(alpha, (x, y), reach, (255,), -1, cv2.LINE_AA)
        return np.asarray(cv2.merge([self.image, alpha]), np.uint8)


def _figure(seed: int) -> Image:
    """A two-headed figure in the colours of a court card."""
    rng = np.random.default_rng(seed)
    art = np.full((240, 140, 3), 255, np.uint8)
    robes = [(40, 30, 200), (60, 190, 235), (140, 70, 30), (35, 30, 30)]
    for band in range(6):
        robe = np.array([8 + 121j, 24 + 76j, 70 + 62j, 116 + 76j, 132 + 121j])
        robe = (robe - (70 + 121j)) * (1 - band / 6.5) + 70 + 121j
        cv2.fillPoly(art, [pixels(robe)], robes[(seed + band) % 4], cv2.LINE_AA)
    cv2.ellipse(art, (76, 48), (17, 21), 0, 0, 360, (190, 215, 245), -1, cv2.LINE_AA)
    cv2.ellipse(art, (76, 48), (17, 21), 0, 0, 360, robes[3], 1, cv2.LINE_AA)
    peaks = np.linspace(54, 98, 7) + 1j * (np.resize([8, 20], 7) + rng.integers(0, 4, 7))
    cv2.fillPoly(art, [pixels(np.append(peaks, [94 + 34j, 58 + 34j]))], robes[1], cv2.LINE_AA)
    for eye in (69, 83):
        cv2.circle(art, (eye, 46), 2, robes[3], -1, cv2.LINE_AA)
    cv2.ellipse(art, (76, 55), (6, 4), 0, 20, 160, robes[0], 1, cv2.LINE_AA)
    art[120:] = art[119::-1, ::-1]
    return art


def _lattice() -> Image:
    y, x = np.mgrid[:280, :192]
    lines = ((x + y) % 16 < 2) | ((x - y) % 16 < 2)
    return np.where(lines[..., None], (235, 225, 220), (140, 65, 30)).astype(np.uint8)


@lru_cache(maxsize=256)
def card_face(label: str, width: int) -> Image:
    """A card of the demo deck (`AS`, `10H`, `JOKER`) or its `BACK`, as read-only BGRA."""
    rng = np.random.default_rng(3)
    face = Face(Design({suit: suit_sign(suit, rng) for suit in "SHDC"}), width)
    rank, suit = label[:-1], label[-1]
    if label == "BACK":
        face.print_art(_lattice(), 0.06 + 0.06j)
    elif label == "JOKER":
        face.print_art(_figure(3), 0.22 + 0.25j)
        word = [letter(each, rng, 0.17, True) for each in label]
        face.print_stacked_word(word, 0.1 + 0.11j, 0.085 + 0.09j, _RED)
    else:
        face.print_indices(rank, letter(rank, rng, 0.15, True), suit)
        face.print_pips(rank, suit)
        if rank in ("J", "Q", "K"):
            face.print_art(_figure("JQK".index(rank)), 0.19 + 0.14j, (140, 70, 30))
    card = face.cut_out()
    card.flags.writeable = False
    return card
