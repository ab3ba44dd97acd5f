"""Invented decks. The variety of their glyphs decides how well a stranger's deck is read."""

from dataclasses import replace
from pathlib import Path
from typing import TypeVar

import cv2
import numpy as np

from companion.demo.drawing.cards import Colour, Design, Face
from companion.demo.drawing.glyphs import Mask, letter, pixels, side_by_side, suit_sign, trim
from companion.vision.cards.labels import JOKER, SUITS
from companion.vision.reading import Image
from scripts.data.synth.camera import smooth_field
from scripts.data.synth.card_art import Art, font_glyph
from scripts.data.synth.surroundings import any_colour, table_top

_Item = TypeVar("_Item")


def _pick(rng: np.random.Generator, items: list[_Item]) -> _Item:
    return items[rng.integers(len(items))]


def _bent(rng: np.random.Generator, mask: Mask, spread: float) -> Mask:
    """The glyph a little warped, and `spread` pixels in 64 bolder."""
    sheet = np.pad(cv2.resize(mask, (64, 64), interpolation=cv2.INTER_AREA), 8)
    y, x = np.mgrid[:80, :80].astype(np.float32)
    bend = rng.uniform(0, 2.6)
    x, y = (axis + smooth_field(rng, 80, 4) * bend for axis in (x, y))
    bent = cv2.remap(sheet, x + (y - 40) * np.float32(rng.normal(0, 0.06)), y, cv2.INTER_LINEAR)
    if spread >= 1:
        nib = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (round(spread) + 1,) * 2)
        bent = cv2.dilate(bent, nib)
    return np.asarray(cv2.resize(trim(bent), (max(8, 64 * mask.shape[1] // mask.shape[0]), 64)))


def _inks(rng: np.random.Generator) -> tuple[Colour, dict[str, Colour]]:
    def near(*colour: float) -> Colour:
        blue, green, red = np.clip(colour + rng.normal(0, 6, 3), 0, 255).tolist()
        return blue, green, red

    grey, kind = rng.uniform(8, 55), rng.random()
    black = near(grey, grey, grey)
    red = near(rng.uniform(10, 70), rng.uniform(10, 65), rng.uniform(135, 240))
    if kind < 0.06:  # a black novelty deck
        pale, gold = near(215, 215, 215), near(60, 165, 215)
        red, black = _pick(rng, [(red, pale), (gold, pale), (gold, gold)])
        return near(25, 25, 25), {"S": black, "C": black, "H": red, "D": red}
    white = rng.uniform(215, 252)
    paper = near(white - rng.triangular(0, 0, 35), white, white)
    if kind < 0.09:  # a four-colour deck
        return paper, {"S": black, "C": near(50, 130, 20), "H": red, "D": near(190, 90, 20)}
    return paper, {"S": black, "C": black, "H": red, "D": red}


def _design(rng: np.random.Generator, art: Art) -> Design:
    drawn = rng.random() < 0.4 and bool(art.suits)
    signs = {s: _pick(rng, art.suits[s]) if drawn else suit_sign(s, rng) for s in SUITS}
    spread = rng.choice([0, 0, 0, 1, 2, 4])
    jumbo = rng.random() < 0.2
    tall = rng.uniform(0.2, 0.33) if jumbo else rng.uniform(0.115, 0.2)
    wide, sign = tall * rng.uniform(0.48, 0.85), tall * rng.uniform(0.5, 1.05)
    ten = wide * rng.uniform(1.05, 1.55)
    sign_wide = sign * rng.uniform(0.7, 1.05)
    column = max(ten * 0.9, sign_wide) / 2 + rng.uniform(0.015, 0.055)
    pip = rng.uniform(0.12, 0.17) if jumbo else rng.uniform(0.17, 0.27)
    clear = column + max(wide, sign_wide) / 2 + pip * sign_wide / sign / 2
    paper, inks = _inks(rng)
    return Design(
        suits={suit: _bent(rng, mask, spread) for suit, mask in signs.items()},
        height=rng.uniform(1.36, 1.58),
        index_x=column,
        index_top=rng.uniform(0.03, 0.09),
        rank_height=tall,
        rank_width=wide,
        ten_width=ten,
        suit_height=sign,
        suit_width=sign_wide,
        gap=tall * rng.triangular(0.04, 0.15, 0.5),
        four_indices=rng.random() < (0.12 if jumbo else 0.3),
        pip_height=pip,
        pip_x=min(0.41, clear + rng.uniform(0, 0.06)),
        pip_y=rng.uniform(0.36, 0.46) if jumbo else rng.uniform(0.2, 0.33),
        paper=paper,
        inks=inks,
    )


class Deck:
    """One deck, printed a card at a time. `span` is the size of its keypoints in pixels."""

    def __init__(self, rng: np.random.Generator, art: Art, span: float) -> None:
        self.rng, self.art, self.design = rng, art, _design(rng, art)
        self.drawn = _pick(rng, art.decks) if art.decks and rng.random() < 0.12 else {}
        share = self.design.span
        for picture, index in list(self.drawn.values())[:1]:
            share = abs(index.head - index.foot) / picture.shape[1]
        self.width = round(span / share)

    def _font(self) -> Path:
        """A font, each family being as likely as another and slanted ones rare."""
        rng, fonts = self.rng, self.art.fonts
        members = _pick(rng, fonts)
        upright = [f for f in members if not any(w in f.name.lower() for w in ("ital", "obl"))]
        return _pick(rng, upright if upright and rng.random() < 0.9 else members)

    def _rank(self, rank: str) -> Mask:
        rng, source = self.rng, self.rng.random()
        if source < 0.25 and self.art.ranks[rank]:
            return _bent(rng, _pick(rng, self.art.ranks[rank]), rng.choice([0, 0, 1, 3]))
        if source < 0.6 and self.art.fonts:
            font = self._font()
            parts = [font_glyph(font, each) for each in rank]
            glyph = side_by_side(parts, int(rng.integers(2, 8)))
            return _bent(rng, glyph, int(rng.integers(4)) + 3 * (glyph.mean() < 65))
        return _bent(rng, letter(rank, rng, rng.uniform(0.08, 0.21), rng.random() < 0.6), 0)

    def _picture(self, label: str) -> Image:
        if not self.art.pictures[label]:
            return table_top(self.rng, 128)
        return _pick(self.rng, self.art.pictures[label])

    def face(self, label: str) -> Face:
        """A card, a joker or a `BACK`."""
        if label in self.drawn:
            picture, index = self.drawn[label]
            height = picture.shape[0] / picture.shape[1]
            face = Face(replace(self.design, height=height, paper=(245, 245, 245)), self.width)
            face.print_art(picture, 0)
            face.note_index(*(p / picture.shape[1] for p in (index.head, index.foot, index.width)))
            return face
        face = Face(self.design, self.width)
        if label == "BACK":
            back = self._picture(label) if self.rng.random() < 0.6 else table_top(self.rng, 160)
            face.print_art(back[..., self.rng.permutation(3)], self.rng.uniform(0, 0.08) * (1 + 1j))
        elif label == JOKER:
            self._joker(face)
        else:
            self._ranked(face, label[:-1], label[-1])
        return face

    def _ranked(self, face: Face, rank: str, suit: str) -> None:
        rng, design = self.rng, self.design
        inside = min(0.36, design.index_x + design.rank_width / 2 + rng.uniform(0.005, 0.04))
        margin = complex(inside, inside * rng.uniform(0.5, 1.1))
        frame = _pick(rng, [design.inks["S"], design.inks[suit], (150, 80, 40), None])
        if rank in "JQK" or (rank + suit == "AS" and rng.random() < 0.6):
            face.print_art(self._picture(rank + suit), margin, None if rank == "A" else frame)
        else:
            if rng.random() < (0.6 if design.rank_height > 0.2 else 0.05):
                panel = np.full((4, 4, 3), (rng.uniform(170, 255), 250, 255), np.uint8)
                face.print_art(panel, margin, frame)
            face.print_pips(rank, suit)
        face.print_indices(rank, self._rank(rank), suit)

    def _joker(self, face: Face) -> None:
        """The word down the edge, along it or across the top; or an emblem in the corner."""
        rng, design, style = self.rng, self.design, self.rng.random()
        ink = _pick(rng, [design.inks["S"], design.inks["H"]] * 3 + [any_colour(rng)])
        if abs(sum(ink) - sum(design.paper)) < 220:
            ink = design.inks["S"]
        picture = self._picture(JOKER if rng.random() < 0.7 else _pick(rng, ["JS", "QH", "KD"]))
        face.print_art(picture, complex(rng.uniform(0.18, 0.27), rng.uniform(0.26, 0.36)))
        tall, margin = min(0.14, design.span * rng.uniform(0.34, 0.62)), rng.uniform(0.03, 0.09)
        if style < 0.4:
            size = tall * complex(rng.uniform(0.65, 1.6), 1)
            top = margin + self._crest(face, ink, complex(margin, margin), size.real)
            letters, pitch = self._letters(0.12, level=False), rng.uniform(1.03, 1.4)
            for x in (margin + size.real / 2, 1 - margin - size.real / 2)[
                : 1 + design.four_indices
            ]:
                face.print_stacked_word(letters, complex(x, top + tall / 2), size, ink, pitch)
        elif style < 0.85:
            word = side_by_side(self._letters(0.6, level=True), int(rng.integers(1, 14)))
            self._written(face, word, ink, min(0.62, tall * rng.uniform(4.5, 6.5)), margin)
        else:
            side = min(0.22, design.span * rng.uniform(0.7, 1.1))
            emblem = self._emblem(self._letters(0, level=False)[0])
            for x in (margin + side / 2, 1 - margin - side / 2)[: 1 + design.four_indices]:
                head = complex(x, margin + side / 2)
                face.stamp(emblem, head, side * (1 + 1j), ink, twice=True)
                face.note_index(head, head + 1.1j * side, side)

    def _letters(self, lower_case: float, *, level: bool) -> list[Mask]:
        """J, O, K, E and R. If `level`, each keeps its height and stands on one line."""
        rng = self.rng
        if not self.art.fonts or rng.random() < 0.12:
            weight, serifs = rng.uniform(0.07, 0.22), rng.random() < 0.6
            return [letter(each, rng, weight, serifs) for each in JOKER]
        font, spread = self._font(), rng.choice([0, 0, 0, 2, 4])
        glyphs = [
            font_glyph(font, each) for each in ("Joker" if rng.random() < lower_case else JOKER)
        ]
        letters = [_bent(rng, glyph, spread) for glyph in glyphs]
        if not level:
            return letters
        drop, initial = int(rng.choice([0, rng.uniform(0, 28)])), rng.uniform(1, 1.25)
        sizes = [np.array(each.shape[::-1]) * (rng.uniform(0.9, 1.3), 1) for each in glyphs]
        sizes[0] = sizes[0] * initial + (0, drop)
        fitted = [
            cv2.resize(m, size.astype(int) + 1) for m, size in zip(letters, sizes, strict=True)
        ]
        return [np.pad(m, ((0, drop if n else 0), (0, 0))) for n, m in enumerate(fitted)]

    def _written(self, face: Face, word: Mask, ink: Colour, length: float, margin: float) -> None:
        rng = self.rng
        tall = length / rng.uniform(2.4, 5.5)
        along = _pick(rng, [1, 1, 1, 1, 1j, -1j])
        start = margin + self._crest(face, ink, complex(margin, margin), tall)
        if along == 1:
            middle = complex(max(start + length / 2, rng.uniform(0, 0.55)), margin + tall / 2)
            face.stamp(word, middle, complex(length, tall), ink, twice=True)
        else:
            middle = complex(margin + tall / 2, start + length / 2)
            turned = np.ascontiguousarray(np.rot90(word, -1 if along == 1j else 1))
            face.stamp(turned, middle, complex(tall, length), ink, twice=True)
        face.note_index(middle - along * length * 0.2, middle + along * length * 0.2, tall)

    def _crest(self, face: Face, ink: Colour, corner: complex, side: float) -> float:
        """Sometimes print a small ornament before the word. Returns the room that it took."""
        rng, size = self.rng, side * (1 + 1j)
        if rng.random() > 0.35:
            return 0
        if rng.random() < 0.5:
            face.stamp(self._emblem(None), corner + size / 2, size, ink, twice=True)
        else:
            colour = any_colour(rng)
            for _ in range(rng.integers(2, 6)):
                sign = _pick(rng, [self._emblem(None), self.design.suits[_pick(rng, [*SUITS])]])
                at = corner + complex(*rng.uniform(0.15, 0.85, 2)) * side
                face.stamp(sign, at, size * rng.uniform(0.25, 0.45), colour, twice=True)
        return side * 1.15

    def _emblem(self, initial: Mask | None) -> Mask:
        """A star, or a star or a J in a ring or a disc."""
        rng, mask = self.rng, np.zeros((96, 96), np.uint8)
        points, ground = _pick(rng, [5, 5, 5, 5, 6, 8]), _pick(rng, [0, 0, 5, -1])
        if ground:
            cv2.circle(mask, (48, 48), 44, (255,), ground, cv2.LINE_AA)
        ink = 0 if ground < 0 else 255
        if initial is not None and ground and rng.random() < 0.35:
            mask[22:74, 32:64] = cv2.resize(initial if ink else 255 - initial, (32, 52))
            return mask
        reach = np.resize([1, rng.uniform(0.35, 0.55)], 2 * points) * (38 if ground else 46)
        star = 48 + 48j - 1j * reach * np.exp(1j * np.pi * np.arange(2 * points) / points)
        cv2.fillPoly(mask, [pixels(star)], (ink,), cv2.LINE_AA)
        return trim(mask)
