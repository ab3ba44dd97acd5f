"""Invented decks. The variety of their glyphs decides how well a stranger's deck is read."""

from dataclasses import replace

import numpy as np

from companion.demo.drawing.cards import Colour, Design, Face
from companion.demo.drawing.glyphs import suit_sign
from companion.vision.cards.labels import JOKER, LABELS, SUITS, UNKNOWN
from companion.vision.reading import Image
from scripts.data.synth.card_art import Art
from scripts.data.synth.card_glyphs import bent, pick, rank_glyph
from scripts.data.synth.card_jokers import JokerPrinter
from scripts.data.synth.surroundings import table_top

_LANGUAGES = (
    (0.38, ("J", "Q", "K", "A")),
    (0.15, ("V", "D", "R", "1")),
    (0.08, ("B", "D", "K", "A")),
    (0.08, ("B", "V", "H", "A")),
    (0.15, ("B", "Д", "K", "T")),
    (0.08, ("Kn", "D", "K", "E")),
    (0.08, (UNKNOWN,) * 4),
)
"""The share of decks with each jack, queen, king and ace."""
_FOUR_COLOURS = (
    {"C": (50, 130, 20), "D": (190, 90, 20)},  # poker
    {"C": (50, 130, 20), "D": (190, 90, 20)},
    {"S": (60, 135, 30), "D": (30, 160, 230)},  # skat
    {"S": (160, 80, 40), "C": (80, 125, 30), "D": (30, 130, 240)},  # bridge
)


def _inks(rng: np.random.Generator) -> tuple[Colour, dict[str, Colour]]:
    def near(*colour: float) -> Colour:
        blue, green, red = np.clip(colour + rng.normal(0, 6, 3), 0, 255).tolist()
        return blue, green, red

    grey, kind = rng.uniform(8, 55), rng.random()
    black = near(grey, grey, grey)
    red = near(rng.uniform(10, 70), rng.uniform(10, 65), rng.uniform(135, 240))
    if kind < 0.05:  # a black novelty deck
        pale, gold = near(215, 215, 215), near(60, 165, 215)
        red, black = pick(rng, [(red, pale), (gold, pale), (gold, gold)])
        return near(25, 25, 25), {"S": black, "C": black, "H": red, "D": red}
    white = rng.uniform(215, 252)
    paper = near(white - rng.triangular(0, 0, 50), white, white)
    inks = {"S": black, "C": black, "H": red, "D": red}
    if kind < 0.18:
        inks |= {suit: near(*colour) for suit, colour in pick(rng, _FOUR_COLOURS).items()}
    return paper, inks


def _design(rng: np.random.Generator, art: Art) -> Design:
    drawn = rng.random() < 0.4 and bool(art.suits)
    signs = {s: pick(rng, art.suits[s]) if drawn else suit_sign(s, rng) for s in SUITS}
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
        suits={suit: bent(rng, mask, spread) for suit, mask in signs.items()},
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
    """One deck, printed a card at a time. `span` is the pixels from a rank to its suit."""

    def __init__(self, rng: np.random.Generator, art: Art, span: float) -> None:
        self.rng, self.art, self.design = rng, art, _design(rng, art)
        self.drawn = pick(rng, art.decks) if art.decks and rng.random() < 0.12 else {}
        share = self.design.span
        for picture, index, _ in list(self.drawn.values())[:1]:
            share = abs(index.head - index.foot) / picture.shape[1]
        self.width = round(span / share)
        shares, letters = zip(*_LANGUAGES, strict=True)
        self.letters: dict[str, str] = dict(
            zip("JQKA", letters[rng.choice(len(shares), p=shares)], strict=True)
        )

    def any_card(self) -> str:
        """Decks that are not English deal more letters, in which alone they differ."""
        lettered = self.letters["J"] != "J" and self.rng.random() < 0.45
        return pick(self.rng, LABELS[36:52] if lettered else LABELS[:52])

    def printed(self, label: str) -> str:
        """The label with the glyph that this deck has for its rank: `VH` for a French `JH`."""
        if label in self.drawn:
            return self.drawn[label][2] + label[-1]
        return self.letters.get(label[:-1], label[:-1]) + label[-1]

    def _picture(self, label: str) -> Image:
        if not self.art.pictures[label]:
            return table_top(self.rng, 128)
        return pick(self.rng, self.art.pictures[label])

    def face(self, label: str) -> Face:
        """A card, a joker or a `BACK`."""
        if label in self.drawn:
            picture, index, _ = self.drawn[label]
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
            picture = self._picture(pick(self.rng, [JOKER] * 7 + ["JS", "QH", "KD"]))
            face.print_art(picture, complex(*self.rng.uniform((0.08, 0.1), (0.27, 0.36))))
            JokerPrinter(self.rng, self.art, face).print_indices()
        else:
            self._ranked(face, label[:-1], label[-1])
        return face

    def _ranked(self, face: Face, rank: str, suit: str) -> None:
        rng, design = self.rng, self.design
        inside = min(0.36, design.index_x + design.rank_width / 2 + rng.uniform(0.005, 0.04))
        margin = complex(inside, inside * rng.uniform(0.5, 1.1))
        frame = pick(rng, [design.inks["S"], design.inks[suit], (150, 80, 40), None])
        if rank in "JQK" or (rank + suit == "AS" and rng.random() < 0.6):
            face.print_art(self._picture(rank + suit), margin, None if rank == "A" else frame)
        else:
            if rng.random() < (0.6 if design.rank_height > 0.2 else 0.05):
                panel = np.full((4, 4, 3), (rng.uniform(170, 255), 250, 255), np.uint8)
                face.print_art(panel, margin, frame)
            face.print_pips(rank, suit)
        name = self.letters.get(rank, rank)
        face.print_indices("10" if name == "Kn" else rank, rank_glyph(rng, self.art, name), suit)
