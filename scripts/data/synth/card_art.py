"""Drawn decks and fonts, taken apart into glyphs, court pictures, jokers and backs."""

import subprocess
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image as Pillow
from PIL import ImageDraw, ImageFont

from companion.demo.drawing.cards import Index
from companion.demo.drawing.glyphs import Mask, trim
from companion.vision.cards.labels import RANKS, UNKNOWN
from companion.vision.reading import Image

_WIDTH = 300
_SHEET_RANKS = ("A", *RANKS[:-1])
_LETTERS = {
    "ancient_french": ("V", "D", "R", "1"),
    "tarocco": (UNKNOWN, "D", "R", "A"),
    **dict.fromkeys(("atlasnye_skat", "berlin", "lattmann", "rheinland"), ("B", "D", "K", "A")),
    **dict.fromkeys(("slavic_costumes", "Атласные"), ("B", "Д", "K", "T")),
}
"""The jack, queen, king and ace of those sheets of gnome-cards-data that are not English."""
_UNUSABLE = {"swiss-xvii", "tango", "tango_nuevo", "simplistic"}
_NO_LETTERS = ("symbol", "d050", "emoji", "math", "dingbat", "initials", "keyboard", "libertine_i")


@dataclass
class Art:
    ranks: dict[str, list[Mask]] = field(default_factory=lambda: defaultdict(list))
    """By glyph."""
    suits: dict[str, list[Mask]] = field(default_factory=lambda: defaultdict(list))
    pictures: dict[str, list[Image]] = field(default_factory=lambda: defaultdict(list))
    """By label: the middles of court cards, aces of spades and jokers, and whole backs."""
    decks: list[dict[str, tuple[Image, Index, str]]] = field(default_factory=list)
    """Whole faces of two-index decks, with their top left index and its glyph."""
    fonts: list[list[Path]] = field(default_factory=list)
    """By family."""


def _on_white(picture: np.ndarray) -> Image:
    if picture.shape[2] == 4:
        picture = 255 - cv2.multiply(~picture[..., :3], picture[..., [3, 3, 3]], scale=1 / 255)
    size = (_WIDTH, round(_WIDTH * picture.shape[0] / picture.shape[1]))
    return np.asarray(cv2.resize(picture.astype(np.uint8), size, interpolation=cv2.INTER_AREA))


def _sheet(svg: Path, cache: Path) -> dict[str, Image]:
    png = cache / f"{svg.stem}.png"
    if not png.exists():
        cache.mkdir(parents=True, exist_ok=True)
        subprocess.run(["rsvg-convert", "-w", "3120", svg, "-o", png], check=True)
    sheet = np.asarray(cv2.imdecode(np.fromfile(png, np.uint8), cv2.IMREAD_UNCHANGED))
    cells = [np.array_split(row, 13, axis=1) for row in np.array_split(sheet, 5)]
    faces = {"JOKER-1": cells[4][0], "JOKER-2": cells[4][1], "BACK": cells[4][2]}
    for suit, row in zip("CDHS", cells, strict=False):
        faces |= {rank + suit: cell for rank, cell in zip(_SHEET_RANKS, row, strict=True)}
    return {label: _on_white(cell) for label, cell in faces.items()}


def _decks(folders: list[Path], cache: Path) -> Iterator[tuple[str, dict[str, Image]]]:
    for folder in folders:
        for svg in sorted(folder.glob("*.svgz")):
            if svg.stem not in _UNUSABLE:
                yield svg.stem, _sheet(svg, cache)
        for ace in sorted(folder.rglob("AS.png")):
            files = sorted(ace.parent.glob("*.png"))
            read = (np.asarray(Pillow.open(file).convert("RGB"))[..., ::-1] for file in files)
            yield (
                ace.parent.name,
                {f.stem: _on_white(p) for f, p in zip(files, read, strict=True)},
            )


def _ink(face: Image) -> Mask:
    corner = face[: _WIDTH * 3 // 4, : _WIDTH // 2]
    darkest = np.minimum.reduce(cv2.split(corner)).astype(np.float32)
    return np.asarray(np.clip((np.percentile(darkest, 85) - darkest - 15) * 1.6, 0, 255), np.uint8)


def _blobs(ink: Mask, right: float, bottom: float) -> list[tuple[int, int, int, int]]:
    """Boxes of the specks of ink that lie wholly in the top left corner, from the top down."""
    stats = cv2.connectedComponentsWithStats((ink > 110).astype(np.uint8))[2][1:].tolist()
    boxes = [(x, y, x + w, y + h) for x, y, w, h, area in stats if area > 60 and min(x, y) > 1]
    return sorted((b for b in boxes if b[2] < right and b[3] < bottom), key=lambda box: box[1])


def _take_indices(
    art: Art, faces: dict[str, Image], letters: dict[str, str]
) -> dict[str, tuple[Image, Index, str]]:
    """Add the deck's glyphs to `art`. The two of hearts shows where its index is."""
    plain = _blobs(_ink(faces["2H"]), _WIDTH * 0.33, _WIDTH * 0.65)
    found: dict[str, tuple[Image, Index, str]] = {}
    if len(plain) != 2:
        return found
    tall, column = plain[0][3] - plain[0][1], (plain[1][0] + plain[1][2]) / 2
    for label, face in faces.items():
        rank, suit = label[:-1], label[-1]
        if rank not in RANKS:
            continue
        ink = _ink(face)
        blobs = _blobs(ink, column + tall * (0.95 if rank == "10" else 0.7), plain[1][3] + 8)
        if len(blobs) != 2 + (rank == "10") or abs(blobs[0][3] - blobs[0][1] - tall) > 0.35 * tall:
            continue
        upper = np.array(blobs[:-1])
        boxes = (*upper.min(axis=0)[:2], *upper.max(axis=0)[2:]), blobs[-1]
        glyph, sign = (ink[y1:y2, x1:x2] for x1, y1, x2, y2 in boxes)
        name = letters.get(rank, rank)
        art.ranks[name].append(glyph)
        if rank in ("2", "3"):
            art.suits[suit].append(sign)
        head, foot = (complex(x1 + x2, y1 + y2) / 2 for x1, y1, x2, y2 in boxes)
        found[label] = face, Index(head, foot, max(glyph.shape[1], sign.shape[1])), name
    return found


def load_art(deck_folders: list[Path], font_folder: Path | None, cache: Path) -> Art:
    """Decks are folders of `AS.png` and the like, or 13 × 5 `.svgz` sheets."""
    art = Art()
    for name, faces in _decks(deck_folders, cache):
        indexed = _take_indices(
            art, faces, dict(zip("JQKA", _LETTERS.get(name, "JQKA"), strict=True))
        )
        if indexed and not _blobs(_ink(faces["2H"][:, ::-1]), _WIDTH * 0.33, _WIDTH * 0.5):
            art.decks.append(indexed)
        for label, face in faces.items():
            kind, height = label.partition("-")[0], face.shape[0]
            if kind == "BACK":
                art.pictures[kind].append(face[8:-8, 8:-8])
            elif kind == "AS" or kind[0] in "JQK":
                x, y = (0.29, 0.22) if name == "jumbo" else (0.2, 0.17 if kind == "JOKER" else 0.1)
                left, top = round(x * _WIDTH), round(y * height)
                middle = face[top:-top, left:-left]
                art.pictures[kind].append(np.clip(middle * 1.05, 0, 255).astype(np.uint8))
    fonts = sorted(font_folder.rglob("*.[ot]tf")) if font_folder else []
    families = defaultdict(list)
    for font in fonts:
        if not any(word in str(font).lower() for word in _NO_LETTERS) and _has_lining_figures(font):
            families[_font(font).getname()[0]].append(font)
    art.fonts = list(families.values())
    return art


def _has_lining_figures(font: Path) -> bool:
    heights = [font_glyph(font, text).shape[0] for text in "K02"]
    distinct = font_glyph(font, "K").shape != font_glyph(font, "J").shape
    return distinct and min(heights) > 0.85 * max(heights)


def has_glyph(font: Path, text: str) -> bool:
    """A font draws one and the same box, or nothing, for all that it lacks."""
    glyph = font_glyph(font, text)
    return bool(glyph.any()) and not np.array_equal(glyph, font_glyph(font, "\uffff"))


@lru_cache(maxsize=1024)
def _font(path: Path) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, 80)


@lru_cache(maxsize=20_000)
def font_glyph(font: Path, text: str) -> Mask:
    canvas = Pillow.new("L", (110 * len(text) + 40, 150))
    ImageDraw.Draw(canvas).text((30, 105), text, 255, _font(font), anchor="ls")
    return trim(np.asarray(canvas)).copy()
