"""Jokers: the word down the edge, along it or across the top; or an emblem in the corner."""

import cv2
import numpy as np

from companion.demo.drawing.cards import Colour, Face
from companion.demo.drawing.glyphs import Mask, letter, pixels, side_by_side, trim
from companion.vision.cards.labels import JOKER, SUITS
from scripts.data.synth.card_art import Art, font_glyph, has_glyph
from scripts.data.synth.card_glyphs import any_font, bent, pick
from scripts.data.synth.surroundings import any_colour

_OTHER_WORDS = ("JOLLY", "ДЖОКЕР", "joker")


class JokerPrinter:
    def __init__(self, rng: np.random.Generator, art: Art, face: Face) -> None:
        self.rng, self.art, self.face, self.design = rng, art, face, face.design

    def print_indices(self) -> None:
        rng, design, face, style = self.rng, self.design, self.face, self.rng.random()
        ink, four = self._ink(), design.four_indices
        tall, margin = min(0.14, design.span * rng.uniform(0.3, 0.62)), rng.uniform(0.015, 0.09)
        if style < 0.4:
            self._stacked(ink, tall * complex(rng.uniform(0.65, 1.7), 1), margin)
        elif style < 0.82:
            gap = int(rng.choice([0, 2, 6, 12, 20, 30, 50]))
            word = self._bowed(side_by_side(self._letters(0.5, level=True), gap))
            self._written(word, ink, min(0.62, tall * rng.uniform(4.5, 7.5)), margin)
        else:
            side = min(0.22, design.span * rng.uniform(0.6, 1.1))
            emblem = self._emblem(self._letters(0, level=False)[0])
            for x in (margin + side / 2, 1 - margin - side / 2)[: 1 + four]:
                head = complex(x, margin + side / 2)
                face.stamp(emblem, head, side * (1 + 1j), ink, twice=True)
                face.note_index(head, head + 1.1j * side, side)

    def _ink(self) -> Colour:
        inks = self.design.inks
        ink = pick(self.rng, [inks["S"], inks["H"]] * 2 + [any_colour(self.rng), self._gold()])
        return ink if abs(sum(ink) - sum(self.design.paper)) > 160 else inks["S"]

    def _gold(self) -> Colour:
        blue, green, red = self.rng.integers((10, 130, 190), (110, 205, 250)).tolist()
        return blue, green, red

    def _bowed(self, word: Mask) -> Mask:
        """Often slanted, as handwriting is, or arched over the picture."""
        rng, (height, width) = self.rng, word.shape
        slant, arch = rng.uniform(0, 0.55, 2) * (rng.random(2) < (0.3, 0.4))
        y, x = np.mgrid[: round(height * (1 + arch)), : width + round(slant * height)]
        down = y - arch * height * (2 * x / x.max() - 1) ** 2
        across = x - slant * (height - down)
        return trim(cv2.remap(word, across.astype("f"), down.astype("f"), cv2.INTER_LINEAR))

    def _stacked(self, ink: Colour, size: complex, margin: float) -> None:
        rng, face = self.rng, self.face
        top = margin + self._crest(ink, complex(margin, margin), size.real) + size.imag / 2
        letters, pitch = self._letters(0.12, level=False), 1j * size.imag * rng.uniform(1.03, 1.5)
        motley, initial = rng.random() < 0.15, rng.choice([1, 1, rng.uniform(1.1, 1.5)])
        inks = [self._ink() if motley else ink for _ in letters]
        for x in (margin + size.real / 2, 1 - margin - size.real / 2)[
            : 1 + self.design.four_indices
        ]:
            first = complex(x, top + (initial - 1) * size.imag)
            raised = first - 0.5j * (initial - 1) * size.imag
            face.stamp(letters[0], raised, size * initial, inks[0], twice=True)
            for place in range(1, len(letters)):
                face.stamp(letters[place], first + place * pitch, size, inks[place], twice=True)
            face.note_index(first + pitch, first + 3 * pitch, size.real)

    def _letters(self, lower_case: float, *, level: bool) -> list[Mask]:
        """The word's letters. If `level`, each keeps its height and stands on one line."""
        rng = self.rng
        if not self.art.fonts or rng.random() < 0.12:
            weight, serifs = rng.uniform(0.07, 0.22), rng.random() < 0.6
            return [letter(each, rng, weight, serifs) for each in JOKER]
        font, spread = any_font(rng, self.art), rng.choice([0, 0, 0, 2, 4])
        word = "Joker" if rng.random() < lower_case else JOKER
        if rng.random() < 0.1 and all(has_glyph(font, c) for c in "".join(_OTHER_WORDS)):
            word = pick(rng, _OTHER_WORDS)
        glyphs = [font_glyph(font, each) for each in word]
        letters = [bent(rng, glyph, spread) for glyph in glyphs]
        if not level:
            return letters
        drop, initial = int(rng.choice([0, rng.uniform(0, 28)])), rng.uniform(1, 1.25)
        sizes = [np.array(each.shape[::-1]) * (rng.uniform(0.9, 1.3), 1) for each in glyphs]
        sizes[0] = sizes[0] * initial + (0, drop)
        fitted = [
            cv2.resize(m, size.astype(int) + 1) for m, size in zip(letters, sizes, strict=True)
        ]
        return [np.pad(m, ((0, drop if n else 0), (0, 0))) for n, m in enumerate(fitted)]

    def _written(self, word: Mask, ink: Colour, length: float, margin: float) -> None:
        rng = self.rng
        tall = length / rng.uniform(2.4, 5.5)
        along = pick(rng, [1, 1, 1, 1, 1j, 1j, -1j])
        start = margin + self._crest(ink, complex(margin, margin), tall)
        if along == 1:
            across = 0.5 if rng.random() < 0.6 else rng.uniform(0, 0.55)
            middle = complex(max(start + length / 2, across), margin / 2 + 0.01 + tall / 2)
            self.face.stamp(word, middle, complex(length, tall), ink, twice=True)
        else:
            middle = complex(margin + tall / 2, start + length / 2)
            turned = np.ascontiguousarray(np.rot90(word, -1 if along == 1j else 1))
            self.face.stamp(turned, middle, complex(tall, length), ink, twice=True)
        self.face.note_index(middle - along * length * 0.2, middle + along * length * 0.2, tall)

    def _crest(self, ink: Colour, corner: complex, side: float) -> float:
        """Sometimes print a small ornament before the word. Returns the room that it took."""
        rng, size = self.rng, side * (1 + 1j)
        if rng.random() > 0.35:
            return 0
        if rng.random() < 0.5:
            self.face.stamp(self._emblem(None), corner + size / 2, size, ink, twice=True)
        else:
            colour = any_colour(rng)
            for _ in range(rng.integers(2, 6)):
                sign = pick(rng, [self._emblem(None), self.design.suits[pick(rng, [*SUITS])]])
                at = corner + complex(*rng.uniform(0.15, 0.85, 2)) * side
                self.face.stamp(sign, at, size * rng.uniform(0.25, 0.45), colour, twice=True)
        return side * 1.15

    def _emblem(self, initial: Mask | None) -> Mask:
        """A star; or a star, a J or a rosette in a ring or a disc."""
        rng, mask = self.rng, np.zeros((96, 96), np.uint8)
        points, ground = pick(rng, [5, 5, 5, 5, 4, 6, 8, 12]), pick(rng, [0, 0, 5, -1])
        if ground:
            cv2.circle(mask, (48, 48), 44, (255,), ground, cv2.LINE_AA)
        ink = 0 if ground < 0 else 255
        if initial is not None and ground and rng.random() < 0.35:
            mask[22:74, 32:64] = cv2.resize(initial if ink else 255 - initial, (32, 52))
            return mask
        if ground and rng.random() < 0.3:
            petal = round(rng.uniform(0.3, 0.45) * 150 / max(5, points))
            for at in (0, *(25 * np.exp(2j * np.pi * np.arange(points) / points))):
                cv2.circle(mask, (round(48 + at.real), round(48 + at.imag)), petal, (ink,), -1)
            return mask
        reach = np.resize([1, rng.uniform(0.35, 0.55)], 2 * points) * (38 if ground else 46)
        star = 48 + 48j - 1j * reach * np.exp(1j * np.pi * np.arange(2 * points) / points)
        cv2.fillPoly(mask, [pixels(star)], (ink,), cv2.LINE_AA)
        if rng.random() < 0.3:  # drawn in outline, or with a hole
            inner = 48 + 48j + (star - 48 - 48j) * rng.uniform(0.3, 0.7)
            cv2.fillPoly(mask, [pixels(inner)], (255 - ink,), cv2.LINE_AA)
        return trim(mask)
