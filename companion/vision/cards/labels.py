"""The order of the card reader's classes."""

from companion import pieces

RANKS = tuple(map(pieces.rank_sign, pieces.RANKS))
SUITS = tuple(map(str, pieces.Suit))
JOKER = str(pieces.JOKER)
UNKNOWN = "unknown"
"""A glyph that stands where a rank does, and is none that the reader knows."""

GLYPHS = (*RANKS, JOKER, "1", "R", "D", "V", "B", "H", "T", "Д", "E", "Kn", UNKNOWN)
"""The classes of the reader's `rank` head. The weights of version 0.1 end at the joker."""

LABELS = (*(rank + suit for rank in RANKS for suit in SUITS), JOKER)


def head_classes(label: str) -> dict[str, int]:
    """What the reader's heads should say of a glyph and a suit. A suit of `?` is left out."""
    if label == JOKER:
        return {"rank": GLYPHS.index(JOKER)}
    suit = {"suit": SUITS.index(label[-1])} if label[-1] in SUITS else {}
    return {"rank": GLYPHS.index(label[:-1]), **suit}
